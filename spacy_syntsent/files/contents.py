"""What the filled cells of a column hold: figures, words or sentences."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from .cells import is_error_value

_MISSING = {"", "na", "n/a", "nan", "nat", "<na>", "null", "none", "-"}
_FLAGS = {"yes", "no", "y", "n", "true", "false", "si", "sí"}
# A number, date, time, amount, email address, link or row of stars.
_FIGURE = re.compile(
    r"[\W\d_]*\d[\W\d_TZ]*( ?[AP]M)?( ?(GMT|UTC)\S*)?|\S+@\S+\.\w+|https?://\S+|[★☆⭐]+"
)
_WORD = re.compile(r"[\"'“‘(¿¡#@]*[^\W\d_]+(?:['’/-][^\W\d_]+)*[^\w=]*")
_SERIALISED = re.compile(r"[\[{]+[\"']")
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u9fff]{6}")  # Thai, Japanese and Chinese
_CHARACTERS_READ = 300
_MOST_CHOICES = 12


def is_blank(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def extent(row: Sequence[Any]) -> int:
    """The number of a row's cells, up to the last that is filled."""
    return next((len(row) - i for i, cell in enumerate(reversed(row)) if not is_blank(cell)), 0)


def is_missing(cell: Any) -> bool:
    """Whether a cell is empty, an error or a mark for a missing value."""
    if isinstance(cell, str):
        return cell.strip().lower() in _MISSING or is_error_value(cell)
    return cell is None or (isinstance(cell, float) and cell != cell)


def filled(cells: Iterable[Any]) -> list[Any]:
    return [cell for cell in cells if not is_missing(cell)]


def is_figure(cell: Any) -> bool:
    return not isinstance(cell, str) or (len(cell) < 100 and bool(_FIGURE.fullmatch(cell.strip())))


def is_sentence(cell: Any) -> bool:
    """Whether it has three words or more, and is not JSON or a name: "Grand Harbour Hotel"."""
    if not isinstance(cell, str) or _SERIALISED.match(cell):
        return False
    text = cell[:_CHARACTERS_READ]
    tokens = text.split()
    words = sum(bool(_WORD.fullmatch(token)) for token in tokens)
    if words < 3 or words <= len(tokens) / 2:
        return bool(_UNSPACED.search(text))
    return not text.istitle() or text.rstrip()[-1] in ".!?" or words > 6


def holds_figures(cells: Sequence[Any]) -> bool:
    return sum(map(is_figure, cells)) > 0.6 * len(cells)


def holds_words(cells: Sequence[Any]) -> bool:
    words = [cell for cell in cells if not is_figure(cell)]
    return len(words) > 0.4 * len(cells) and any(w.strip().lower() not in _FLAGS for w in words)


def holds_sentences(cells: Sequence[Any]) -> bool:
    return sum(map(is_sentence, cells)) > 0.25 * len(cells)


def holds_questions(cells: Sequence[Any]) -> bool:
    return sum(str(cell).rstrip().endswith("?") for cell in cells) > len(cells) / 2


def holds_template(cells: Sequence[Any]) -> bool:
    """Whether they differ mostly in their numbers, as "3 people found this helpful" does."""
    return len({re.sub(r"\d+", "", str(cell)) for cell in cells}) <= len(set(map(str, cells))) / 2


def holds_choices(cells: Sequence[Any]) -> bool:
    """Whether a few answers come again and again, as "Neither agree nor disagree" does."""
    return len(set(map(str, cells))) <= min(_MOST_CHOICES, len(cells) / 4)
