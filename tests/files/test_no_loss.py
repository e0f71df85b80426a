"""Whatever the table, every row and cell comes out, or a message names the cause."""

import csv
import io
import json

import openpyxl
import pyarrow
from hypothesis import given, settings
from hypothesis import strategies as st
from pyarrow import parquet

from spacy_syntsent import InputError

NAMES = ["", "id", "note", "note", "note_3", "column_1", "Q1", "rating", "comment", "How was it?"]
SENTENCES = ["The room was very dirty.", "We loved it, all of it", 'A 15" screen; it is\nsmall']
CELLS = [*SENTENCES, "", "7", "0042", "2024-05-01", "Feedback", "text", "id", "Al", "é|x", "=1+1"]
CELLS += ['"Top', "a\rb", " padded "]
TITLES = [[], [], [["Reviews"]], [["Guest book for May"], []], [["Export"], ["By Al"], []]]
CAUSES = "--header-row", "--text-column", "more than one column", "no saved value"
DELIMITERS = {"csv": ",", "tsv": "\t", "semicolons.csv": ";"}


@st.composite
def tables(draw):
    names = draw(st.lists(st.sampled_from(NAMES), min_size=1, max_size=3))
    place = draw(st.integers(0, len(names)))
    header = [*names[:place], draw(st.sampled_from(["text", "Review", "story"])), *names[place:]]
    row = st.lists(st.sampled_from(CELLS), min_size=len(header), max_size=len(header))
    rows = draw(st.lists(row, min_size=1, max_size=5))
    for cells in rows:
        cells[place] = draw(st.sampled_from([*SENTENCES * 2, "Feedback", "Fine"]))
    return header, rows


def saved(format, title, header, rows):
    if format in DELIMITERS:
        text = io.StringIO()
        csv.writer(text, delimiter=DELIMITERS[format]).writerows([*title, header, *rows])
        return text.getvalue().encode()
    stream = io.BytesIO()
    if format == "parquet":
        parquet.write_table(pyarrow.table(list(map(list, zip(*rows, strict=True))), header), stream)
    elif format == "xlsx":
        book = openpyxl.Workbook()
        for row in [*title, header, *rows]:
            book.active.append([cell.replace("\r", "_x000D_") for cell in row])
        book.save(stream)
    else:
        objects = [json.dumps(dict(zip(header, row, strict=True))) for row in rows]
        text = "\n".join(objects) if format == "jsonl" else f'{{"rows": [{",".join(objects)}]}}'
        stream.write(text.encode())
    return stream.getvalue()


@settings(max_examples=200)
@given(
    table=tables(),
    title=st.sampled_from(TITLES),
    format=st.sampled_from([*DELIMITERS, "xlsx", "parquet", "json", "jsonl"]),
    output=st.sampled_from(["csv", "tsv"]),
)
def test_every_cell_or_a_named_cause(convert, tmp_path_factory, table, title, format, output):
    header, rows = table
    if format in ("json", "jsonl"):
        header = [name if name not in header[:i] else f"{name}{i}" for i, name in enumerate(header)]
    path = tmp_path_factory.getbasetemp() / f"generated.{format}"
    path.write_bytes(saved(format, title, header, rows))
    try:
        written = convert(path, output, exact=True).decode()
    except InputError as error:
        assert any(cause in str(error) for cause in CAUSES)
        return
    lines = csv.reader(io.StringIO(written, newline=""), delimiter=DELIMITERS[output])
    found = [cells[:-1] for cells in lines]
    # A header that is taken for a row is no loss. A workbook has no empty column at its end.
    expected = [header, *rows]
    found = [cells + [""] * (len(header) - len(cells)) for cells in found]
    assert found[-len(expected) :] == expected
