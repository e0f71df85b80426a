"""The exact account of a score."""

from dataclasses import dataclass
from typing import Any

from spacy.tokens import Doc, Span, Token

from . import records
from .records import DEFAULT_NAME, StoredTerm


@dataclass(frozen=True)
class ExplainedStep:
    rule: str
    tokens: tuple[Token, ...]  # those that triggered it
    before: float
    after: float


@dataclass(frozen=True)
class ExplainedTerm:
    span: Span
    token: Token  # the one that has the value
    entry: str  # the lexicon's term, or "" where a rule alone gave the value
    prior: float
    steps: tuple[ExplainedStep, ...]
    value: float
    share: float  # its part of the polarity

    def to_dict(self) -> dict[str, Any]:
        steps = [
            {
                "rule": s.rule,
                "tokens": [t.text for t in s.tokens],
                "before": s.before,
                "after": s.after,
            }
            for s in self.steps
        ]
        place = {"text": self.span.text, "start": self.span.start_char, "end": self.span.end_char}
        values = {"prior": self.prior, "steps": steps, "value": self.value, "share": self.share}
        return {**place, "entry": self.entry, **values}


def explain(text: Doc | Span, *, extension: str = DEFAULT_NAME) -> list[ExplainedTerm]:
    """The terms of a scored text, in order. Their shares add up to its polarity."""
    doc, results = text.doc, records.scored(text, extension)
    divisor, length = results.score.divisor, doc[:].end_char

    def tokens(start: int, stop: int) -> Span | tuple:
        """A Doc that was cut from a longer one may lack some of those that a step names."""
        start, stop = max(start, 0), min(stop, length)
        return doc.char_span(start, stop, alignment_mode="expand") if start < stop else ()

    terms = []
    for term in map(StoredTerm._make, results.terms):
        steps = tuple(
            ExplainedStep(
                rule, tuple({t.i: t for word in words for t in tokens(*word)}.values()), *values
            )
            for rule, words, *values in term.steps
        )
        span, token = tokens(term.start, term.stop), tokens(term.at, term.at + 1)[0]
        share = term.value / divisor
        terms.append(ExplainedTerm(span, token, term.entry, term.prior, steps, term.value, share))
    return terms
