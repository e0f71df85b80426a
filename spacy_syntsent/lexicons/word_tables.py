"""The tables beside the lexicon: nouns, and the spellings of words that people get wrong."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from .. import bundled
from ..errors import InputError
from ..sentiment.tables.misspellings import Spelling
from ..sentiment.tables.nouns import Noun
from .rows import read_cells, read_own_rows, unguard

NOUNS_FILE, SPELLINGS_FILE = "nouns.tsv", "spellings.tsv"

_MORE = {"": 0, "0": 0, "1": 1, "+1": 1, "-1": -1, "−1": -1}


def read_nouns(names: Sequence[str], lang: str) -> tuple[Noun, ...]:
    """`default` is the language's own table, if it has one."""
    nouns: list[Noun] = []
    for name in names:
        path = bundled.DATA / lang / NOUNS_FILE if name == "default" else Path(name).expanduser()
        if name == "default":
            rows = read_own_rows(path) if path.exists() else ()
            nouns += [Noun(row[0], row[1], int(row[2]) if row[2:] else 0) for row in rows]
        elif path.is_file():
            nouns += read_noun_table(path)
        else:
            raise InputError(f"the table of nouns {name!r} is not a file")
    return tuple(nouns)


def read_noun_table(path: Path) -> Iterator[Noun]:
    for line, (noun, classes, more) in read_cells(path, Noun._fields, needed=("noun", "classes")):
        if (wanted := _MORE.get(more.strip().removesuffix(".0"))) is None:
            raise InputError(f"{path}, line {line}: more is {more!r}, and not 1, -1 or empty")
        yield Noun(unguard(" ".join(noun.split())), unguard(classes.strip()), wanted)


def read_spellings(path: Path) -> tuple[Spelling, ...]:
    rows = read_cells(path, Spelling._fields, needed=Spelling._fields)
    return tuple(Spelling(*cells) for _, cells in rows)


def own_spellings(lang: str) -> tuple[Spelling, ...]:
    path = bundled.DATA / lang / SPELLINGS_FILE
    return tuple(map(Spelling._make, read_own_rows(path))) if path.exists() else ()
