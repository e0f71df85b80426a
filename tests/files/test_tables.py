import datetime
import gzip
import io
import json

import openpyxl
import pyarrow
import pytest
from pyarrow import parquet

from spacy_syntsent import InputError
from spacy_syntsent.files.dates import read_dates
from spacy_syntsent.files.readers import FORMATS, open_table
from spacy_syntsent.files.writers import write_rows

ROWS = [["007", "Très bon, “vraiment”; oui"], ["8", 'two\nlines and "quotes"'], ["9", ""]]
CLEAN = 'id,text\n007,"Très bon, “vraiment”; oui"\n8,"two\nlines and ""quotes"""\n9,\n'


def delimited(mark):
    return (
        CLEAN.replace("id,", f"id{mark}")
        .replace("7,", f"7{mark}")
        .replace("8,", f"8{mark}")
        .replace("9,", f"9{mark}")
    )


SAVED = {
    "plain": CLEAN.encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "UTF-16 with tabs": delimited("\t").encode("utf-16"),
    "semicolons": ("sep=;\n" + delimited(";")).encode(),
    "title": ("Reviews\nExported on Monday, by us\n\n" + CLEAN).encode(),
    "padded title": ("Reviews,\n,\n" + CLEAN).encode(),
    "empty rows": CLEAN.replace("\n9", "\n\n,\n9").encode() + b"\n\n",
    "capitals": CLEAN.replace("id,text", "ID,Text").encode(),
    "gzip": gzip.compress(CLEAN.encode()),
}


def cells(path, **options):
    table, _ = open_table(path, **options)
    return [list(row.values()) for row in table.rows()]


@pytest.mark.parametrize("name", SAVED)
def test_csv_as_people_save_it(tmp_path, name):
    (tmp_path / "in.csv").write_bytes(SAVED[name])
    assert cells(tmp_path / "in.csv") == cells(tmp_path / "in.csv", text_column="text") == ROWS


def test_an_accent_far_down_decides_the_encoding(tmp_path):
    (tmp_path / "in.csv").write_bytes(
        ("id,text\n" + "1,plain words here\n" * 30_000 + "2,café\n").encode("cp1252")
    )
    assert cells(tmp_path / "in.csv")[-1] == ["2", "café"]


@pytest.mark.parametrize(
    ("name", "content", "rows"),
    [
        ("in.csv", 'text\nGood, but slow\n\n"a, b"\n', [["Good, but slow"], [""], ["a, b"]]),
        (
            "in.tsv",
            'id\ttext\n1\t"Best hotel\n2\t"Nice" one\n',
            [["1", '"Best hotel'], ["2", '"Nice" one']],
        ),
        (
            "in.txt",
            "Great review, thanks\n\ntext\n\n \n",
            [["Great review, thanks"], [""], ["text"]],
        ),
        ("in.txt", "❤️❤️😍😍🔥\n", [["❤️❤️😍😍🔥"]]),
        ("in.jsonl", '[{"text": "a"}]', [["a"]]),
        ("in.json", '["a", null]', [["a"], [None]]),
        ("in.csv", "a,a,text\n1,2,x\n", [["1", "2", "x"]]),
    ],
)
def test_no_row_or_cell_is_lost(tmp_path, name, content, rows):
    (tmp_path / name).write_text(content)
    assert cells(tmp_path / name) == rows


@pytest.mark.parametrize(
    ("header", "column"),
    [
        ("id,Review Text,stars", "Review Text"),
        ("id,comentario,n", "comentario"),
        ("id,notes,n", "notes"),
    ],
)
def test_an_obvious_text_column_is_found(tmp_path, header, column):
    (tmp_path / "in.csv").write_text(f"{header}\n1,It was a good stay,5\n")
    assert open_table(tmp_path / "in.csv")[1] == column


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("in.csv", "", "is empty"),
        ("in.csv", "pros,cons\nIt was very good,It was a bit far\n", "cannot tell which column"),
        ("in.csv", "1,It was very good\n2,It was a bit far\n", "add a header row"),
        ("in.csv", "id,text\n1,fine\n2,good, but slow\n3,ok\n", "line 3: 3 cells under 2 columns"),
        ("in.csv", 'id,text\n1,"open\n2,next\n', "line 2: a quote is out of place"),
        ("in.jsonl", '{"text": "a"}\n{"text": \n', "line 2: not JSON"),
        ("in.json", '[{"text": "a"},', "is not JSON"),
        ("in.xlsx", "id,text\n", "not an xlsx"),
        ("in.parquet", "id,text\n", "not a Parquet"),
    ],
)
def test_messages_name_the_cause(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=message):
        cells(tmp_path / name)


def convert(source, format):
    table, _ = open_table(source)
    stream = io.BytesIO()
    write_rows(
        stream, format, table, {"score": float}, ((row, {"score": -0.5}) for row in table.rows())
    )
    return stream.getvalue()


@pytest.mark.parametrize("first", FORMATS)
@pytest.mark.parametrize("second", ["csv", "jsonl", "xlsx", "parquet"])
def test_every_format_to_every_other(tmp_path, first, second):
    (tmp_path / "in.csv").write_text(CLEAN, "utf-8")
    (tmp_path / f"a.{first}").write_bytes(convert(tmp_path / "in.csv", first))
    (tmp_path / f"b.{second}").write_bytes(convert(tmp_path / f"a.{first}", second))
    assert [[cell or "" for cell in row[:2]] for row in cells(tmp_path / f"b.{second}")] == ROWS


def test_text_stays_text(tmp_path):
    texts = ["=1+1", "@SUM(A1)", "-5", "+34 600 1", "http://example.com"]
    (tmp_path / "in.json").write_text(json.dumps(texts))
    lines = convert(tmp_path / "in.json", "csv").decode().splitlines()[1:]
    assert lines == [
        f"{cell},-0.5" for cell in ["'=1+1", "'@SUM(A1)", "-5", "'+34 600 1", texts[-1]]
    ]
    sheet = openpyxl.load_workbook(io.BytesIO(convert(tmp_path / "in.json", "xlsx"))).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"][1:]] == [
        (text, "s") for text in texts
    ]
    assert (
        parquet.read_table(io.BytesIO(convert(tmp_path / "in.json", "parquet")))["text"].to_pylist()
        == texts
    )


def test_json_lines_and_parquet_are_exact(tmp_path):
    line = '{"n": 1.10, "big": 123456789012345678901, "text": "=\\u00e9\\ud83d", "a": [null]}'
    (tmp_path / "in.jsonl").write_text(line + "\n")
    assert convert(tmp_path / "in.jsonl", "jsonl").decode() == line[:-1] + ', "score": -0.5}\n'
    columns = {
        "text": ["a", None],
        "n": pyarrow.array([1, None], pyarrow.int8()),
        "at": pyarrow.array([1_700_000_000_000_000_001, None], pyarrow.timestamp("ns", "UTC")),
        "tags": [["x"], []],
    }
    parquet.write_table(pyarrow.table(columns), tmp_path / "in.parquet")
    written = parquet.read_table(io.BytesIO(convert(tmp_path / "in.parquet", "parquet")))
    assert written.drop_columns("score").equals(parquet.read_table(tmp_path / "in.parquet"))


def test_a_field_that_appears_late_is_kept(tmp_path):
    (tmp_path / "in.jsonl").write_text('{"text": "a"}\n' * 400 + '{"text": "b", "late": 1}\n')
    lines = convert(tmp_path / "in.jsonl", "csv").decode().splitlines()
    assert (lines[0], lines[-1]) == ("text,late,score", "b,1,-0.5")


def test_workbooks(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Our survey"], [], ["id", "text"], [1, "fine"], [], [2, "bad"]):
        book.active.append(row)
    book.create_sheet("Notes").append(["nothing here"])
    book.save(tmp_path / "in.xlsx")
    assert cells(tmp_path / "in.xlsx") == [[1, "fine"], [2, "bad"]]
    book.create_sheet("More").append(["text"])
    book.save(tmp_path / "in.xlsx")
    with pytest.raises(InputError, match="choose one of Sheet, More with --sheet"):
        cells(tmp_path / "in.xlsx")
    assert cells(tmp_path / "in.xlsx", sheet="More") == []


@pytest.mark.parametrize(
    "values",
    [
        ["2024-02-01"],
        ["2024-02-01T23:30:00-05:00"],
        ["1/2/2024", "13/2/2024"],
        ["02/01/24", "02/13/24"],
        ["Feb 1, 2024"],
        ["1 de febrero de 2024"],
        [45323],
        [1706790000],
    ],
)
def test_dates(values):
    assert read_dates([*values, ""], "date")[:: len(values)] == [datetime.date(2024, 2, 1), None]


def test_unclear_dates():
    with pytest.raises(InputError, match="--day-first"):
        read_dates(["01/02/2024"], "date")
    with pytest.raises(InputError, match="'March' in row 2"):
        read_dates(["2024-01-01", "March"], "date")
    assert read_dates(["01/02/2024"], "date", day_first=True) == [datetime.date(2024, 2, 1)]
