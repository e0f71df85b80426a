"""Opinions that are not asserted: wishes, conditions, modals, comparisons and questions."""

from collections.abc import Iterator

from ..rule import rule
from ..sentence import Sentence
from .degree import COMPARATIVE, is_comparative

_INSIDE_CLAUSE = frozenset({"amod", "advmod", "compound", "obj", "obl", "nmod", "xcomp", "nsubj"})
_AVERTED = {"averted": -0.15}  # what might have been worse
_PREDICATE = frozenset({"amod", "advmod", "compound", "obj", "xcomp"})


def _clause_words(sentence: Sentence, node: int, relations: frozenset[str]) -> Iterator[int]:
    """A word, and the words above it as far as the head of its clause."""
    tree = sentence.tree
    yield node
    for child, relation, head in tree.climb(node):
        shared = relation == "conj" and not tree.children(child, "nsubj", "aux", "cop")
        if relation not in relations and not shared:
            return
        yield head


@rule("wish", triggers="wish", weights={"wish": -0.45})
def reverse_wishes(sentence: Sentence) -> None:
    """What is wished for is lacking: "I wish it were quiet", "ojalá fuera cómodo"."""
    tree = sentence.tree
    for term in list(sentence.terms.values()):
        if term.node in sentence.triggers:
            continue
        for node in _clause_words(sentence, term.node, _INSIDE_CLAUSE - {"nsubj"}):
            head = tree.heads[node]
            wish = sentence.modifier(node, "wish")
            if not wish and tree.relations[node] in ("ccomp", "csubj"):
                wish = sentence.trigger(head, "wish")
            if wish and wish.node < term.start and tree.relations[wish.node] != "parataxis":
                # Wishing a bad thing away, or wishing someone well, keeps its sign.
                if (term.value > 0 and tree.words[node].pos != "NOUN") or tree.children(
                    node, "cop"
                ):
                    factor = sentence.weights["wish"] if term.value > 0 else 1.0
                    term.scale("wish", sentence.use(wish), factor)
                    term.unreal = True
                break


@rule("hope", triggers="hope", classes="speech", weights={"hope": 0.0})
def weaken_hopes(sentence: Sentence) -> None:
    """What was only hoped for or claimed may not be so: "it was supposed to be relaxing"."""
    tree = sentence.tree
    for term in sentence.terms.values():
        if term.value < 0 or sentence.is_a(term.node, "speech"):  # "I want to thank you" does thank
            continue
        for node in _clause_words(sentence, term.node, _INSIDE_CLAUSE - {"nsubj"}):
            hope = sentence.trigger(tree.heads[node], "hope")
            if (
                hope
                and hope.node < node
                and tree.relations[node] in ("ccomp", "xcomp", "obj", "obl")
            ):
                term.scale("hope", hope.tokens, sentence.weights["hope"])
                break


@rule("condition", triggers="condition", weights={"condition": 0.4})
def weaken_conditions(sentence: Sentence) -> None:
    """A condition is not a claim: "if the food is good, we'll stay"."""
    for term in sentence.terms.values():
        for node in _clause_words(sentence, term.node, _INSIDE_CLAUSE):
            condition = sentence.modifier(node, "condition")
            if condition and sentence.tree.relations[condition.node] == "mark":
                term.scale("condition", condition.tokens, sentence.weights["condition"])
                break


@rule(
    "modal",
    triggers="modal",
    roles="condition duty",
    classes=f"perfect {COMPARATIVE}",
    weights={"modal": 0.3, "counterfactual": -0.5, **_AVERTED},
)
def weigh_modals(sentence: Sentence) -> None:
    """What could or should be so is not: "could be cleaner", "would have been nice"."""
    tree = sentence.tree
    for term in sentence.terms.values():
        if term.negated:
            continue
        for node in _clause_words(sentence, term.node, _PREDICATE):
            modal = sentence.modifier(node, "modal") or sentence.trigger(node, "modal")
            if not modal or (
                modal.node != node and tree.relations[modal.node] not in ("aux", "cop")
            ):
                continue
            past = sentence.child(node, "perfect", "aux") is not None
            iffy = any(
                sentence.modifier(c, "condition") for c in tree.children(node, "advcl", "csubj")
            )
            unreal = past or iffy or "duty" in modal.roles or is_comparative(sentence, term)
            if term.value > 0 and unreal and (past or tree.words[term.node].pos != "VERB"):
                weight = "counterfactual"
            elif term.value < 0 and (past or is_comparative(sentence, term)):
                weight = "averted"
            elif tree.words[term.node].pos != "VERB":
                weight = "modal"
            else:
                break  # "I would recommend it" is only polite
            term.scale("modal", modal.tokens, sentence.weights[weight])
            term.unreal = True
            break


@rule(
    "comparison",
    roles="hope",
    classes=f"definite elsewhere experience perfect {COMPARATIVE}",
    weights={"comparison": -1.1, **_AVERTED},
)
def compare_with_others(sentence: Sentence) -> None:
    """The better thing is another one: "I've had better coffee", "esperaba algo mejor"."""
    tree = sentence.tree
    for term in sentence.terms.values():
        word = tree.words[term.node]
        if term.negated or word.pos not in ("ADJ", "ADV") or not is_comparative(sentence, term):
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
        if known or (sentence.is_a(verb, "elsewhere") and tree.relations[thing] != "xcomp"):
            factor = sentence.weights["comparison" if term.value > 0 else "averted"]
            if not term.unreal:
                term.scale("comparison", [verb], factor)


@rule(
    "question",
    triggers="question",
    weights={"question": 0.15, "question_complaint": 0.9},
    distant=True,
)
def weaken_questions(sentence: Sentence) -> None:
    """A question asserts nothing good: "Is it any good?". It may complain: "Why so slow?"."""
    mark = sentence.with_role("question")[-1]
    for term in sentence.terms.values():
        if term.start < mark.node:
            weight = "question" if term.value > 0 or term.negated else "question_complaint"
            term.scale("question", mark.tokens, sentence.weights[weight])
