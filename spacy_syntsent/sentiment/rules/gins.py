"""The rules of GINS, a global intensifier-based n-gram sentiment dictionary."""

from ..rule import rule
from ..sentence import Sentence
from ..terms import Term, Trigger
from .scope import negator_in_window


@rule("degree", triggers="degree")
def intensify(sentence: Sentence) -> None:
    """The two words before a term each multiply it, by their coefficient for that position."""
    for term in list(sentence.terms.values()):
        for position, trigger in enumerate(intensifiers_before(sentence, term)):
            factor = sentence.grammar.factors[trigger.key][position]
            term.scale("intensifier", sentence.use(trigger), factor)


def intensifiers_before(sentence: Sentence, term: Term) -> list[Trigger]:
    """Up to two, nearest first."""
    first = sentence.trigger(term.start - 1, "degree")
    if first and first.gave_value:
        return []
    second = first and sentence.trigger(first.tokens.start - 1, "degree")
    return [trigger for trigger in (first, second) if trigger]


@rule("negation", triggers="negator")
def invert(sentence: Sentence) -> None:
    """A negator shortly before a term inverts it."""
    for term in sentence.terms.values():
        if trigger := negator_in_window(sentence.triggers, term.start):
            term.scale("negation", trigger.tokens, -1.0)


@rule("vote", emphasis=True)
def cast_vote(sentence: Sentence) -> None:
    """A sentence counts as 1 or -1, whatever its strength."""
    total = abs(sum(term.value for term in sentence.terms.values()))
    for term in sentence.terms.values():
        term.scale("vote", [], 1 / total if total > 1e-9 else 0.0)
