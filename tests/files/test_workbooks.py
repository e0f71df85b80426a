import datetime
import io

import openpyxl
import pytest
import xlsxwriter

from spacy_syntsent import InputError
from spacy_syntsent.files.readers import open_table


@pytest.fixture
def workbook(tmp_path):
    def save(**sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "in.xlsx")
        return tmp_path / "in.xlsx"

    return save


def first_row(data):
    sheet = openpyxl.load_workbook(io.BytesIO(data)).active
    return sheet.title, [(cell.value, cell.number_format) for cell in sheet[2]]


def test_the_sheet_with_texts_is_found(workbook, cells):
    rows = [["Our survey"], [], ["id", "text"], [1, "fine"], [], [2, "bad"]]
    path = workbook(May=rows, Notes=[["There is nothing here."], ["Nor is there here."]])
    assert cells(path) == [[1, "fine"], [2, "bad"]]
    assert "Notes" in open_table(path).notes["sheets"]


@pytest.mark.parametrize("rows", [[["text"]], [["id", "story"], [1, "It was a good stay"]]])
def test_several_sheets_with_texts_need_a_choice(workbook, cells, rows):
    path = workbook(May=[["text"], ["fine"]], June=rows)
    with pytest.raises(InputError, match="choose one of May, June with --sheet"):
        cells(path)
    assert cells(path, sheet="June") == rows[1:]


def test_escapes_formulas_and_formats(cells, convert, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "in.xlsx") as book:
        sheet = book.add_worksheet("Stays")
        sheet.write_row(0, 0, ["zip", "share", "twice", "text"])
        sheet.write(1, 0, 2134, book.add_format({"num_format": "00000"}))
        sheet.write(1, 1, 0.4, book.add_format({"num_format": "0%"}))
        sheet.write_formula(1, 2, "=B2*2", None, 0.8)
        sheet.write(1, 3, "Not\r\ngood")
    assert cells(tmp_path / "in.xlsx") == [[2134, 0.4, 0.8, "Not\r\ngood"]]
    title, row = first_row(convert(tmp_path / "in.xlsx", "xlsx"))
    assert (title, row[:3]) == ("Stays", [(2134, "00000"), (0.4, "0%"), (0.8, "General")])


def test_a_formula_with_no_value_is_kept_and_never_scored(workbook, cells):
    table = open_table(workbook(May=[["n", "text"], ["=1+1", "fine"]]))
    assert [row["n"] for row in table.rows()] == ["=1+1"] and "1 formula" in table.notes["formulas"]
    with pytest.raises(InputError, match="row 2: the text is a formula with no saved value"):
        cells(workbook(May=[["n", "text"], [1, "=TRIM(C2)"]]))


@pytest.mark.parametrize(
    ("column", "cell"),
    [
        (["12", "n/a"], (12, "General")),
        (["-1.50"], (-1.5, "0.00")),
        (["2024-03-15"], (datetime.datetime(2024, 3, 15), "yyyy-mm-dd")),
        (["2024-03-15 09:30"], (datetime.datetime(2024, 3, 15, 9, 30), "yyyy-mm-dd hh:mm")),
        *(
            ([text, *more], (text, "General"))
            for text, *more in [
                ["007"],
                ["10001", "02134"],
                ["1234567890123456789"],
                ["1e5"],
                ["+34600111222"],
                ["1850-01-01"],
                ["2024-02-30"],
                ["01/02/2024"],
            ]
        ),
    ],
)
def test_a_csvs_numbers_and_dates_become_such_cells(saved, convert, column, cell):
    path = saved("id,text|" + "|".join(f"{value},10" for value in column))
    assert first_row(convert(path, "xlsx", text_column="text"))[1][:2] == [cell, ("10", "General")]
