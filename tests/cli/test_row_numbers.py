"""A message numbers a row as a spreadsheet does."""

import openpyxl
import pytest

TOP = [["Our export"], ["text", "day", "gold", "other"], ["I love it.", "2024-01-05", 5, 0.5], []]


@pytest.mark.parametrize(
    ("row", "command"),
    [
        (["", "", 1, 0], "score"),
        (["", "", 1, 0], "topics --topics t.csv"),
        (["", "", 1, 0], "parse"),
        (["x " * 17_000, "", 1, 0], "score --lang en -o out.xlsx"),
        (["I hate it.", "soon", 1, 0], "topics --date-column day"),
        (["I hate it.", "", "blue", 0], "evaluate --label-column gold"),
        (["I hate it.", "", 1, "blue"], "calibrate --label-column gold --score-column other -o c"),
    ],
)
def test_below_a_title_and_an_empty_row(syntsent, write_csv, row, command):
    write_csv("t.csv", [["topic", "term"], ["a", "b"]])
    result = syntsent(*command.split(), write_csv("in.csv", [*TOP, row]))
    assert "row 5 " in (result.error or result.err)


def test_the_empty_cells_of_a_workbook_with_one_column(syntsent):
    book = openpyxl.Workbook()
    for cell in ("text", None, "I love it.", None, None, "I hate it."):
        book.active.append([cell])
    book.save("in.xlsx")
    assert "rows 2, 4, 5 have no score" in syntsent("score", "in.xlsx", "-o", "out.csv").err
