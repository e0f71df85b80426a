"""Read the stored results around a span back into an Analysis."""

from bisect import bisect_left, bisect_right
from functools import lru_cache
from typing import NamedTuple

from spacy.attrs import IDX
from spacy.tokens import Doc, Span

from .. import bundled
from ..sentiment.analyzer import Analyzer
from ..sentiment.tables.grammar import Grammar
from ..sentiment.tables.lexicon import Entry
from ..sentiment.targets.antecedents import SENTENCES_BACK
from ..sentiment.terms import Step, Term
from .analysis import Analysis
from .records import StoredTerm, scored, stored
from .trees import read_trees


class Excerpt(NamedTuple):
    """An Analysis, and the way between its words and a Doc's tokens."""

    analysis: Analysis
    doc: Doc
    places: list[int]  # each word's token

    def span(self, words: range) -> Span:
        return self.doc[self.places[words[0]] : self.places[words[-1]] + 1]

    def words(self, text: Doc | Span) -> range:
        span = text[:]
        return range(bisect_left(self.places, span.start), bisect_left(self.places, span.end))


def read_excerpt(text: Doc | Span, extension: str, after: int = 0) -> Excerpt:
    """The sentences of a text, those before it that a pronoun may refer to, and `after` more."""
    doc, own = text.doc, scored(text, extension)
    for before, more in ((SENTENCES_BACK, after), (0, 0)):
        window = _sentences_around(doc, text[:].start, text[:].end, before, more)
        if results := stored(window, extension):
            break
    results = results or own
    analyzer = _analyzer(own.target_words, doc.lang_)
    batch = read_trees([window], analyzer)
    starts = batch.tokens[IDX][batch.places].tolist()
    terms = [_as_term(StoredTerm._make(term), starts) for term in results.terms]
    analysis = Analysis(batch.tree, 0, len(starts), terms, analyzer.grammar.classes, own.scale)
    return Excerpt(analysis, doc, (batch.places + window.start).tolist())


def _as_term(term: StoredTerm, starts: list[int]) -> Term:
    def words(start: int, stop: int) -> range:
        return range(max(bisect_right(starts, start) - 1, 0), bisect_left(starts, stop))

    steps = [
        Step(rule, [i for span in spans for i in words(*span)], before, after)
        for rule, spans, before, after in term.steps
    ]
    span, node = words(term.start, term.stop), words(term.at, term.at + 1).start
    entry = Entry(term.entry, "", term.prior) if term.entry else None
    values = term.prior, term.value
    return Term(
        span.start, span.stop, node, entry, *values, names_a_thing=term.names_a_thing, steps=steps
    )


def _sentences_around(doc: Doc, start: int, stop: int, before: int, after: int) -> Span:
    start = min(start, max(len(doc) - 1, 0))
    for count in range(before + 1):
        start -= bool(count and start)
        while start and not doc[start].is_sent_start:
            start -= 1
    for count in range(after + 1):
        stop += bool(count and stop < len(doc))
        while stop < len(doc) and not doc[stop].is_sent_start:
            stop += 1
    return doc[start:stop]


@lru_cache(8)
def _analyzer(target_words: str, lang: str) -> Analyzer:
    if target_words:
        return Analyzer.of_target_words(target_words)
    table = bundled.read_grammar(lang) if lang in bundled.languages() else {}
    return Analyzer.of_preset("default", Grammar(table), str.split)
