"""A lexicon's rows, and our own table format."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile
from pathlib import Path
from typing import NamedTuple

from spacy.parts_of_speech import IDS

from ..errors import InputError
from ..sentiment.tables.lexicon import KINDS, OPINION, Entry

LEXICON_FILE = "lexicon.tsv"
COLUMNS = "term", "pos", "value", "kind", "of"

_GUARDED = re.compile(r"'*([=+@-]|# )")
_POS_NAMES = {"ADJECTIVE": "ADJ", "ADVERB": "ADV", "INTERJECTION": "INTJ", "ANY": "", "*": ""}


class LexiconRow(NamedTuple):
    term: str
    pos: str
    value: float
    line: int = 0
    kind: str = OPINION
    of: str = ""

    def entry(self, rank: int = 0, base: str = "", by_user: bool = False) -> Entry:
        return Entry(self.term, self.pos, self.value, rank, base, self.kind, self.of, by_user)


def read_table(path: Path) -> list[LexiconRow]:
    """A table with the columns `term` and `value`, and perhaps `pos`, `kind` and `of`."""
    source = str(path)
    return [make_row(*cells, line=line, source=source) for line, cells in read_cells(path, COLUMNS)]


def read_entries(path: Path) -> list[Entry]:
    """The merged table of a saved pipeline. A row that a user adds needs no rank or base."""
    entries = []
    for line, (*cells, rank, base, by_user) in read_cells(
        path, (*COLUMNS, "rank", "base", "by_user")
    ):
        if not (rank or "0").isdecimal():
            raise InputError(f"{path}, line {line}: the rank {rank!r} is not a whole number")
        row = make_row(*cells, line=line, source=str(path))
        is_users = not rank or by_user.strip().lower() in ("true", "1")
        entries.append(row.entry(int(rank or 0), unguard(base), is_users))
    return entries


def read_own_rows(path: Path) -> Iterator[list[str]]:
    """The cells of a table that ships, and so needs none of the checks."""
    with path.open(encoding="utf-8", newline="") as file:
        lines = dropwhile(lambda line: line.startswith("# "), file)
        return iter(list(csv.reader(lines, delimiter="\t"))[1:])


def read_lines(path: Path) -> list[str]:
    from ..files.decoding import decode  # it takes long to import, and shipped tables need none

    return io.StringIO(decode(path.read_bytes(), str(path)), newline=None).read().split("\n")


def read_cells(
    path: Path, names: Sequence[str], needed: Sequence[str] = ("term", "value")
) -> Iterator[tuple[int, list[str]]]:
    """The number of each line under the header, and its cells in these columns."""
    lines = read_lines(path)
    start, delimiter, header = _find_header(lines, needed, path)
    columns = [header.index(name) if name in header else -1 for name in names]
    for number, line in enumerate(lines[start:], start + 1):
        cells = (
            next(csv.reader([line], delimiter=delimiter)) if '"' in line else line.split(delimiter)
        )
        # "#blessed" is a term, and "# blessed" a comment.
        is_comment = line.startswith("# ") or (line.startswith("#") and len(cells) == 1)
        if is_comment or not "".join(cells).strip():
            continue
        if any(cells[len(header) :]):
            raise InputError(f"{path}, line {number}: there are more cells than columns")
        cells += [""] * (len(header) + 1 - len(cells))
        yield number, [cells[column] for column in columns]


def _find_header(lines: list[str], needed: Sequence[str], path: Path) -> tuple[int, str, list[str]]:
    for number, line in enumerate(lines, 1):
        for delimiter in "\t,;|":
            header = [cell.strip(' "').lower() for cell in line.split(delimiter)]
            if all(name in header for name in needed):
                return number, delimiter, header
    raise InputError(f"{path} has no header line with the columns {' and '.join(needed)}")


def make_row(
    term: str, pos: str, value: object, kind: str = "", of: str = "", *, line: int, source: str
) -> LexiconRow:
    try:
        number = float(str(value).replace(",", ".").replace("−", "-"))
    except ValueError:
        number = math.nan
    if not -1 <= number <= 1:
        problem = f"the value of {term.strip()!r} is {value!r}, not a number from -1 to 1"
        raise InputError(f"{source}, line {line}: {problem}")
    pos = check_pos(pos, term.strip(), f"{source}, line {line}")
    # Any other word in a column `kind` is a user's own note, like any other column.
    kind = kind.strip().lower()
    kind = kind if kind in KINDS else OPINION
    return LexiconRow(unguard(" ".join(term.split())), pos, number, line, kind, unguard(of.strip()))


def check_pos(pos: str, term: str, place: str) -> str:
    pos = pos.strip().upper()
    pos = _POS_NAMES.get(pos, pos)
    if pos not in IDS:
        problem = f"{pos!r} is not a part of speech such as ADJ, ADV, NOUN or VERB"
        raise InputError(f"{place}: {term!r} can never match, as {problem}")
    return pos


def write_table(
    rows: Iterable[Sequence],
    path: Path,
    columns: Sequence[str] = COLUMNS,
    notes: Iterable[str] = (),
) -> None:
    """Text that a spreadsheet would run as a formula gets an apostrophe, which reading drops."""
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(f"# {note}\n" for note in notes)
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerow(columns)
        for row in rows:
            writer.writerow(
                f"'{cell}" if isinstance(cell, str) and _GUARDED.match(cell) else cell
                for cell in row[: len(columns)]
            )


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _GUARDED.match(text) else text
