"""Turn an Analysis into the plain values that are stored on a Doc, and those into an Analysis."""

import json
from bisect import bisect_left, bisect_right
from functools import lru_cache, partial
from typing import NamedTuple
from weakref import ref

import numpy as np
from spacy.attrs import IDX
from spacy.tokens import Doc, Span

from .. import bundled
from ..memo import TypeCache
from ..sentiment.labels import Labels
from ..sentiment.tables.grammar import Grammar
from ..sentiment.tables.lexicon import Entry
from ..sentiment.tables.words import Word, plain_word
from ..sentiment.terms import Reading, Step, Term
from . import records
from .analysis import Analysis
from .records import StoredTerm
from .trees import read_trees

# What the tagger said of one word. Its first letter tells it from another text's word.
_LABELLED_WORD = np.dtype([("start", "<i4"), ("letter", "<u2"), ("label", "u1", 4)])


def store(doc: Doc, name: str, analysis: Analysis, target_words: str) -> None:
    tree, starts, words = analysis.tree, analysis.offsets, analysis.tree.words
    terms = []
    for term in analysis.terms:
        node, last = term.node, term.stop - 1
        # The collector never looks at a tuple that holds only tuples and plain values.
        steps = [
            (rule, tuple([(starts[i], starts[i] + len(words[i].text)) for i in nodes]), old, new)
            for rule, nodes, old, new in term.steps
        ]
        word, entry = words[node].text, term.entry.term if term.entry else ""
        values = term.value, term.weight, term.prior
        span = starts[term.start], starts[last] + len(words[last].text)
        facts = term.names_a_thing, term.reading and tuple(term.reading)
        terms.append((starts[node], word, *values, *span, entry, tuple(steps), *facts))
    first, last = bisect_left(tree.mended, analysis.start), bisect_left(tree.mended, analysis.stop)
    changed = ((starts[i], words[i]) for i in tree.mended[first:last])
    mended = [(start, word.text, word.form, word.lemma, word.pos) for start, word in changed]
    labels = b""
    if tree.labels:
        part = slice(analysis.start, analysis.stop)
        rows = np.empty(analysis.stop - analysis.start, _LABELLED_WORD)
        rows["start"], rows["label"] = starts[part], tree.labels.words[part]
        rows["letter"] = tree.first_letters[part]
        labels = rows.tobytes()
    records.store(doc, name, analysis.scale, target_words, terms, mended, labels)


class Restored(NamedTuple):
    """The Analysis of a Doc, and the way between its words and the Doc's tokens."""

    analysis: Analysis
    places: list[int]  # each word's token

    def span(self, doc: Doc, words: range) -> Span:
        return doc[self.places[words[0]] : self.places[words[-1]] + 1]

    def words(self, text: Doc | Span) -> range:
        span = text[:]
        return range(bisect_left(self.places, span.start), bisect_left(self.places, span.end))


# The last one, with its Doc and what it was made from: callers ask of one span after another.
_last: tuple[ref, tuple, Restored] | None = None


def restore(text: Doc | Span, name: str) -> Restored:
    """Return the Analysis of a scored text's whole Doc, as it was when it was stored."""
    global _last
    doc, scale = text.doc, records.scored(text, name).scale
    parts, terms = records.read(doc, name)
    source = len(doc), scale, [part.record for part in parts]
    if (last := _last) and last[0]() is doc and last[1] == source:
        return last[2]
    grammar, plain_words = _target_grammar(parts[0].record.target_words, doc.lang_)
    tree, tokens, places = read_trees([doc], plain_words)
    offsets = tokens[IDX][places]
    starts = offsets.tolist()
    for offset, _, record in parts:
        for start, written, form, lemma, pos in record.mended:
            node = bisect_left(starts, offset + start)
            if offset + start in starts[node : node + 1] and tree.words[node].text == written:
                classes = grammar.classes_of(form, lemma)
                tree.words[node] = Word(written, form, lemma, pos, classes=classes)
        if record.labels and starts:
            tree.labels = tree.labels or Labels.unread(0, len(starts))
            rows = np.frombuffer(record.labels, _LABELLED_WORD)
            # A merged token gets the label of the likeliest target in it, which is written last.
            rows = rows[np.argsort(rows["label"][:, 3], kind="stable")]
            at = rows["start"] + offset
            nodes = np.searchsorted(offsets.astype(int), at, "right") - 1
            fits = (nodes >= 0) & (at < starts[-1] + len(tree.words[-1].text))
            if len(parts) > 1:
                fits &= (offsets[nodes] == at) & (tree.first_letters[nodes] == rows["letter"])
            tree.labels.words[nodes[fits]] = rows["label"][fits]
    restored_terms = [_as_term(StoredTerm(*term), starts) for term in terms]
    analysis = Analysis(tree, 0, len(starts), restored_terms, grammar.classes, scale)
    _last = last = ref(doc), source, Restored(analysis, places.tolist())
    return last[2]


def _as_term(term: StoredTerm, starts: list[int]) -> Term:
    def words(start: int, stop: int) -> range:
        return range(max(bisect_right(starts, start) - 1, 0), bisect_left(starts, stop))

    span, node = words(term.start, term.stop), words(term.at, term.at + 1).start
    entry = Entry(term.entry, "", term.prior) if term.entry else None
    restored = Term(span.start, span.stop, node, entry, term.prior, term.value, weight=term.weight)
    restored.names_a_thing = term.names_a_thing
    restored.reading = Reading(*term.reading) if term.reading else None
    for rule, spans, before, after in term.steps:
        nodes = [i for span in spans for i in words(*span)]
        restored.steps.append(Step(rule, nodes, before, after))
    return restored


@lru_cache(8)
def _target_grammar(target_words: str, lang: str) -> tuple[Grammar, TypeCache[Word]]:
    """Return the grammar that a record holds a part of, or the language's own, and its words."""
    if target_words:
        classes = json.loads(target_words)
        classes.pop("derivations", None)  # format 2 had them
        table = {"spellings": classes.pop("spellings", {}), "classes": classes}
    else:
        table = bundled.read_grammar(lang) if lang in bundled.languages() else {}
    grammar = Grammar(table)
    return grammar, TypeCache(partial(plain_word, grammar=grammar))
