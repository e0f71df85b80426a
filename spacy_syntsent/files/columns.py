"""Find a column by its name, and choose the one that holds the texts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from ..errors import InputError
from .contents import (
    filled,
    holds_choices,
    holds_questions,
    holds_sentences,
    holds_template,
    holds_words,
)
from .names import (
    is_usual,
    names_prompt,
    names_reply,
    names_review,
    names_sideline,
    names_text,
    plain,
)

_MOST_LISTED = 30


def listed(names: Iterable[str], most: int = _MOST_LISTED) -> str:
    names = list(names)
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(" ".join(name.split())[:100] for name in names[:most]) + rest


def find_column(columns: Sequence[str], name: str, source: str) -> str | None:
    if name in columns:
        return name
    alike = [column for column in columns if plain(column) == plain(name)]
    if len(alike) > 1:
        raise InputError(f"{source} has several columns like {name!r}: {listed(alike)}")
    return alike[0] if alike else None


def cell_at(row: Mapping[str, Any], column: str) -> Any:
    """A row's cell. A dotted name reaches into an object: "review.text"."""
    if column in row:
        return row[column]
    for key in row if "." in column else ():
        if column.startswith(f"{key}.") and isinstance(row[key], Mapping):
            return cell_at(row[key], column[len(str(key)) + 1 :])
    return None


def leaves(row: Mapping[str, Any], depth: int = 8) -> Iterator[tuple[str, Any]]:
    """A row's cells, with each object opened into its own, by dotted names."""
    for key, value in row.items():
        if isinstance(value, Mapping) and depth:
            yield from ((f"{key}.{name}", leaf) for name, leaf in leaves(value, depth - 1))
        else:
            yield str(key), value


def sample_columns(columns: Iterable[str], sample: Iterable[Mapping]) -> dict[str, list[Any]]:
    """The filled cells of each column, nested ones too, and none for a column of objects."""
    cells: dict[str, list[Any]] = {column: [] for column in columns}
    for row in sample:
        for name, value in leaves(row):
            cells.setdefault(name, []).extend(filled([value]))
    nests = {name[:i] for name in cells for i, char in enumerate(name) if char == "."}
    return {name: values for name, values in cells.items() if values or name not in nests}


def sentence_columns(cells: Mapping[str, Sequence[Any]]) -> list[str]:
    """The columns of sentences. Set answers count only under a text's name, or with no others."""
    names = [name for name in cells if holds_sentences(cells[name])]
    return [name for name in names if names_text(name) or not holds_choices(cells[name])] or names


def choose_text_column(
    cells: Mapping[str, Sequence[Any]], source: str, option: str = "--text-column"
) -> str:
    """The one column that its contents and its name leave no doubt about."""
    # A survey with a row for each answer has the questions in a column too.
    if any(names_reply(name) or names_text(name) for name in cells if not names_prompt(name)):
        cells = {name: values for name, values in cells.items() if not names_prompt(name)}
    sentences = sentence_columns(cells)
    worded = [name for name in cells if holds_words(cells[name])]
    # Short answers, or none in the first rows. A 0/1 column named "feedback" is not among them.
    named = [name for name in cells if names_text(name) and (name in worded or not cells[name])]
    replies = [name for name in worded if names_reply(name)]
    main = [name for name in sentences if not (names_sideline(name) or holds_template(cells[name]))]
    texts = [name for name in sentences if names_text(name) or "?" in name]
    if exact := [name for name in sentences or named if plain(name) == "text"]:
        choices = exact
    elif len(main) == 1 and names_text(main[0]):
        choices = main
    elif len(texts) == 1 and names_review(texts[0]):
        choices = texts
    elif sentences:
        rivals = worded if any(holds_questions(cells[name]) for name in sentences) else replies
        choices = [name for name in cells if name in (*sentences, *named, *rivals)]
    else:
        choices = (
            named
            or replies
            or [name for name in worded if len(worded) == 1 and not is_usual(name)]
            or [name for name in cells if len(cells) == 1 or plain(name) == "text"]
        )
    if len(choices) == 1:
        return choices[0]
    raise InputError(
        f"cannot tell which column of {source} holds the text: name one of "
        f"{listed(choices or cells)} with {option}"
    )
