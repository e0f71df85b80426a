"""The exact account of a score."""

from dataclasses import dataclass
from typing import Any

from spacy.tokens import Doc, Span, Token

from . import records
from .records import DEFAULT_NAME, Record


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
    doc, field = text.doc, records.storage(extension)
    divisor = records.divisor(records.stored(text, extension))
    terms = []
    for token in text:
        if not (stored := doc.user_data.get(("._.", field, token.idx, None))):
            continue
        record, i = Record(*stored), token.i
        # A Doc that was cut from a longer one may lack some of the tokens that a step names.
        steps = tuple(
            ExplainedStep(
                rule, tuple(doc[i + k] for k in offsets if 0 <= i + k < len(doc)), before, after
            )
            for rule, offsets, before, after in record.steps
        )
        span = doc[max(i + record.start, 0) : i + record.stop]
        share = record.value / divisor
        terms.append(
            ExplainedTerm(span, token, record.entry, record.prior, steps, record.value, share)
        )
    return terms
