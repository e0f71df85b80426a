"""Lengths of time, which judge by their size: a wait should be short, and a product should last."""

from string import digits
from typing import NamedTuple

from ..rule import rule
from ..sentence import Sentence
from ..tables.nouns import names_in
from ..terms import Trigger
from .requests import is_command
from .verdicts import number_at

MINUTE, HOUR, DAY, WEEK, MONTH, YEAR = 1, 60, 1440, 10_080, 43_200, 525_600
_UNITS = {
    "second": MINUTE / 60,
    "minute": MINUTE,
    "hour": HOUR,
    "day": DAY,
    "week": WEEK,
    "month": MONTH,
    "year": YEAR,
}
_REACH = 8  # words, from the verb to the unit
_SEVERAL = 3  # what "hours" and "a few hours" count as
_ENDS_THE_SEARCH = "VERB", "NOUN", "PROPN", "CCONJ", "SCONJ", "PUNCT"


class _Duration(NamedTuple):
    minutes: float
    stop: int
    slight: bool  # the writer calls it little: "only", "less than"


@rule(
    "duration",
    triggers="waiting taking lasting",
    roles="negator",
    classes=f"{' '.join(_UNITS)} definite half indefinite merely personal runs_down takes_time "
    "wears_out",
    weights={"duration": 0.35},
)
def weigh_durations(sentence: Sentence) -> None:
    """A long wait and a short life complain: "we waited 50 minutes", "me duró dos días"."""
    for role, judge in (("waiting", _wait), ("taking", _time_taken), ("lasting", _life)):
        for trigger in sentence.with_role(role):
            verb = trigger.node
            if sentence.modifier(verb, "negator") or is_command(sentence, verb):
                continue
            duration = _duration_after(sentence, trigger)
            if duration and role == "taking" and _takes_its_time(sentence, verb):
                sentence.terms.pop(verb, None)
            elif duration and (sign := judge(sentence, verb, duration)):
                own = range(trigger.tokens.start, duration.stop)
                if all(term.node == verb for term in sentence.terms.values() if term.node in own):
                    term = sentence.add_term(own.start, own.stop, verb)
                    term.assign("duration", own[-1:], sign * sentence.weights["duration"])


def _wait(sentence: Sentence, verb: int, duration: _Duration) -> int:
    if duration.slight:
        return duration.minutes <= 10 * MINUTE
    return -(duration.minutes >= 15 * MINUTE)


def _time_taken(sentence: Sentence, verb: int, duration: _Duration) -> int:
    """A few days are usual for a parcel, and years for a life's work."""
    subjects = sentence.tree.children(verb, "nsubj")
    if any(sentence.is_a(subject, "personal") for subject in subjects):
        return 0  # "I took two weeks off"
    if duration.slight or MINUTE < duration.minutes <= 5 * MINUTE:  # "it took a minute" is slow
        return duration.minutes <= 20 * MINUTE
    return -(25 * MINUTE <= duration.minutes < DAY or 2 * WEEK <= duration.minutes < YEAR)


def _takes_its_time(sentence: Sentence, verb: int) -> bool:
    """How long a journey or a meeting takes is only a fact."""
    near = range(max(verb - _REACH, sentence.start), min(verb + _REACH, sentence.stop))
    return any(sentence.is_a(i, "takes_time") for i in near)


def _life(sentence: Sentence, verb: int, duration: _Duration) -> int:
    """A tour or a storm may last any time. Goods wear out, and a battery runs down."""
    tree, classes = sentence.tree, sentence.grammar.classes
    nouns = [i for i in tree.children(verb, "nsubj") if i < verb and tree.words[i].pos != "PRON"]
    row = sentence.nouns.find(tree, nouns[0]) if nouns else None
    kind = names_in(row.classes)[0] if row else ""
    if kind in classes["runs_down"]:
        return -1 if duration.slight or duration.minutes < 3 * HOUR else duration.minutes >= DAY
    if nouns and kind not in classes["wears_out"]:
        return -duration.slight
    if duration.slight or (DAY <= duration.minutes <= 2 * MONTH and _is_past(sentence, verb)):
        return -1
    return duration.minutes >= 3 * YEAR


def _is_past(sentence: Sentence, verb: int) -> bool:
    """ "it lasts two weeks" may well be praise."""
    return bool(sentence.grammar.past.search(sentence.tree.words[verb].text.lower()))


def _duration_after(sentence: Sentence, trigger: Trigger) -> _Duration | None:
    tree, first = sentence.tree, trigger.tokens.stop
    for node in range(first, min(first + _REACH, sentence.stop)):
        word = tree.words[node]
        unit = word.form.lstrip(digits)  # "40mins"
        for name, minutes in _UNITS.items():
            if not sentence.is_a(node, name) and unit not in sentence.grammar.classes[name]:
                continue
            if count := float(word.form.removesuffix(unit) or 0) or _count(sentence, node, first):
                near = range(max(trigger.tokens.start - 3, sentence.start), node)
                slight = any(sentence.is_a(i, "merely") for i in near)
                return _Duration(count * minutes, node + 1, slight)
        if word.pos in _ENDS_THE_SEARCH and word.form != "-" and not sentence.is_a(node, "half"):
            break
    return None


def _count(sentence: Sentence, unit: int, first: int) -> float | None:
    """How many of the unit. There are none in "the whole day" and "last week"."""
    before = range(max(unit - 2, first), unit)
    if any(sentence.is_a(i, "definite") for i in before):
        return None
    if any(sentence.is_a(i, "half") for i in before):
        return 0.5
    if sentence.tree.form(unit, 2) in sentence.grammar.classes["half"] and not before:
        return 1.5  # "hora y media"
    for node in reversed(before):
        if count := number_at(sentence, node, 0):
            return count
    word = sentence.tree.words[unit]
    if word.form != word.lemma:
        return _SEVERAL
    return 1 if before and sentence.is_a(unit - 1, "indefinite") else None
