"""Negation of words that have no value: what fails to happen, and what is not there."""

from ..rule import CLEAR, rule
from ..sentence import Sentence
from ..tables.nouns import PERSON, Noun, names_in
from ..terms import Trigger
from . import scope
from .requests import is_command

_MILD = 0.35  # "apologise" and "lock" may lean negative, and are missed all the same


@rule(
    "failure",
    roles="negator",
    classes="should_happen can refusing speaker",
    weights={"failure": -0.35},
)
def _has_failed(sentence: Sentence, verb: int) -> bool:
    """What should happen and does not is a complaint: "it doesn't turn on", "no me deja entrar"."""
    tree = sentence.tree
    subjects = (sentence.nouns.find(tree, subject) for subject in tree.children(verb, "nsubj"))
    by_a_person = any(row and row.classes == PERSON and not row.noun for row in subjects)
    by_a_person = by_a_person or sentence.has(verb, "speaker", "aux")
    by_a_person = by_a_person or bool(sentence.grammar.first_person.search(tree.words[verb].text))
    refuses = sentence.has(verb, "refusing", "aux")
    refuses = refuses and "VerbForm=Part" not in tree.features[verb]  # "it won't be postponed"
    if refuses and not by_a_person and tree.words[verb].pos == "VERB":
        return True  # "the lid won't close"
    if sentence.is_a(verb, "owed"):
        return True  # "nobody answered", "we never received it"
    return sentence.is_a(verb, "should_happen") and not (by_a_person or is_command(sentence, verb))


@rule(
    "absence",
    triggers="negator",
    roles="choice scant please",
    classes="can existence have managing obligation other own owed "
    "provided_classes unmissed unmissed_classes",
    weights={"absence": -0.3, "unlisted_absence": -0.1, "spared": 0.25, "denial": 0.0, **CLEAR},
    parts=[_has_failed],
)
def mark_absence(sentence: Sentence) -> None:
    """What is missing or impossible is mostly missed: "no hot water", "we couldn't log in".

    What nobody wants is not: "no queues".
    """
    tree = sentence.tree
    for trigger in scope.true_negators(sentence):
        head = tree.heads[trigger.node]
        own = sentence.terms.get(head)
        # A verb that only leans says little, until it is denied: "it no longer works".
        faint = own and own.negated and 0 < own.prior < sentence.weights["clear"] and own.value < 0
        unpaid = own and own.negated and own.value > 0
        unpaid = unpaid and own and (own.prior > -_MILD or sentence.is_a(head, "owed"))
        if own and own.stop - own.start == 1 and (faint or unpaid) and _has_failed(sentence, head):
            own.assign(_has_failed.name, trigger.tokens, sentence.weights["failure"])
        if trigger.used or trigger.roles & {"choice", "scant"} or trigger.node in sentence.terms:
            continue
        if tree.relations[head] == "nsubj" and _has_failed(sentence, tree.heads[head]):
            head = tree.heads[head]  # "no refund arrived"
        if head in sentence.terms or not (found := _absence_of(sentence, trigger, head)):
            continue
        name, weight = found
        if value := sentence.weights[weight]:
            term = sentence.add_term(head, head + 1, head)
            term.assign(name, trigger.tokens, value)
            term.negated = True


def _absence_of(sentence: Sentence, trigger: Trigger, head: int) -> tuple[str, str] | None:
    """The rule and the weight for a negated word that has no value."""
    tree = sentence.tree
    lacking = sentence.is_a(head, "have")
    missing = tree.words[head].pos == "NOUN" and tree.relations[trigger.node] in ("det", "case")
    nouns = [head] if missing else tree.children(head, "obj", "nsubj") if lacking else []
    row = sentence.nouns.find(tree, nouns[-1]) if nouns and nouns[-1] >= head else None
    if row and row.more < 0:
        return "absence", "spared"
    # "no need to book", "we didn't have to wait"
    obliged = lacking and sentence.beside(head, 1, "obligation")
    after = trigger.tokens[-1]  # "sin tener que entrar"
    obliged |= sentence.beside(after, 2, "obligation") and sentence.is_a(after + 1, "own")
    if obliged or sentence.is_a(head, "unmissed"):
        return None
    if missing and _is_not_wanted(sentence, head):
        return None
    if not missing and _has_failed(sentence, head):
        return _has_failed.name, "failure"
    unable = scope.is_able(sentence, head)
    if not (missing or lacking):
        # "we couldn't log in", "we were not able to"
        is_act = tree.words[head].pos == "VERB" or tree.children(head, "xcomp", "csubj")
        return "absence", "absence" if unable and is_act else "denial"
    own = sentence.is_a(head, "speaker") or sentence.has(head, "speaker", "nsubj")
    if own and sentence.is_a(head, "own") and not (unable or (row and _is_provided(sentence, row))):
        return None  # "I don't have a car"
    classes = sentence.grammar.classes["unmissed_classes"]
    missed = row and (row.more or names_in(row.classes)[0] not in classes)
    return "absence", "absence" if missed or unable else "unlisted_absence"


def _is_not_wanted(sentence: Sentence, noun: int) -> bool:
    """ "no milk is needed", "en ningún otro hotel", "it installs without tools"."""
    tree = sentence.tree
    if tree.relations[noun] == "obl" and sentence.is_a(tree.heads[noun], "managing"):
        return True
    is_subject = tree.relations[noun] == "nsubj"
    is_subject = is_subject and not sentence.is_a(tree.heads[noun], "existence")
    other = sentence.beside(noun, -1, "other")
    return other or (is_subject and sentence.is_a(tree.heads[noun], "unmissed"))


def _is_provided(sentence: Sentence, noun: Noun) -> bool:
    classes = sentence.grammar.classes["provided_classes"]
    return noun.more > 0 or not classes.isdisjoint(names_in(noun.classes))
