"""Find the header of a table, and the column that holds the texts."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from ..errors import InputError
from ..spelling import fold

TEXT_NAMES = frozenset(
    {"text", "review", "comment", "feedback", "tweet", "message", "body", "content", "sentence"}
    | {
        "response",
        "answer",
        "post",
        "opinion",
        "verbatim",
        "review_text",
        "reviewtext",
        "full_text",
    }
    | {"texto", "resena", "reseña", "comentario", "mensaje", "respuesta", "frase", "opiniones"}
)
MAX_TITLE_ROWS = 30


def plain(name: Any) -> str:
    """A column's name without its letter case, accents, spacing or punctuation."""
    return re.sub(r"[\W_]+", "_", fold(str(name))).strip("_") or str(name).strip()


def find_column(columns: Sequence[str], name: str, source: str) -> str | None:
    if name in columns:
        return name
    found = [column for column in columns if plain(column) == plain(name)]
    if len(found) > 1:
        raise InputError(f"{source} has several columns like {name!r}: {', '.join(found)}")
    return found[0] if found else None


def names_text(cell: Any, wanted: str | None) -> bool:
    """Whether a cell is the name of the text column: the one asked for, or a usual one."""
    name = plain(cell)
    return name == plain(wanted) if wanted else name in TEXT_NAMES or name[:-1] in TEXT_NAMES


def find_header(rows: Sequence[Sequence[Any]], wanted: str | None) -> int | None:
    """The place of the header among a table's first rows. Titles may stand above it."""
    widths = [sum(cell not in (None, "") for cell in row) for row in rows]
    if not any(widths):
        return None
    usual = Counter(width for width in widths if width).most_common(1)[0][0]
    top = range(min(len(rows), MAX_TITLE_ROWS))
    named = [i for i in top if any(names_text(cell, wanted) for cell in rows[i])]
    wide = [i for i in top if widths[i] >= usual]
    # A title may be the very word "Reviews", so a lone cell yields to a wider row that is named.
    named = [i for i in named if widths[i] > 1 and (not wide or i <= wide[0] + 3)] or named
    if named and (widths[named[0]] > 1 or not any(widths[: named[0]]) or usual == 1):
        return named[0]
    return wide[0] if wide else None


def guess_text_column(columns: Sequence[str], sample: Sequence[Mapping], source: str) -> str:
    """The column with a usual name or, failing that, the only one that holds sentences."""
    if found := find_column(columns, "text", source):
        return found
    wordy = [column for column in columns if _mean_words(sample, column) >= 3]
    named = [column for column in columns if names_text(column, None)]
    # A first row that is itself data must not be taken for a header and lost.
    headed = all(
        re.fullmatch(r"[^\W\d][\w.-]*( \w+)?", column.strip()) for column in wordy or columns
    )
    headed = headed and not any(re.fullmatch(r"[\d.,/ -]+", column) for column in columns)
    headed = headed and (len(columns) > 1 or " " not in columns[0].strip())
    for candidates in (
        [column for column in named if column in wordy] or named,
        [
            column
            for column in wordy
            if TEXT_NAMES & set(plain(column).split("_")) and len(plain(column)) < 25
        ],
        (wordy if len(columns) > 1 else list(columns)) if headed else [],
    ):
        if len(candidates) == 1:
            return candidates[0]
        if candidates:
            break
    listed = ", ".join(column[:40] for column in columns)
    raise InputError(
        f"cannot tell which column of {source} holds the text: name one of {listed} with "
        "--text-column, or add a header row if there is none"
    )


def _mean_words(sample: Sequence[Mapping], column: str) -> float:
    values = [
        value for row in sample if isinstance(value := row.get(column), str) and value.strip()
    ]
    return sum(len(value[:500].split()) for value in values) / max(len(values), 1)
