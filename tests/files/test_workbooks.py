import datetime
import errno
import io
from zipfile import ZipFile

import openpyxl
import pytest
import xlsxwriter

from spacy_syntsent import InputError
from spacy_syntsent.files.atomic import finished
from spacy_syntsent.files.cells import is_error_value
from spacy_syntsent.files.dates import read_dates
from spacy_syntsent.files.readers import open_table
from spacy_syntsent.files.writers import write_rows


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


@pytest.fixture
def stays(tmp_path):
    """A 1904 workbook with merged hotels, hidden cells and a hidden sheet."""
    with xlsxwriter.Workbook(tmp_path / "in.xlsx", {"date_1904": True}) as book:
        sheet = book.add_worksheet("Stays")
        sheet.write_row(0, 0, ["hotel", "pay", "day", "story"])
        sheet.merge_range("A2:A3", "Alder")
        sheet.merge_range("D3:D4", "It was too cold")
        sheet.write_row(1, 1, [1, 43991, "It was a good stay"])
        sheet.write_column(2, 1, [2, 3])
        sheet.set_column(1, 1, options={"hidden": True})
        sheet.set_row(2, options={"hidden": True})
        old = book.add_worksheet("Old")
        old.write_column(0, 0, ["text", "It was a bad stay"])
        old.hide()
    return tmp_path / "in.xlsx"


STAYS = [
    ["Alder", 1, 43991, "It was a good stay"],
    ["Alder", 2, None, "It was too cold"],
    [None, 3, None, None],
]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"", b""),
        (b"<fills", b'<fills count="1"><fill/></fills><fills'),
        (b"<sheetView ", b'<sheetView odd="1" '),
        (b"schemas.openxmlformats.org/spreadsheetml/2006", b"purl.oclc.org/ooxml/spreadsheetml"),
    ],
)
def test_merged_groups_are_filled_whatever_the_dialect(stays, cells, tmp_path, old, new):
    with ZipFile(stays) as source, ZipFile(tmp_path / "odd.xlsx", "w") as copy:
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(old, new))
    assert cells(tmp_path / "odd.xlsx") == STAYS


def test_what_is_hidden_stays_hidden_or_is_named(stays, convert, cells):
    sheet = openpyxl.load_workbook(io.BytesIO(convert(stays, "xlsx"))).active
    assert [name for name in "ABCDE" if sheet.column_dimensions[name].hidden] == ["B"]
    assert [row for row in range(1, 5) if sheet.row_dimensions[row].hidden] == [3]
    notes = open_table(stays).notes
    assert "1 column (pay) and 1 row (3)" in notes["hidden"] and "Old (hidden)" in notes["sheets"]
    assert cells(stays, sheet="Old") == [["It was a bad stay"]]


def test_days_count_from_the_workbooks_own_start(stays, convert, tmp_path):
    (tmp_path / "out.xlsx").write_bytes(convert(stays, "xlsx"))
    for table in map(open_table, (stays, tmp_path / "out.xlsx")):
        days = read_dates(table.cells("day"), "day", epoch=table.epoch)
        assert days[0] == datetime.date(2024, 6, 10)


@pytest.mark.parametrize(
    "value", [7, 1.5, True, "_x0041_", " a ", datetime.datetime(2024, 5, 1, 9)]
)
def test_values_come_back_as_they_were_written(cells, tmp_path, value):
    options = {"default_date_format": "d/m/yy h:mm"}
    with xlsxwriter.Workbook(tmp_path / "in.xlsx", options) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["id", "text"])
        sheet.write(1, 0, value)
        sheet.write_rich_string(1, 1, "Not ", book.add_format({"bold": True}), "good")
    assert repr(cells(tmp_path / "in.xlsx")) == repr([[value, "Not good"]])


@pytest.mark.parametrize("text", ["#NAME?", "#¿NOMBRE?", "#N/A", "#N/D", "#¡DIV/0!", "Err:509"])
def test_error_values_are_told_from_hashtags(text):
    assert is_error_value(text) and not is_error_value(f"{text} again")
    assert not is_error_value("#FAIL!")


def test_a_cell_too_long_for_a_sheet_is_refused_before_any_row_is_scored(saved):
    table = open_table(saved("id,text|" + "1,fine|" * 400 + "2," + "x" * 40_000))
    scored = (pytest.fail("a row was scored") for _ in table.rows())
    with pytest.raises(InputError, match="row 402 has a text of over 32,767"):
        write_rows(io.BytesIO(), "xlsx", table, {}, scored)


def test_rows_wait_beside_the_draft_and_a_rerun_removes_them(saved, tmp_path):
    table, folder = open_table(saved("id,text|1,fine")), tmp_path / ".out.xlsx.draft"
    (folder / "work").mkdir(parents=True)
    (folder / "work" / "left by a killed run").touch()

    def failing():
        assert len([path for path in folder.glob("work/**/*") if path.is_file()]) == 2
        yield 1 / 0

    with (
        pytest.raises(ZeroDivisionError),
        finished(tmp_path / "out.xlsx") as draft,
        draft.open("wb") as file,
    ):
        write_rows(file, "xlsx", table, {}, failing())
    assert [path.name for path in tmp_path.iterdir()] == ["in.csv"]


def test_a_full_disk_is_an_os_error(saved, tmp_path, monkeypatch):
    def full(*args):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("xlsxwriter.packager.Packager._filename", full)
    with pytest.raises(OSError, match="No space"), (tmp_path / "out.xlsx").open("wb") as file:
        write_rows(file, "xlsx", open_table(saved("id,text|1,fine")), {}, ())
    assert {path.name for path in tmp_path.iterdir()} == {"in.csv", "out.xlsx"}
