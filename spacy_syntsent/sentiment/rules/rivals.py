"""Comparisons in which the better thing, or the worse one, is not the thing reviewed."""

from collections.abc import Sequence

from ..rule import rule
from ..sentence import Sentence
from ..terms import Term
from ..tree import MAX_REACH
from .clauses import PREDICATE, WITH_SUBCLAUSES, clause_words
from .degree import COMPARATIVE, is_comparative
from .mood import AVERTED

_NEAR = 5


@rule(
    "comparison",
    cue=lambda word, _: word.pos in ("ADJ", "ADV"),
    roles="hope former than",
    classes=f"becoming definite elsewhere experience perfect rival {COMPARATIVE}",
    weights={"comparison": -1.1, **AVERTED},
)
def compare_with_others(sentence: Sentence) -> None:
    """The better thing is another one: "I've had better coffee", "esperaba algo mejor"."""
    tree = sentence.tree
    for term in sentence.terms.values():
        word = tree.words[term.node]
        if (
            term.negated
            or term.unreal
            or term.kind
            or word.pos not in ("ADJ", "ADV")
            or not is_comparative(sentence, term)
        ):
            continue
        if other := _other_subject(sentence, term):
            factor = sentence.weights["comparison" if term.value > 0 else "averted"]
            term.scale("comparison", other, factor)
            term.unreal = True
            continue
        thing = tree.heads[term.node] if tree.relations[term.node] == "amod" else term.node
        verb = tree.heads[thing]
        hoped_for = tree.relations[thing] == "obl" and sentence.trigger(verb, "hope")
        if thing < verb or not (
            hoped_for or tree.relations[thing] in ("obj", "nsubj", "advmod", "xcomp")
        ):
            continue
        if sentence.child(thing, "definite", "det") is not None or tree.children(verb, "mark"):
            continue
        known = (
            sentence.is_a(verb, "experience") and sentence.child(verb, "perfect", "aux") is not None
        )
        known = known and not (tree.relations[thing] == "xcomp" and sentence.is_a(verb, "becoming"))
        known = known and not (thing == term.node and sentence.trigger(term.stop, "than"))
        if known or (sentence.is_a(verb, "elsewhere") and tree.relations[thing] != "xcomp"):
            factor = sentence.weights["comparison" if term.value > 0 else "averted"]
            term.scale("comparison", [verb], factor)


def _other_subject(sentence: Sentence, term: Term) -> Sequence[int]:
    """The words that say it is of another thing: "the old one was better", "any van is faster".

    With "than", the rule `standard` says which side wins.
    """
    tree = sentence.tree
    if any(than.node > term.node for than in sentence.with_role("than")):
        return ()
    for subject in tree.children(term.node, "nsubj") if "former" in sentence.roles else ():
        if former := sentence.modifier(subject, "former"):
            return former.tokens
    for node in clause_words(tree, term.node, PREDICATE):
        # Spanish may have no subject: "en cualquier bar se come mejor".
        for noun in tree.children(node, "nsubj") or tree.children(node, "obl"):
            rival = sentence.child(noun, "rival", "det", "amod", "advmod", "case")
            if rival is not None and noun < node and not sentence.modifier(noun, "negator"):
                known = sentence.child(noun, "definite", "det", "nmod")  # "the other room"
                return [rival] if known is None or rival < known else ()
    return ()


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
        compared = [
            term
            for node in range(max(trigger.node - _NEAR, sentence.start), trigger.node)
            if (term := sentence.terms.get(node)) and is_comparative(sentence, term)
        ]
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
