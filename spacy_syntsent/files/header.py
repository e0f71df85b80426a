"""Find the header among a table's first rows, without ever taking a row of data for it."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..errors import InputError
from .contents import (
    extent,
    filled,
    holds_figures,
    holds_sentences,
    is_blank,
    is_figure,
    is_sentence,
)
from .names import is_usual, names_reply, names_text, plain
from .surveys import survey_header

MAX_TITLE_ROWS = 30

Cells = Sequence[Any]

# A survey's question speaks to the one who answers.
_QUESTION = re.compile(
    r"^\W*(please|describe|tell us|por favor|describa|cu[eé]nt[ae]nos)\b"
    r"|\b(you|your|we|us|usted|sus?|le|te|tus?)\b.*[?:]\W*$",
    re.IGNORECASE,
)
# A short answer starts so, and a name does not: "No comments", "great".
_ANSWER = re.compile(
    r"(no|not|none|nothing|ok|okay|fine|good|great|nice|best|excellent|bad|poor|worst|awful|"
    r"terrible|sin|nada|ningun\w*|bien|buen\w*|excelente|genial|mal[oa]?|pesim[oa])(_|$)"
)
_DIGITS = re.compile(r"\d+")
_TITLE = re.compile(r".+ .*[^.!?]")


class Header(NamedTuple):
    names: list[str]  # none, if the table has no header
    start: int  # the place of its first row, below any title
    stop: int  # the place of the first row under it


class Evidence(NamedTuple):
    """How many of a row's cells speak for its being the header, or against."""

    over_figures: int  # words above a column of numbers or dates
    usual: int  # the usual names of columns, and a survey's questions
    like_data: int  # cells like those below them
    bare: bool  # whether each cell at least has the look of a name

    @property
    def is_header(self) -> bool:
        votes = self.over_figures + self.usual
        return votes >= 2 * self.like_data if votes else self.bare and not self.like_data

    @property
    def is_data(self) -> bool:
        return bool(self.like_data) and not self.over_figures + self.usual


def find_header(
    rows: Sequence[Cells], name: str, wanted: str | None = None, header_row: int | None = None
) -> Header:
    """Find the header. `wanted` is the text column's name, if given; `header_row` counts from 1."""
    first = next((place for place, row in enumerate(rows) if extent(row)), None)
    if first is None:
        raise InputError(f"{name} is empty")
    if header_row == 0:
        return Header([], first, first)
    if header_row:
        if header_row > len(rows) or not extent(rows[header_row - 1]):
            raise InputError(f"{name} has no header on line {header_row}")
        return _header_at(rows, header_row - 1)
    if survey_header(rows[first:]):
        return _header_at(rows, first)
    if max(map(extent, rows)) == 1:
        place = _below_lines(rows, first, name, wanted)
    else:
        place = _below_titles(rows, first, name, wanted)
    evidence = weigh(rows, place, wanted)
    if evidence.is_header or (wanted and plain(wanted) in map(plain, rows[place])):
        return _header_at(rows, place)
    if evidence.is_data:
        return Header([], first, first)
    raise InputError(
        f"cannot tell whether line {place + 1} of {name} is a header: give --header-row "
        f"{place + 1} if it is, the header's line if it is another, or 0 if there is none"
    )


def is_text_name(cell: Any, wanted: str | None) -> bool:
    """Whether a cell is the text column's name: the one asked for, or a usual one."""
    if not isinstance(cell, str) or is_blank(cell):
        return False
    if wanted and plain(cell) == plain(wanted):
        return True
    return is_usual(cell) and (names_text(cell) or names_reply(cell))


def weigh(rows: Sequence[Cells], place: int, wanted: str | None) -> Evidence:
    row = rows[place]
    names = [str(cell) for cell in row if not is_blank(cell)]
    if len(names) > 1 and names == list(map(str, range(len(names)))):
        return Evidence(0, len(names), 0, True)  # as pandas names its columns
    below = [other for other in rows[place + 1 :] if other != row]
    alone = max(map(extent, rows[place:])) == 1
    over_figures = like_data = questions = 0
    # pandas and R write the numbers of the rows under no name.
    index = [str(cell) for cell in _column(below, 0)[:2]]
    usual = int(is_blank(row[0]) and index in (["0", "1"], ["1", "2"]))
    bare = True
    # Beside "Q2" or "Stay comments", a word such as "Place" is a name too.
    coded = any(_looks_like_name(text) and not text.isalpha() for text in names)
    for column, cell in enumerate(row):
        if not filled([cell]):
            continue
        cells = _column(below, column)
        text = str(cell).strip()
        if wanted and plain(text) == plain(wanted):
            usual += 2
        elif is_figure(cell):
            # A year above a column of scores is a name.
            sizes = {len(str(other).strip()) for other in cells if is_figure(other)}
            like_data += not cells or any(abs(len(text) - size) <= 1 for size in sizes)
            bare = False
            continue
        elif is_usual(text):
            usual += cells.count(cell) < 3
            like_data += cell in cells  # as "Feedback" is, among the kinds of ticket
        elif not alone and _QUESTION.search(text[:500]):
            questions += cell not in cells
            like_data += cell in cells
            bare = False
        elif not holds_figures(cells):
            statement = is_sentence(text) or (" " in text and text[-1] in ".!")
            free = holds_sentences(cells) or alone or not cells
            alike = cell in cells or _is_like_codes(text, cells)
            like_data += alike or (free and statement and not _is_heading(text))
            bare &= _looks_like_name(text) or (coded and not (free or statement))
        else:
            bare &= not is_sentence(text)
        over_figures += holds_figures(cells)
    # One question alone may be a text: "Please fix the wifi."
    usual += questions if usual or over_figures or questions > 1 else 0
    return Evidence(over_figures, usual, like_data, bare)


def _looks_like_name(text: str) -> bool:
    """Whether it is like "story", "Q2" or "Stay comments". "Excellent" may as well be a text."""
    if _ANSWER.match(plain(text)):
        return False
    if " " in text:
        return names_text(text) and text.count(" ") < 3 and text[-1] not in ".!"
    capitalised = text.isalpha() and (text.istitle() or text.isupper())
    return bool(re.fullmatch(r"[^\W\d][\w.-]*(?<!\.)", text)) and not capitalised


def _is_heading(text: str) -> bool:
    """Whether several words may still be a name: "Your stay:" or "Fecha de estancia"."""
    words = re.fullmatch(r"(\w+) (of|del?) \w+", text)
    return text[-1] in "?:" or bool(words and is_usual(words[1]))


def _is_like_codes(text: str, cells: Sequence[Any]) -> bool:
    """Whether it is one of a column of ids, such as R_17 above R_18."""
    shape = _DIGITS.sub("0", text)
    alike = [c for c in map(str, cells) if _DIGITS.sub("0", c) == shape or len(c) == len(text) >= 8]
    return " " not in text and bool(_DIGITS.search(text)) and len(alike) > 0.8 * len(cells)


def _below_titles(rows: Sequence[Cells], first: int, name: str, wanted: str | None) -> int:
    """The first row that is not a title. A title is narrower than the table, or set apart."""
    best = first
    for place in range(first + 1, min(len(rows), first + MAX_TITLE_ROWS + 1)):
        row, above = rows[place], [other for other in rows[first:place] if extent(other)]
        wide = [line for line in above if len(line) == len(row) and 2 * extent(line) > extent(row)]
        if any(_is_named(line, wanted) for line in wide):
            break
        apart = not extent(rows[place - 1])
        # A header's last names may be blank, but so may the last cells of any row.
        opens = (apart or len(above[-1]) < len(row)) and any(is_text_name(c, wanted) for c in row)
        if (len(row) if opens else extent(row)) < max(_usual_extent(rows[place:]) - 1, 2):
            continue
        evidence, named = weigh(rows, place, wanted), _is_named(row, wanted)
        all_usual = evidence.usual >= len(filled(row)) == len(set(filled(row)))
        sure = not evidence.like_data and (all_usual or (evidence.usual and evidence.over_figures))
        if all(len(filled(other)) <= 1 and extent(other) < len(row) for other in above):
            # A header with one name has it above its texts, and a title is at the left.
            column = extent(above[-1]) - 1
            over_texts = holds_sentences(_column(rows[place + 1 :], column))
            outranks = not over_texts or (named and evidence.over_figures > 0)
            outranks &= bool(sure) and evidence.bare and not extent(row[:column])
            if apart or outranks or not _may_be_header(above[-1], row):
                best = best if evidence.is_data else place
            elif evidence.is_header:
                raise either_line(name, place - 1, place)
        elif sure and (named or evidence.over_figures):
            # Lines as wide as the table are its rows, unless they are apart and hold no text.
            texts = [i for i in range(len(row)) if holds_sentences(_column(rows[place + 1 :], i))]
            has_texts = any(is_sentence(line[i]) for line in wide for i in texts)
            if not wide or (named and apart and not has_texts):
                return place
            if named and (apart or (evidence.over_figures and place <= best + 3)):
                raise either_line(name, best, place)
    return best


def _may_be_header(title: Cells, row: Cells) -> bool:
    """Whether a line such as "remarks," may be a header with a blank name, and not a title."""
    word = str(title[extent(title) - 1]).strip()
    return len(title) >= len(row) and (is_usual(word) or word.isidentifier())


def _column(rows: Sequence[Cells], column: int) -> list[Any]:
    return filled(row[column] for row in rows if column < len(row))


def either_line(name: str, first: int, second: int) -> InputError:
    lines = f"line {first + 1} or line {second + 1}"
    return InputError(f"{lines} of {name} could be its header: choose with --header-row")


def _below_lines(rows: Sequence[Cells], first: int, name: str, wanted: str | None) -> int:
    """The place of the header in a table of one column, where a title must be set apart."""
    top = range(first, min(len(rows), first + MAX_TITLE_ROWS))
    place = next((i for i in top if rows[i] and is_text_name(rows[i][0], wanted)), first)
    if place == first or weigh(rows, first, wanted).is_header:
        return first
    above = [str(row[0]).strip() for row in rows[first:place] if extent(row)]
    titled = not extent(rows[place - 1]) and all(map(_TITLE.fullmatch, above)) and len(above) <= 3
    if titled or above[0].startswith("sep=") or plain(rows[place][0]) == plain(wanted or ""):
        return place
    raise InputError(
        f"line {place + 1} of {name} could be a header under a title, or one of the texts: give "
        f"--header-row {place + 1}, or 0 if there is no header"
    )


def _is_named(row: Cells, wanted: str | None) -> bool:
    """Whether it names several columns, the text's among them."""
    cells = filled(row)
    is_worded = sum(map(is_figure, cells)) < len(cells) / 2
    return len(cells) > 1 and is_worded and any(is_text_name(cell, wanted) for cell in cells)


def _usual_extent(rows: Sequence[Cells]) -> int:
    extents = sorted(filter(None, map(extent, rows)))
    return extents[len(extents) // 2] if extents else 0


def _header_at(rows: Sequence[Cells], place: int) -> Header:
    names, height = survey_header(rows[place:]) or (rows[place], 1)
    return Header(["" if name is None else str(name) for name in names], place, place + height)
