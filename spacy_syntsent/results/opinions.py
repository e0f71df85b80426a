"""What each opinion in a text is about."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from spacy.tokens import Doc, Span

from .. import bundled
from ..sentiment.aboutness import TargetFinder
from ..sentiment.analyzer import Analyzer
from ..sentiment.grammar import Grammar
from ..sentiment.presets import ALL_RULES
from .explanation import ExplainedTerm, explain
from .records import DEFAULT_NAME, scored
from .trees import read_trees

# A term that is weaker than this, after the rules, is a leaning and not an opinion.
LEAST_OPINION = 0.1
# The shifters this near to a term are shown as part of its expression.
_NEAR = 4
_DISTANT = {rule.name for rule in ALL_RULES if rule.distant}
_EMPHASIS = {rule.name for rule in ALL_RULES if rule.emphasis}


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
    analyzer = _analyzer(scored(text, extension).target_words, doc.lang_)
    sentences = _sentences_around(doc, terms[0].span.start, terms[-1].span.end)
    batch = read_trees([sentences], analyzer)
    places = (batch.places + sentences.start).tolist()
    numbers = {place: number for number, place in enumerate(places)}
    spans = {
        numbers[t.token.i]: [numbers[token.i] for token in t.span if token.i in numbers]
        for t in terms
    }
    missing = {numbers[t.token.i] for t in terms if t.value < 0 <= t.prior}
    finder = TargetFinder(batch.tree, analyzer.grammar.classes, spans, missing)
    found = []
    for term in terms:
        polarity = max(-1.0, min(1.0, _own_value(term)))
        targets = [
            doc[places[words[0]] : places[words[-1]] + 1]
            for words in finder.targets(numbers[term.token.i])
        ]
        if _is_inside_a_noun_phrase(term):
            targets = [doc[term.token.i : term.token.i + 1]]
        found += [Opinion(target, _expression(term), polarity) for target in targets or [None]]
    return found


def _sentences_around(doc: Doc, start: int, stop: int) -> Span:
    while start and not doc[start].is_sent_start:
        start -= 1
    while stop < len(doc) and not doc[stop].is_sent_start:
        stop += 1
    return doc[start:stop]


def _is_inside_a_noun_phrase(term: ExplainedTerm) -> bool:
    """Whether its word has been merged with its target into one token: "a terrible room"."""
    token = term.token
    return " " in token.text and token.pos_ in ("NOUN", "PROPN") and len(term.span) == 1


def _own_value(term: ExplainedTerm) -> float:
    """Contrast says which opinion matters more to the text, and not how each is meant."""
    value = term.value
    for step in term.steps:
        if step.rule in _EMPHASIS and step.after:
            value *= step.before / step.after
    return value


def _expression(term: ExplainedTerm) -> Span:
    start, stop = term.span.start, term.span.end
    shifters = [t.i for step in term.steps if step.rule not in _DISTANT for t in step.tokens]
    for place in sorted(shifters, key=lambda i: abs(i - term.token.i)):
        if start - _NEAR <= place < stop + _NEAR:
            start, stop = min(start, place), max(stop, place + 1)
    doc = term.span.doc
    # "n't" is half a word.
    joined = start > 0 and not doc[start - 1].whitespace_ and doc[start - 1].is_alpha
    return doc[start - joined : stop]


@lru_cache(8)
def _analyzer(target_words: str, lang: str) -> Analyzer:
    if target_words:
        return Analyzer.of_target_words(target_words)
    table = bundled.read_grammar(lang) if lang in bundled.languages() else {}
    return Analyzer.of_preset("default", Grammar(table), str.split)
