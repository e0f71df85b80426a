"""The standard of a comparison, which is not what is judged."""

from ..rule import rule
from ..sentence import Sentence
from ..tree import MAX_REACH
from .clauses import WITH_SUBCLAUSES, clause_words
from .degree import COMPARATIVE, is_comparative

_NEAR = 5


@rule(
    "standard",
    triggers="than",
    classes=f"own_thing {COMPARATIVE}",
    weights={"standard": 0.0, "outdone": -1.0},
)
def weigh_standards(sentence: Sentence) -> None:
    """In "faster than my awful old one" the last words are only a standard.

    In "dial-up was faster than this" the standard is the thing reviewed, and it loses.
    """
    tree = sentence.tree
    for trigger in sentence.with_role("than"):
        standard, after = tree.heads[trigger.node], trigger.tokens.stop
        near = filter(None, map(sentence.terms.get, range(trigger.node - _NEAR, trigger.node)))
        compared = [term for term in near if is_comparative(sentence, term)]
        if not compared or standard < trigger.node or after == sentence.stop:
            continue
        if tree.words[trigger.node - 1].pos == "AUX":
            continue  # "lo mejor es que está cerca"
        plain = compared[-1].stop - compared[-1].start == 1 and not compared[-1].negated
        if sentence.is_a(after, "own_thing") and plain and not compared[-1].unreal:
            weight = "outdone" if compared[-1].value > 0 else "standard"
            compared[-1].scale("standard", trigger.tokens, sentence.weights[weight])
        for node in range(after, min(after + MAX_REACH, sentence.stop)):
            if tree.words[node].pos == "CCONJ" and tree.words[standard].pos == "VERB":
                break  # "smaller than I expected and expensive"
            if node in sentence.terms and standard in clause_words(tree, node, WITH_SUBCLAUSES):
                sentence.terms[node].scale("standard", trigger.tokens, sentence.weights["standard"])
