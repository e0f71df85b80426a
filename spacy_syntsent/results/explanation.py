"""The exact account of a score."""

from dataclasses import dataclass
from itertools import starmap
from typing import Any

from spacy.tokens import Doc, Span, Token

from ..sentiment.terms import CONTEXT
from . import records
from .records import DEFAULT_NAME, StoredTerm


@dataclass(frozen=True)
class ExplainedStep:
    rule: str
    tokens: tuple[Token, ...]  # those that triggered it
    before: float
    after: float
    # For the rule `context`: the label that the tagger gave the sentence, and its chance.
    label: str | None = None
    confidence: float | None = None

    def to_dict(self) -> dict[str, Any]:
        tokens = [token.text for token in self.tokens]
        step = {"rule": self.rule, "tokens": tokens, "before": self.before, "after": self.after}
        return step | ({"label": self.label, "confidence": self.confidence} if self.label else {})


@dataclass(frozen=True)
class ExplainedTerm:
    span: Span
    token: Token  # the one that has the value
    entry: str  # the lexicon's term, or "" where a rule alone gave the value
    prior: float
    steps: tuple[ExplainedStep, ...]
    value: float
    share: float  # its part of the polarity
    weight: float  # its part of the divisor

    def to_dict(self) -> dict[str, Any]:
        steps = [step.to_dict() for step in self.steps]
        place = {"text": self.span.text, "start": self.span.start_char, "end": self.span.end_char}
        values = {"prior": self.prior, "steps": steps, "value": self.value, "share": self.share}
        values["weight"] = self.weight
        return {**place, "entry": self.entry, **values}


def explain(text: Doc | Span, *, extension: str = DEFAULT_NAME) -> list[ExplainedTerm]:
    """Return the terms of a scored text, in order. Their shares add up to its polarity."""
    doc, results = text.doc, records.scored(text, extension)
    divisor, length = results.score.divisor, doc[:].end_char

    def tokens(start: int, stop: int) -> Span | tuple:
        """A Doc that was cut from a longer one may lack some of those that a step names."""
        start, stop = max(start, 0), min(stop, length)
        return doc.char_span(start, stop, alignment_mode="expand") if start < stop else ()

    terms = []
    for term in starmap(StoredTerm, results.terms):
        steps = []
        for rule, words, before, after in term.steps:
            triggers = tuple({t.i: t for word in words for t in tokens(*word)}.values())
            reading = term.reading if term.reading and rule == CONTEXT else ()
            steps.append(ExplainedStep(rule, triggers, before, after, *reading))
        span, token = tokens(term.start, term.stop), tokens(term.at, term.at + 1)[0]
        figures = term.value, term.value / divisor, term.weight
        terms.append(ExplainedTerm(span, token, term.entry, term.prior, tuple(steps), *figures))
    return terms
