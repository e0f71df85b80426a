"""The headers of several rows that survey tools write."""

import re
from collections.abc import Sequence
from typing import Any

from .contents import extent, is_blank, is_figure
from .names import plain

_OPEN, _CLOSED = "Open-Ended Response", "Response"
# Qualtrics' own columns, which hold dates, ids and numbers.
_STAMPS = "StartDate", "EndDate", "RecordedDate", "ResponseId", "Duration (in seconds)"


def survey_header(rows: Sequence[Sequence[Any]]) -> tuple[list[Any], int] | None:
    """The names in the header that these rows start with, and how many rows it takes."""
    if _is_surveymonkey(rows):
        return _joined(rows[0], rows[1]), 2
    # Under Qualtrics' names are the questions and, except in a workbook, their import ids.
    for height, row in enumerate(rows[1:3], 2):
        if any(str(cell).startswith(('{"ImportId"', "{'ImportId'")) for cell in row):
            return list(rows[0]), height
    return (list(rows[0]), 2) if len(rows) > 1 and _has_questions(*rows[:2]) else None


def _has_questions(names: Sequence[Any], row: Sequence[Any]) -> bool:
    """Whether the row under Qualtrics' names has words, in any language, for a date or an id."""
    stamps = [str(cell) for name, cell in zip(names, row, strict=False) if name in _STAMPS]
    worded = not any(is_blank(cell) or is_figure(cell) for cell in row[: extent(names)])
    is_old = [*names[:1], *row[:1]] == ["V1", "ResponseID"]
    return is_old or (bool(stamps) and worded and not any(re.search(r"\d|^R_", s) for s in stamps))


def _is_surveymonkey(rows: Sequence[Sequence[Any]]) -> bool:
    """Whether the first row has questions, and the second the kind or part of each answer."""
    if len(rows) < 2 or not extent(rows[1]) or not is_blank(rows[1][0]) or is_blank(rows[0][0]):
        return False
    respondents = plain(rows[0][0]).replace("_", "") == "respondentid"
    return _OPEN in rows[1] or (respondents and _CLOSED in rows[1])


def _joined(questions: Sequence[Any], parts: Sequence[Any]) -> list[Any]:
    names = [*questions, *[""] * (len(parts) - len(questions))]
    question = ""
    for column, part in enumerate(parts):
        question = names[column] or question  # it is written above its first part only
        if not is_blank(part) and part not in (_OPEN, _CLOSED):
            names[column] = f"{question} - {part}"
    return names
