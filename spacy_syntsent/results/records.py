"""How results are stored in a Doc.

A scored Doc holds one record of plain values, from which every score can be worked out. Places in
it are counted in characters, so it outlasts the merging and splitting of tokens. Its key is that of
a token extension at character 0, which `Doc.from_docs` and `Span.as_doc` move with the text.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import starmap
from operator import itemgetter
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Span, Token

from ..errors import InputError, check_format
from ..parser.head_labels import has_head_labels
from ..parser.marks import mark, may_be_marked
from ..sentiment.scale import Scale, Score
from ..sentiment.targets.opinions import unstressed
from ..sentiment.terms import CLEAR_OPINION
from . import format_1

FORMAT = 3
DEFAULT_NAME = "polarity"


class StoredTerm(NamedTuple):
    at: int  # where the word that has the value starts
    word: str
    value: float
    weight: float
    prior: float
    start: int
    stop: int
    entry: str
    steps: Sequence[tuple[str, Sequence[tuple[int, int]], float, float]]
    names_a_thing: bool
    reading: Sequence | None = None  # the fields of a Reading, since format 3


# The getters read plain tuples, which is several times faster than making StoredTerms of them.
_AT, _VALUE, _WEIGHT, _STEPS = map(itemgetter, (0, 2, 3, 8))


class Record(NamedTuple):
    format: int
    length: int  # of the text that was scored
    scale: Sequence  # the fields of a Scale
    target_words: str  # the grammar's words for finding targets, or "" for the language's own
    terms: Sequence[tuple]  # StoredTerms, in order
    # Since format 3: the words that the lexicon mended, and the tagger's label of each word.
    mended: Sequence[tuple] = ()
    labels: bytes = b""


class Results(NamedTuple):
    """What is stored for a Doc, a span or a token."""

    terms: Sequence[tuple]
    scale: Scale

    @property
    def total(self) -> float:
        return sum(map(_VALUE, self.terms), 0.0)

    @property
    def score(self) -> Score:
        return self.scale.pool([*map(_VALUE, self.terms)], [*map(_WEIGHT, self.terms)])

    @property
    def polarity(self) -> float:
        return self.score.polarity

    @property
    def label(self) -> str:
        return self.score.label

    @property
    def stars(self) -> int:
        return self.score.stars

    @property
    def positivity(self) -> float:
        return sum(value for value in map(_VALUE, self.terms) if value > 0) / self.score.divisor

    @property
    def negativity(self) -> float:
        return sum(-value for value in map(_VALUE, self.terms) if value < 0) / self.score.divisor

    @property
    def is_mixed(self) -> bool:
        values = [unstressed(_VALUE(term), _STEPS(term)) for term in self.terms]
        return bool(values) and min(max(values), -min(values)) >= CLEAR_OPINION


class _Part(NamedTuple):
    """Characters that have been scored."""

    start: int
    stop: int
    record: Record


class _Gathered(NamedTuple):
    parts: list[_Part]  # in the order of their starts, and of their stops
    terms: Sequence[tuple]


# For Docs that were cut, joined or stored in format 1, with one of the items that they were read
# from. Without this, reading each sentence would read them all.
_gathered: WeakKeyDictionary[Doc, dict[str, tuple[tuple, Any, _Gathered]]] = WeakKeyDictionary()


def store(
    doc: Doc,
    name: str,
    scale: Scale,
    target_words: str,
    terms: Sequence[tuple],
    mended: Sequence[tuple],
    labels: bytes,
) -> None:
    if doc.user_data:
        for key in _keys(doc, _field(name), format_1.field(name)):
            del doc.user_data[key]
    record = FORMAT, _length(doc), tuple(scale), target_words, tuple(terms), tuple(mended), labels
    doc.user_data["._.", _field(name), 0, None] = record
    mark(doc)


def scored(text: Doc | Span, name: str) -> Results:
    if (results := stored(text, name)) is None:
        raise InputError(
            f"this text has no ._.{name}: run sentiment_rules on it, and keep its user_data, as "
            "DocBin(store_user_data=True) and as_doc(copy_user_data=True) do"
        )
    return results


def stored(text: Doc | Span | Token, name: str) -> Results | None:
    """None unless all of the text has been scored."""
    if isinstance(text, Doc) and (record := _only_record(text, name)):
        return Results(record.terms, Scale(*record.scale))
    parts, terms = read(text.doc, name)
    if isinstance(text, Doc):
        start, stop = 0, _length(text)
    else:
        start = text.idx if isinstance(text, Token) else text.start_char
        stop = max(start + len(text) if isinstance(text, Token) else text.end_char, start)
        terms = terms[bisect_left(terms, start, key=_AT) : bisect_left(terms, stop, key=_AT)]
    place = bisect_right(parts, start, key=_AT) - 1
    if place < 0:
        return None
    first = last = parts[place]
    while last.stop < stop and start < stop:
        place += 1
        if place == len(parts) or parts[place].start > last.stop + 1:  # a space may lie between
            return None
        last = parts[place]
    return Results(terms, Scale(*first.record.scale))


def _field(name: str) -> str:
    return f"{name}_record"


def _length(doc: Doc) -> int:
    return (last := doc[-1]).idx + len(last) if len(doc) else 0


def _keys(doc: Doc, *fields: str) -> list[tuple]:
    keys = (key for key in list(doc.user_data) if type(key) is tuple and len(key) == 4)
    return [key for key in keys if key[1] in fields and doc.user_data[key]]


def read(doc: Doc, name: str) -> _Gathered:
    """Return the parts of a Doc that have been scored, and all their terms."""
    data = doc.user_data
    if record := _only_record(doc, name):
        return _Gathered([_Part(0, record.length, record)], record.terms)
    key, item, gathered = _gathered.get(doc, {}).get(name, (None, None, None))
    if gathered and data.get(key) is item:
        return gathered
    keys = _keys(doc, _field(name), format_1.field(name))
    if not keys:
        # In format 1, a Doc with no term held nothing.
        old = has_head_labels(doc) and not may_be_marked(doc)
        empty = Record(FORMAT, _length(doc), Scale.from_table({}), "", ())
        return _Gathered([_Part(0, empty.length, empty)] if old else [], ())
    gathered = _gather(doc, name, keys)
    _gathered.setdefault(doc, {})[name] = keys[0], data[keys[0]], gathered
    return gathered


def _only_record(doc: Doc, name: str) -> Record | None:
    """Return the record of a Doc that is as it was scored, and has no other."""
    item = len(doc.user_data) == 1 and doc.user_data.get(("._.", _field(name), 0, None))
    return record if item and (record := _checked(item)).length == _length(doc) else None


def _checked(item: Sequence) -> Record:
    check_format("this Doc's sentiment", item[0], FORMAT)
    return Record(*item)


def _gather(doc: Doc, name: str, keys: list[tuple]) -> _Gathered:
    """`Span.as_doc` copies the whole text's record, so a term counts only where its word is."""
    records = {key[2]: _checked(doc.user_data[key]) for key in keys if key[1] == _field(name)}
    placed = list(records.items())
    if old := {key[2]: doc.user_data[key] for key in keys if key[1] != _field(name)}:
        placed.append((0, Record(FORMAT, _length(doc), *format_1.migrate(doc, old))))
    text, terms = doc.text, {}
    parts: list[_Part] = []
    for offset, record in sorted(placed, key=_AT):
        stop = max(offset + record.length, parts[-1].stop if parts else offset)
        parts.append(_Part(offset, stop, record))
        for term in starmap(StoredTerm, record.terms):
            if (at := offset + term.at) >= 0 and text.startswith(term.word, at):
                terms[at] = _moved(term, offset)
    return _Gathered(parts, sorted(terms.values(), key=_AT))


def _moved(term: StoredTerm, offset: int) -> StoredTerm:
    steps = [
        (rule, [(start + offset, stop + offset) for start, stop in words], before, after)
        for rule, words, before, after in term.steps
    ]
    start, stop = term.start + offset, term.stop + offset
    return term._replace(at=term.at + offset, start=start, stop=stop, steps=steps)
