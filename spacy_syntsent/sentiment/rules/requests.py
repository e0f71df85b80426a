"""Asking for something. To ask that a thing be mended is to complain of it."""

from ...spelling import lower
from ..rule import rule
from ..sentence import Sentence
from .clauses import COMPLEMENTS, WITH_SUBCLAUSES, clause_words, is_presupposed


def is_command(sentence: Sentence, verb: int) -> bool:
    """A main verb with no subject, in the imperative or, as in Spanish, the subjunctive."""
    tree = sentence.tree
    if sentence.modifier(verb, "please"):
        return True
    if tree.relations[verb] not in ("root", "parataxis", "conj") or tree.words[verb].pos != "VERB":
        return False
    if any(subject < verb for subject in tree.children(verb, "nsubj")):
        return False
    auxiliaries = tree.children(verb, "aux")
    features = tree.features[auxiliaries[0] if auxiliaries else verb]
    word = tree.words[verb]
    ending = sentence.grammar.commands.get(word.lemma[-2:])
    by_ending = bool(ending and not auxiliaries and ending.search(lower(word.text)))
    return by_ending or "Mood=Imp" in features or "Mood=Sub" in features


@rule(
    "request",
    triggers="mend please halt",
    roles="modal wish need negator",
    classes="pointing speech",
    weights={"request": -0.35, "asked_for": 0.0},
)
def read_requests(sentence: Sentence) -> None:
    """Both "please fix it" and "it could be improved" complain; "please be careful" only asks."""
    tree, weights = sentence.tree, sentence.weights
    for trigger in (*sentence.with_role("mend"), *sentence.with_role("halt")):
        node = trigger.node
        asked = is_command(sentence, node) or _is_called_for(sentence, node)
        if "halt" in trigger.roles:  # "stop wasting my time", and not "stop by the bar"
            asked = asked and bool(tree.children(node, "xcomp", "obj", "advcl"))
        if asked and not sentence.modifier(node, "negator"):
            term = sentence.add_term(trigger.tokens.start, trigger.tokens.stop, node)
            term.assign("request", trigger.tokens, weights["request"])
            term.unreal = trigger.gave_value = True
    if "please" not in sentence.roles:
        return
    for term in sentence.terms.values():
        if term.value > 0 and not sentence.is_a(term.node, "speech"):
            above = clause_words(tree, term.node, WITH_SUBCLAUSES)
            please = next(filter(None, (sentence.modifier(node, "please") for node in above)), None)
            if please and not is_presupposed(sentence, term):
                term.scale("request", please.tokens, weights["asked_for"])


def _is_called_for(sentence: Sentence, node: int) -> bool:
    """It should, could or needs to be done, or is hoped for."""
    tree = sentence.tree
    for word in clause_words(tree, node, COMPLEMENTS | {"ccomp"}):
        if sentence.modifier(word, "modal") or sentence.modifier(word, "wish"):
            return True
        trigger = sentence.triggers.get(word) if word != node else None
        if trigger and trigger.roles & {"modal", "wish", "need"}:
            return True
        if sentence.modifier(word, "need"):
            return True
    return False


@rule("advice", roles="please modal", classes="reassuring squander")
def warn_against(sentence: Sentence, term_node: int, governor: int) -> bool:
    """Telling people not to do a bad thing keeps it bad: "don't waste your money"."""
    if sentence.is_a(term_node, "reassuring") or sentence.is_a(governor, "reassuring"):
        return False  # "don't worry"
    wouldnt = sentence.modifier(governor, "modal") and sentence.is_a(governor, "squander")
    return bool(wouldnt) or is_command(sentence, governor)
