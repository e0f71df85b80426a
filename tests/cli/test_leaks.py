"""What must not reach a terminal or a page."""

import base64
import re
import sys
import zlib

import pytest

CODES = "\x1b]0;title\x07\x1b[2J\x9b31m\x08"
NAME, SOURCE = f"note{CODES}", f"in{CODES}.csv"
ROWS = [[NAME, "shop", "rating"], *[[f"The room{CODES} was dirty.\rOK", CODES, n] for n in (1, 5)]]


@pytest.mark.parametrize(
    "arguments",
    [
        ["score", SOURCE],
        ["score", SOURCE, "--explain"],
        ["score", SOURCE, "--per", "opinion", "-o", f"{CODES}.csv"],
        ["score", SOURCE, "--lexicon", f"words{CODES}.csv"],
        ["score", SOURCE, "--sheet", CODES, f"--no{CODES}"],
        ["score", f"missing{CODES}.csv"],
        ["topics", SOURCE, "--group-by", "shop"],
        ["topics", SOURCE, "--date-column", "shop"],
        ["report", SOURCE, "-o", "r.html", "--id-column", "none"],
        ["evaluate", SOURCE, "--label-column", "rating"],
        ["parse", SOURCE],
    ],
)
def test_no_control_character_reaches_a_terminal(syntsent, write_csv, monkeypatch, arguments):
    write_csv(SOURCE, ROWS)
    write_csv(f"words{CODES}.csv", [["term", "value"], ["oaky", 0.5]])
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr("rich.console.Console._detect_color_system", lambda _: None)
    result = syntsent(*arguments, "--text-column", NAME, "--header-row", 1)
    shown = f"{result.out}{result.err}{result.error}".replace("\r\n", "\n")
    assert "title" in shown and not re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f]", shown)


def test_rows_into_a_pipe_stay_as_they_are(syntsent, write_csv):
    rows = syntsent("score", write_csv("in.csv", ROWS), "--text-column", NAME).rows()
    assert rows[0][NAME] == ROWS[1][0]


@pytest.mark.parametrize("column", ["id", "email_id", "National ID"])
def test_only_id_column_puts_a_column_into_a_report(syntsent, write_csv, tmp_path, column):
    source = write_csv("in.csv", [[column, "text"], ["ann@example.org", "The room was dirty."]])
    for options in ([], ["--id-column", column]):
        syntsent("report", source, "-o", "r.html", *options)
        page = (tmp_path / "r.html").read_bytes()
        blocks = re.findall(rb">\s*(eJ[\w+/=]{20,})", page)
        page += b"".join(zlib.decompress(base64.b64decode(block)) for block in blocks)
        assert (b"ann@example.org" in page) == bool(options)
