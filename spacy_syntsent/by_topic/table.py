"""Tables of topics: the shipped ones, and users' own."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from .. import bundled
from ..errors import InputError
from ..files.cleaning import cell_text
from ..files.names import plain
from ..files.readers import open_table
from ..lexicons.merging import base_forms
from ..lexicons.rows import check_pos, read_cells, unguard
from ..lexicons.word_tables import read_nouns
from ..sentiment.lexicon import GAP
from ..sentiment.nouns import names_in
from ..spelling import fold

OVERALL = "overall"  # it also takes the opinions that name nothing
NO_TOPIC = "-"  # it keeps the words of a phrase out of other topics
TOPICS_FILE = "topics.tsv"


class TopicRow(NamedTuple):
    topic: str
    term: str
    pos: str = ""
    lang: str = ""  # "" for any
    exact: bool = False  # whether "benefits" does not also stand for "benefit"


Topics = tuple[TopicRow, ...]


@cache
def shipped_topics(lang: str) -> Topics:
    """Its rows of terms come first, and then the nouns of each class that it names."""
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
    own = {fold(row.term) for row in rows if row.pos in ("", "NOUN")}
    for noun in read_nouns(["default"], lang):
        if (topic := by_class.get(names_in(noun.classes)[0], "")) and fold(noun.noun) not in own:
            rows.append(TopicRow(topic, noun.noun, "NOUN", lang, True))
    return tuple(rows)


def read_topics(source: Any) -> Topics:
    """From a file, a DataFrame, or a dict of each topic's terms."""
    if isinstance(source, str | PathLike):
        name = str(source)
        table = open_table(Path(source).expanduser(), "term")
        table.column("topic")
        rows: Iterable = ((table.number_of(r, n), r) for n, r in enumerate(table.rows(), 1))
    elif isinstance(source, Mapping):
        name = "the topics"
        lists = ((t, [terms] if isinstance(terms, str) else terms) for t, terms in source.items())
        rows = enumerate(({"topic": t, "term": term} for t, terms in lists for term in terms), 1)
    elif hasattr(source, "columns") and {"topic", "term"} <= set(source.columns):
        name, keys = "the topics", list(source.columns)
        cells = zip(*(source[key].to_list() for key in keys), strict=True)
        rows = enumerate((dict(zip(keys, row, strict=True)) for row in cells), 1)
    else:
        raise InputError(
            "topics must be a file, a dict, or a table with the columns topic and term"
        )
    if not (found := tuple(_checked(rows, name))):
        raise InputError(f"{name} has no row with a topic and a term")
    return found


def _checked(rows: Iterable[tuple[int, Mapping]], source: str) -> Iterator[TopicRow]:
    names: dict[str, str] = {}  # "Price" and "price" are one topic
    for number, row in rows:
        cells = {plain(key): " ".join(cell_text(cell).split()) for key, cell in row.items()}
        topic, term, pos, lang, exact = (unguard(cells.get(key, "")) for key in TopicRow._fields)
        place = f"{source}, row {number}"
        if not (topic or term) or topic.startswith("# "):
            continue
        if not (topic and term):
            raise InputError(f"{place}: each row needs both a topic and a term")
        if GAP in (term.split()[0], term.split()[-1]):
            raise InputError(f"{place}: a gap ({GAP}) must have a word on each side")
        is_exact = fold(exact) not in ("", "0", "no", "false")
        topic = names.setdefault(topic.casefold(), topic)
        # "bag, luggage" in one cell would match only those three tokens in a row.
        for part in filter(None, map(str.strip, term.replace(";", ", ").split(", "))):
            yield TopicRow(topic, part, check_pos(pos, part, place), lang.lower(), is_exact)


def rows_to_save(topics: Topics, langs: Iterable[str]) -> Iterator[dict[str, str]]:
    """Those of these languages, by topic. `exact` is set only where it makes a difference."""
    order = {topic: i for i, topic in enumerate(dict.fromkeys(row.topic for row in topics))}
    wanted = {"", *langs}
    for row in sorted(topics, key=lambda row: order[row.topic]):
        if row.lang in wanted:
            words = fold(row.term).replace("-", " ").split()
            matters = not row.lang or not row.term.replace(" ", "").isalpha()
            matters = matters or any(base_forms(words, row.pos, row.lang))
            yield row._asdict() | {"exact": "yes" if row.exact and matters else ""}
