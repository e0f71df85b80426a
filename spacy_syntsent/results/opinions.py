"""What each opinion in a text is about."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from spacy.strings import StringStore
from spacy.tokens import Doc, Span

from .. import bundled
from ..sentiment.aboutness import TargetFinder
from ..sentiment.grammar import Grammar
from ..sentiment.lexicon import Lexicon
from .explanation import ExplainedTerm, explain
from .records import DEFAULT_NAME
from .trees import TreeReader

# A term that is weaker than this, after the rules, is a leaning and not an opinion.
LEAST_OPINION = 0.1
# The shifters this near to a term are shown as part of its expression.
_NEAR = 4
_OUTSIDE_EXPRESSION = {
    "contrast",
    "concession",
    "exclamation",
    "question",
    "coordination",
    "prevailing",
}


@dataclass(frozen=True)
class Opinion:
    target: Span | None
    expression: Span
    polarity: float

    def to_dict(self) -> dict[str, Any]:
        target = self.target.text if self.target else None
        return {"target": target, "expression": self.expression.text, "polarity": self.polarity}


def opinions(text: Doc | Span, *, extension: str = DEFAULT_NAME) -> list[Opinion]:
    """One opinion for each term and each thing that it is about, in the order of the terms."""
    terms = [
        term
        for term in explain(text, extension=extension)
        if abs(_own_value(term)) >= LEAST_OPINION
    ]
    if not terms:
        return []
    doc = text.doc
    reader = _reader(doc.lang_)
    reader.strings = doc.vocab.strings
    batch = reader([doc])
    numbers = {place: number for number, place in enumerate(batch.places)}
    spans = {
        numbers[t.token.i]: [numbers[token.i] for token in t.span if token.i in numbers]
        for t in terms
    }
    missing = {numbers[t.token.i] for t in terms if t.value < 0 <= t.prior}
    finder = TargetFinder(batch.tree, reader.lexicon.grammar, spans, missing)
    found = []
    for term in terms:
        polarity = max(-1.0, min(1.0, _own_value(term)))
        targets = [
            doc[batch.places[words[0]] : batch.places[words[-1]] + 1]
            for words in finder.targets(numbers[term.token.i])
        ]
        found += [Opinion(target, _expression(term), polarity) for target in targets or [None]]
    return found


def _own_value(term: ExplainedTerm) -> float:
    """Contrast says which opinion matters more to the text, and not how each is meant."""
    value = term.value
    for step in term.steps:
        if step.rule in ("contrast", "concession", "average", "vote") and step.after:
            value *= step.before / step.after
    return value


def _expression(term: ExplainedTerm) -> Span:
    start, stop = term.span.start, term.span.end
    shifters = [
        t.i for step in term.steps if step.rule not in _OUTSIDE_EXPRESSION for t in step.tokens
    ]
    for place in sorted(shifters, key=lambda i: abs(i - term.token.i)):
        if start - _NEAR <= place < stop + _NEAR:
            start, stop = min(start, place), max(stop, place + 1)
    doc = term.span.doc
    # "n't" is half a word.
    joined = start > 0 and not doc[start - 1].whitespace_ and doc[start - 1].is_alpha
    return doc[start - joined : stop]


@cache
def _reader(lang: str) -> TreeReader:
    table = bundled.read_grammar(lang) if lang in bundled.languages() else {}
    return TreeReader(StringStore(), Lexicon((), Grammar(table), str.split))
