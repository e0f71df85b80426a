"""A small file that holds an enormous or a deep cell is refused, in little memory."""

import csv
import gzip
import io
import subprocess
import sys
from zipfile import ZIP_DEFLATED, ZipFile

import pyarrow
import pytest
import xlsxwriter
from pyarrow import parquet

from spacy_syntsent import InputError
from spacy_syntsent.files.limits import DEEPEST, LONGEST_ROW

MEGABYTE = b"a" * 2**20
# Each cell has 110 MB. The cap leaves no room to hold one both as bytes and as text.
READ_UNDER_A_CAP = """
import resource, sys
from spacy_syntsent import InputError
from spacy_syntsent.files import parquet, readers, xlsx_reader
size = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (size + 200 * 2**20,) * 2)
for path in sys.argv[1:]:
    try:
        list(readers.open_table(path).rows())
    except InputError as error:
        print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it caps memory as Linux does")
def test_an_enormous_cell_is_refused_under_a_cap_on_memory(tmp_path):
    line, lines = (gzip.compress(b) * 110 for b in (MEGABYTE, MEGABYTE + b"\n"))
    for name, (start, cell) in {
        "line.csv": (b"id,text\n1,", line),
        "lines.csv": (b'id,text\n1,"', lines),
        "line.txt": (b"", line),
        "line.jsonl": (b'{"text": "', line),
        "list.json": (b'[{"text": "', line),
        "object.json": (b'{"rows": [{"text": "', line),
    }.items():
        (tmp_path / f"{name}.gz").write_bytes(gzip.compress(start) + cell)
    with xlsxwriter.Workbook(small := io.BytesIO()) as book:
        book.add_worksheet().write_column(0, 0, ["text", "CELL"])
    with (
        ZipFile(small) as source,
        ZipFile(tmp_path / "in.xlsx", "w", ZIP_DEFLATED, True, 1) as copy,
    ):
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(b"CELL", MEGABYTE * 110))
    table = pyarrow.table({"text": [MEGABYTE * 110]})
    parquet.write_table(table, tmp_path / "in.parquet", write_statistics=False)
    command = [sys.executable, "-c", READ_UNDER_A_CAP, *tmp_path.iterdir()]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.stdout.count("more than 10,000,000 characters") == 8, result


def test_a_long_parquet_cell_among_short_ones_is_refused(cells, tmp_path):
    table = pyarrow.table({"text": ["a", "a" * (LONGEST_ROW + 1), "a"]})
    parquet.write_table(table, tmp_path / "in.parquet")
    with pytest.raises(InputError, match="more than 10,000,000"):
        cells(tmp_path / "in.parquet")


def test_a_long_cell_is_read_with_no_change_to_the_csv_module(cells, saved):
    assert cells(saved("id,text|1," + "a" * 200_000)) == [["1", "a" * 200_000]]
    before = csv.field_size_limit(10)
    try:
        assert cells(saved("id,text|1," + "a" * 20)) == [["1", "a" * 20]]
    finally:
        assert csv.field_size_limit(before) == 10


@pytest.mark.parametrize(("name", "frame"), [("in.json", "[{}]"), ("in.jsonl", "{}")])
def test_nesting_has_a_limit(cells, saved, name, frame):
    def nested(depth):
        row = f'{{"text": "{"[" * 200}", "x": {"[" * depth}{"]" * depth}}}'
        return saved(frame.format(row), name)

    assert len(cells(nested(DEEPEST - 2))) == 1
    for depth in (DEEPEST, 200_000):
        with pytest.raises(InputError, match="nested more than 100 deep"):
            cells(nested(depth))
