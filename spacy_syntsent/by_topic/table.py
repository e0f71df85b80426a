"""Tables of topics: the shipped ones, and users' own."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from .. import bundled
from ..errors import InputError
from ..files.cells import as_text
from ..files.cleaning import clean, tidy_name
from ..files.names import plain
from ..files.readers import open_table
from ..lexicons.merging import base_forms
from ..lexicons.rows import check_pos, read_cells, unguard
from ..lexicons.word_tables import read_nouns
from ..sentiment.tables.nouns import names_in
from ..sentiment.tables.phrases import GAP
from ..spelling import fold

OVERALL = "overall"  # it also takes the opinions that name nothing
NO_TOPIC = "-"  # it keeps the words of a phrase out of other topics
RIVAL = "(rival)"  # nothing that is said of its terms is counted
TOPICS_FILE = "topics.tsv"

# A cell may list several terms. "1,000" is one, and "Tesla, Inc." has no term "Inc.".
_BETWEEN_TERMS = re.compile(
    r", ?(?:inc|ltd|llc|llp|plc|corp|co|jr|sr|s\.? ?[al])\.? *(?=[,;\n]|$)|[;\n]|,(?!\d{3}\b)",
    re.IGNORECASE,
)
_WILDCARD = re.compile(r"[^\W\d]\*(?: |$)")


class TopicRow(NamedTuple):
    topic: str
    term: str
    pos: str = ""
    lang: str = ""  # "" for any
    exact: bool = False  # whether "benefits" does not also stand for "benefit"


Topics = tuple[TopicRow, ...]


@cache
def shipped_topics(lang: str) -> Topics:
    """Read a language's table: its terms, and then the nouns of each class that it names."""
    path = bundled.DATA / lang / TOPICS_FILE
    if not path.exists():
        return ()
    rows, by_class = [], {}
    for _, (topic, term, pos, name) in read_cells(
        path, ("topic", "term", "pos", "class"), ("topic", "term")
    ):
        if name:
            by_class[name] = topic
        else:
            rows.append(TopicRow(topic, term, pos, lang, True))
    terms = {fold(row.term) for row in rows if row.pos in ("", "NOUN")}
    for noun, name in noun_classes(lang).items():
        if name in by_class and noun not in terms:
            rows.append(TopicRow(by_class[name], noun, "NOUN", lang, True))
    return tuple(rows)


@cache
def noun_classes(lang: str) -> dict[str, str]:
    """Give the main class of each noun in a bundled language's table, by its folded form."""
    nouns = read_nouns(["default"], lang) if lang in bundled.languages() else ()
    return {fold(noun.noun): names_in(noun.classes)[0] for noun in nouns}


def read_topics(source: Any) -> Topics:
    """Read topics from a file, a DataFrame, or a dict of each topic's terms."""
    if isinstance(source, str | PathLike):
        name = str(source)
        table = open_table(Path(source).expanduser(), "term")
        table.column("topic")
        rows: Iterable = ((table.number_of(r, n), r) for n, r in enumerate(table.rows(), 1))
    elif isinstance(source, Mapping):
        name = "the topics"
        lists = ((topic, _as_list(terms)) for topic, terms in source.items())
        rows = enumerate(({"topic": t, "term": term} for t, terms in lists for term in terms), 1)
    elif hasattr(source, "columns") and {"topic", "term"} <= set(map(plain, source.columns)):
        from ..files.frames import cells_of

        name, keys = "the topics", list(source.columns)
        cells = zip(*(cells_of(source[key]) for key in keys), strict=True)
        rows = enumerate((dict(zip(keys, row, strict=True)) for row in cells), 1)
    else:
        raise InputError("topics must be a file, a dict, or a table with columns topic and term")
    if not (topics := with_one_spelling(_checked(rows, name))):
        raise InputError(f"{name} has no row with a topic and a term")
    return topics


def with_one_spelling(topics: Iterable[TopicRow]) -> Topics:
    """Make one topic of "Price" and "price", spelled as it first is."""
    names: dict[str, str] = {}
    return tuple(r._replace(topic=names.setdefault(r.topic.casefold(), r.topic)) for r in topics)


def _as_list(terms: Any) -> list:
    return list(terms) if isinstance(terms, Iterable) and not isinstance(terms, str) else [terms]


def _checked(rows: Iterable[tuple[int, Mapping]], source: str) -> Iterator[TopicRow]:
    for number, row in rows:
        cells = {plain(key): unguard(as_text(cell).strip()) for key, cell in row.items()}
        topic, *others = (cells.get(key, "") for key in TopicRow._fields)
        term, pos, lang, exact = map(clean, others)  # as the texts are; a name stays as it is
        topic, lang = tidy_name(topic), lang.lower()
        place = f"{source}, row {number}"
        if not (topic or term) or topic.startswith("# "):
            continue
        terms = [tidy_name(part) for part in _BETWEEN_TERMS.split(term) if part.strip()]
        if not (topic and terms):
            raise InputError(f"{place}: each row needs both a topic and a term")
        if lang and not (lang.isalpha() and find_spec(f"spacy.lang.{lang}")):
            raise InputError(f"{place}: lang is {lang!r}, and not empty or a code such as en or es")
        is_exact = fold(exact) not in ("", "0", "no", "false")
        for part in terms:
            if GAP in (part.split()[0], part.split()[-1]):
                raise InputError(f"{place}: a gap ({GAP}) must have a word on each side")
            if _WILDCARD.search(part):
                raise InputError(f"{place}: {part!r} can never match: list whole words, with no *")
            yield TopicRow(topic, part, check_pos(pos, part, place), lang, is_exact)


def rows_to_save(topics: Topics) -> Iterator[dict[str, str]]:
    """List the rows by topic. `exact` is set only where it makes a difference."""
    order = {topic: i for i, topic in enumerate(dict.fromkeys(row.topic for row in topics))}
    for row in sorted(topics, key=lambda row: order[row.topic]):
        words = fold(row.term).replace("-", " ").split()
        matters = not row.lang or not row.term.replace(" ", "").isalpha()
        matters = matters or any(base_forms(words, row.pos, row.lang))
        yield row._asdict() | {"exact": "yes" if row.exact and matters else ""}
