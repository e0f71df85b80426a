"""From a name in a list of lexicons to its rows."""

import inspect
from collections.abc import Iterable, Iterator, Mapping
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import catalogue

from .. import bundled
from ..errors import InputError
from .published import FORMATS, read_vader, recognise
from .rows import LEXICON_FILE, LexiconRow, make_row, read_table

registry = catalogue.create("spacy_syntsent", "lexicons", entry_points=True)
register = registry.register


class Listing(NamedTuple):
    rows: list[LexiconRow]
    # A user's terms are checked, and also match by their lemmas. Finished lexicons need neither.
    finished: bool


@register("default")
def default(lang: str) -> Listing:
    return Listing(read_table(bundled.folder(lang) / LEXICON_FILE), finished=True)


@register("vader")
def vader() -> Listing:
    return Listing(list(read_vader(Path(str(files("vaderSentiment") / "vader_lexicon.txt")))), True)


def read_lexicon(name: str, lang: str) -> Listing:
    """`name` is a registered name, a path, or a published format and a path: "so-cal:lists"."""
    if name in registry:
        table = registry.get(name)
        if callable(table):
            table = table(lang=lang) if "lang" in inspect.signature(table).parameters else table()
        if isinstance(table, Listing):
            return table
        if not isinstance(table, str | PathLike):
            return Listing(list(rows_of(table, name)), finished=False)
        name = str(table)
    kind, _, rest = name.partition(":")
    path = Path(rest if kind in FORMATS and rest else name).expanduser()
    if not path.exists():
        names = ", ".join(sorted(registry.get_all()))
        raise InputError(f"lexicon {name!r} is neither a file nor one of: {names}")
    if published := (kind, path) if kind in FORMATS and rest else recognise(path):
        return Listing(list(FORMATS[published[0]][0](published[1])), finished=True)
    if path.is_dir():
        raise InputError(f"{path} is a folder, and holds no lexicon in a format that we know")
    return Listing(read_table(path), finished=False)


def rows_of(table: Any, name: str) -> Iterator[LexiconRow]:
    """A dict of values, a data frame, or rows that are dicts or (term, value[, pos]) tuples."""
    rows: Iterable[Any] = table.items() if isinstance(table, Mapping) else table
    if hasattr(table, "columns"):
        rows = table.fillna("").to_dict("records")
    if not isinstance(rows, Iterable):
        raise InputError(f"{name}: a lexicon is a name, a path or a table, and not {table!r}")
    for number, row in enumerate(rows, 1):
        if not isinstance(row, Mapping):
            row = dict(zip(("term", "value", "pos"), row, strict=False))
        pos, kind, of = (str(row.get(column) or "") for column in ("pos", "kind", "of"))
        term = str(row.get("term", ""))
        yield make_row(term, pos, row.get("value"), kind, of, line=number, source=name)
