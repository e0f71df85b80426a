import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_syntsent import InputError
from spacy_syntsent.files.cleaning import clean, origins

WHOLE, CUT = "It isn’t bad\n".encode(), "The café".encode()[:-1] + b"\n"
FILLER = b"Some plain words, and then some more of them\n" * 7000  # longer than the head


@pytest.mark.parametrize(
    ("lines", "bad"),
    [
        ([WHOLE, CUT], 3),
        ([CUT, WHOLE], 2),
        ([WHOLE[:-1] + CUT], 2),
        ([WHOLE, FILLER, CUT], 7003),
        ([CUT, FILLER, WHOLE], 2),
        ([FILLER, WHOLE, "Olé\n".encode("cp1252")], 7003),
    ],
)
def test_a_bad_byte_garbles_no_row(cells, tmp_path, lines, bad):
    (tmp_path / "in.csv").write_bytes(b"".join([b"text\n", *lines]))
    with pytest.raises(InputError, match=f"line {bad}: not UTF-8"):
        cells(tmp_path / "in.csv")


@pytest.mark.parametrize(
    ("text", "encoding", "given"),
    [
        ("text\rUna niña\r", "mac-roman", None),
        ("text\nUna niña\n", "mac-roman", "mac-roman"),
        ("text\nUna niña\n", "utf-16-le", "utf-16-le"),
        ("text\nUna niña\n", "utf-8-sig", "utf8"),
        ("text\nSÍ… “AQUÍ”\n", "cp1252", None),
        ("text\nUna niÃ±a\n", "utf-8", None),
        ("text\nUna niÃ±a o una niña\n", "cp1252", "cp1252"),
    ],
)
def test_cells_are_as_they_were_saved(cells, tmp_path, text, encoding, given):
    (tmp_path / "in.csv").write_bytes(text.encode(encoding))
    assert cells(tmp_path / "in.csv", encoding=given) == [[text[5:-1]]]


@pytest.mark.parametrize("text", ["I can’t", "Una niña pésima", "“Top” 😀😀", "voilà, très bon"])
@pytest.mark.parametrize("encoding", ["latin-1", "sloppy-windows-1252"])
def test_mojibake_is_scored_as_repaired(text, encoding):
    assert clean(text.encode().decode(encoding)) == clean(text) == text


PIECES = [
    "ok",
    " ",
    "\n",
    "&amp;",
    "&lt;b&gt;",
    "<br>",
    "<i>",
    "Ã©",
    "é",
    "\x00",
    "\xa0",
    "_x000D_",
]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_each_cleaned_character_has_its_origin(raw):
    cleaned, spans = clean(raw), origins(raw)
    assert spans == sorted(spans)
    for char, (start, end) in zip(cleaned, spans, strict=True):
        assert char not in "ok" or raw[start:end] == char
