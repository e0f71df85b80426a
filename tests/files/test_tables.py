import datetime
import gzip
import io
import json

import openpyxl
import pandas as pd
import pyarrow
import pytest
from pyarrow import parquet

from spacy_syntsent import InputError
from spacy_syntsent.files import json_tables
from spacy_syntsent.files.readers import FORMATS, open_table
from spacy_syntsent.files.repeats import repeat_of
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


@pytest.mark.parametrize("name", SAVED)
def test_csv_as_people_save_it(cells, tmp_path, name):
    (tmp_path / "in.csv").write_bytes(SAVED[name])
    assert cells(tmp_path / "in.csv") == cells(tmp_path / "in.csv", text_column="text") == ROWS


def test_an_accent_far_down_decides_the_encoding(cells, tmp_path):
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
        ("in.json", '{"ok": 1, "data": {"items": [{"text": "a"}, {"text": "b"}]}}', [["a"], ["b"]]),
        ("in.json", '{\n"message": "OK",\n"reviews": ["a", "b"]\n}', [["a"], ["b"]]),
        ("in.json", '{\n"text": "a"\n}\n{\n"text": "b"\n}', [["a"], ["b"]]),
        ("in.json", '{"text": "a", "tags": [{"n": 1}]}', [["a", [{"n": 1}]]]),
        ("in.json", '{"message": "It all went well", "data": [{"text": "a"}]}', [["a"]]),
        ("in.json", '{"users": [{"n": 1}], "posts": [{"body": "a"}]}', [["a"]]),
        ("in.json", '{"tags": ["x"], "story": "It went well"}', [[["x"], "It went well"]]),
        ("in.json", '["a \\ud83d b", "\\ude00"]', [["a \ud83d b"], ["\ude00"]]),
        ("in.tsv", 'id\ttext\n1\t"Top\n2\tA 15"\n', [["1", '"Top'], ["2", 'A 15"']]),
        ("in.tsv", 'text\tid\n"Top\t1\nA\t2"\n', [['"Top', "1"], ["A", '2"']]),
        ("in.csv", "n_3,n,n,text\na,b,c,x\n", [["a", "b", "c", "x"]]),
        ("in.csv", "a,a,text\n1,2,x\n", [["1", "2", "x"]]),
    ],
)
def test_no_row_or_cell_is_lost(cells, tmp_path, name, content, rows):
    (tmp_path / name).write_text(content)
    assert cells(tmp_path / name) == rows


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("in.csv", "", "is empty"),
        ("in.json", '{"a": [{"text": "x"}], "b": [{"text": "y"}]}', "lists a, b: choose one"),
        ("in.json", '{"id": {"0": 1}, "text": {"0": "Fine"}}', "column by column"),
        ("in.json", '{"id": [1, 2], "body": ["a", "b"]}', "column by column"),
        ("in.tsv", 'id\ttext\n1\t"a\nb"\n2\t"Top\n3\t15"\n', "line 4: a quote is out of place"),
        ("in.csv", "id,text\n1,fine\n2,good, but slow\n3,ok\n", "line 3: 3 cells under 2 columns"),
        ("in.csv", 'id,text\n1,"open\n2,next\n', "line 2: a quote is out of place"),
        ("in.jsonl", '{"text": "a"}\n{"text": \n', "line 2: not JSON"),
        ("in.json", '[{"text": "a"},', "is not JSON"),
        ("in.xlsx", "id,text\n", "not an xlsx"),
        ("in.parquet", "id,text\n", "not a Parquet"),
    ],
)
def test_messages_name_the_cause(cells, tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=message):
        cells(tmp_path / name)


@pytest.mark.parametrize("first", FORMATS)
@pytest.mark.parametrize("second", ["csv", "jsonl", "xlsx", "parquet"])
def test_every_format_to_every_other(cells, convert, tmp_path, first, second):
    (tmp_path / "in.csv").write_text(CLEAN, "utf-8")
    (tmp_path / f"a.{first}").write_bytes(convert(tmp_path / "in.csv", first))
    (tmp_path / f"b.{second}").write_bytes(convert(tmp_path / f"a.{first}", second))
    assert [[cell or "" for cell in row[:2]] for row in cells(tmp_path / f"b.{second}")] == ROWS


def test_text_stays_text(convert, tmp_path):
    texts = ["=1+1", "@SUM(A1)", "-5", "+34 600 1", "<r><t>x</t></r>", "http://example.com"]
    (tmp_path / "in.json").write_text(json.dumps(texts))
    lines = convert(tmp_path / "in.json", "csv").decode().splitlines()[1:]
    assert lines == [
        f"{cell},-0.5" for cell in ["'=1+1", "'@SUM(A1)", "-5", "'+34 600 1", *texts[-2:]]
    ]
    sheet = openpyxl.load_workbook(io.BytesIO(convert(tmp_path / "in.json", "xlsx"))).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"][1:]] == [
        (text, "s") for text in texts
    ]
    assert (
        parquet.read_table(io.BytesIO(convert(tmp_path / "in.json", "parquet")))["text"].to_pylist()
        == texts
    )


def test_json_lines_and_parquet_are_exact(convert, tmp_path):
    line = '{"n": 1.10, "big": 123456789012345678901, "text": "=\\u00e9\\ud83d", "a": [null]}'
    (tmp_path / "in.jsonl").write_text(line + "\n")
    assert convert(tmp_path / "in.jsonl", "jsonl").decode() == line[:-1] + ', "score": -0.5}\n'
    columns = {
        "text": ["a", None],
        "n": pyarrow.array([1, None], pyarrow.int8()),
        "at": pyarrow.array([1_700_000_000_000_000_001, None], pyarrow.timestamp("ns", "UTC")),
        "tags": [["x"], []],
        "far": pyarrow.array([2**50, 0], pyarrow.timestamp("ms")),
        "time": pyarrow.array([1, 2], pyarrow.time64("ns")),
        "size": pyarrow.DictionaryArray.from_arrays([2, 0], ["S", "M", "L"], ordered=True),
    }
    parquet.write_table(pyarrow.table(columns), tmp_path / "in.parquet")
    written = parquet.read_table(io.BytesIO(convert(tmp_path / "in.parquet", "parquet")))
    assert written.drop_columns("score").equals(parquet.read_table(tmp_path / "in.parquet"))
    assert written["size"].chunk(0).dictionary.to_pylist() == ["S", "M", "L"]
    assert b",37648-05-06T" in convert(tmp_path / "in.parquet", "csv")


def test_a_field_that_appears_late_is_kept(convert, tmp_path):
    (tmp_path / "in.jsonl").write_text('{"text": "a"}\n' * 400 + '{"text": "b", "late": 1}\n')
    lines = convert(tmp_path / "in.jsonl", "csv").decode().splitlines()
    assert (lines[0], lines[-1]) == ("text,late,score", "b,1,-0.5")


@pytest.mark.parametrize("format", ["csv", "xlsx", "parquet"])
def test_half_a_surrogate_pair_comes_out_as_its_escape(cells, convert, tmp_path, format):
    (tmp_path / "in.jsonl").write_text('{"text": "Nice \\ud83d"}\n')
    (tmp_path / f"out.{format}").write_bytes(convert(tmp_path / "in.jsonl", format))
    assert cells(tmp_path / f"out.{format}")[0][0] == "Nice \\ud83d"


@pytest.mark.parametrize("format", ["csv", "jsonl", "json", "parquet"])
def test_a_long_pipe_is_read_whole(cells, convert, tmp_path, monkeypatch, format):
    rows = [[str(n), f"Text number {n} is “here” {'!' * 200}"] for n in range(1500)]
    (tmp_path / "in.csv").write_text("id,text\n" + "".join(f"{a},{b}\n" for a, b in rows), "utf-8")
    pipe = io.TextIOWrapper(io.BytesIO(convert(tmp_path / "in.csv", format)))
    monkeypatch.setattr("sys.stdin", pipe)
    table = open_table("-")
    assert next(table.first_texts()) == rows[0][1]
    assert [[row["id"], text] for row, (text,) in table.texts()] == rows


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("wrap", [False, True])
def test_json_keyed_by_row(cells, tmp_path, indent, wrap):
    rows = {"0": {"n": 5, "tags": ["a"], "story": "It went well"}, "r7": {"story": "It was a mess"}}
    (tmp_path / "in.json").write_text(json.dumps({"data": rows} if wrap else rows, indent=indent))
    assert cells(tmp_path / "in.json") == [["0", 5, ["a"], "It went well"], ["r7", "It was a mess"]]


def test_nan_in_json_is_missing_wherever_the_line_is_cut(cells, tmp_path, monkeypatch):
    rows = [{"text": 'NaN \\" [Infinity\\', "n": float("nan")}] * 3
    (tmp_path / "in.json").write_text(json.dumps(rows))
    for piece in range(1, 20):
        monkeypatch.setattr(json_tables, "_PIECE", piece)
        assert cells(tmp_path / "in.json") == [[rows[0]["text"], None]] * 3


@pytest.mark.parametrize(("other", "kept"), [(2.5, str), (2, int)])
def test_a_long_id_is_never_rounded(convert, saved, other, kept):
    path = saved(f'{{"id": {10**18 + 1}, "text": "a"}}|{{"id": {other}, "text": "b"}}', "in.jsonl")
    written = parquet.read_table(io.BytesIO(convert(path, "parquet")))
    assert written["id"].to_pylist() == [kept(10**18 + 1), kept(other)]


def test_int96_times_do_not_wrap(cells, tmp_path):
    far = datetime.datetime(9999, 12, 31)
    table = pyarrow.table({"text": ["a"], "until": [far]})
    parquet.write_table(table, tmp_path / "in.parquet", use_deprecated_int96_timestamps=True)
    assert cells(tmp_path / "in.parquet") == [["a", far]]


def long_form(path, times):
    """A Parquet file with each row so many times."""
    table, stream = open_table(path), io.BytesIO()
    repeated = zip(table.rows(), times, strict=True)
    rows = (repeat_of(row) if n else row for row, count in repeated for n in range(count))
    write_rows(stream, "parquet", table, {}, ((row, {}) for row in rows), long_form=True)
    return parquet.read_table(stream)


def test_a_long_form_repeats_only_the_start_of_any_long_cell(tmp_path):
    long, view = "x" * 20_000, pyarrow.string_view()
    columns = {"text": pyarrow.array(["a"], view), "html": pyarrow.array([long], view)}
    columns |= {"raw": [long.encode()], "posts": [[{"body": long}, {"body": "b"}]]}
    parquet.write_table(pyarrow.table(columns), tmp_path / "in.parquet")
    first, second = long_form(tmp_path / "in.parquet", [2]).to_pylist()
    start = f"{long[:100]}…"
    assert [first] == pyarrow.table(columns).to_pylist()
    assert list(second.values()) == ["a", start, b"x" * 100, [{"body": start}]]


def test_a_long_form_has_no_stale_row_labels(tmp_path):
    pd.DataFrame({"text": ["a", "b"]}, index=range(7, 9)).to_parquet(tmp_path / "in.parquet")
    frame = long_form(tmp_path / "in.parquet", [2, 0]).to_pandas()
    assert frame.text.to_dict() == {0: "a", 1: "a"}


def test_a_pipe_keeps_late_fields_and_types(syntsent, tmp_path):
    lines = '{"n": 1, "text": ""}\n' * 20_000 + '{"n": "x", "text": "Good", "late": 1}\n'
    syntsent("score", "-", "--lang", "en", "-o", tmp_path / "out.parquet", stdin=lines.encode())
    last = parquet.read_table(tmp_path / "out.parquet").to_pylist()[-1]
    assert (last["n"], last["late"]) == ("x", 1)
