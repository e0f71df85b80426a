import io
import json
import subprocess
import sys
import unicodedata

import conllu
import pandas as pd
import pytest

from spacy_syntsent import cli
from spacy_syntsent.files.cleaning import MAX_CHARACTERS


def test_score_keeps_every_row_and_column(syntsent, reviews, en):
    rows = syntsent("score", reviews).rows()
    assert list(rows[0]) == [
        "id",
        "date",
        "hotel",
        "rating",
        "text",
        "polarity",
        "polarity_label",
        "stars",
        "lang",
    ]
    assert [row["id"] for row in rows] == [f"{n:03}" for n in range(1, 21)]
    assert float(rows[0]["polarity"]) == pytest.approx(en(rows[0]["text"])._.polarity, abs=1e-6)
    assert list(rows[10].values())[-5:] == [""] * 5
    assert [(row["lang"], row["polarity_label"]) for row in rows[12:14]] == [
        ("es", "positive"),
        ("es", "negative"),
    ]


@pytest.mark.parametrize(
    ("stdin", "start"),
    [
        (b"I love it, really\n", "text\tpolarity\tpolarity_label\tstars\nI love it, really\t0."),
        (b"id,text\n1,I love it\n", "id,text,polarity,polarity_label,stars\r\n1,I love it,0."),
        (b'{"text": "I love it"}\n', '{"text": "I love it", "polarity": 0.'),
    ],
)
def test_standard_input_comes_back_in_its_format(syntsent, stdin, start):
    assert syntsent("score", "-", "--lang", "en", stdin=stdin).out.startswith(start)


def test_the_users_own_stars_are_kept(syntsent, write_csv):
    result = syntsent("score", write_csv("in.csv", [["text", "stars"], ["It is awful.", "5"]]))
    assert (result.rows()[0]["stars"], result.rows()[0]["syntsent_stars"]) == ("5", "1")
    assert "syntsent_stars" in result.err


def test_markup_does_not_change_a_score(syntsent, write_csv):
    texts = [
        "It isn't good. Fish & chips <3",
        "It isn&#39;t <b>good</b>.<br /><br />Fish &amp; chips &lt;3",
    ]
    first, second = syntsent("score", write_csv("in.csv", [["text"], *zip(texts)])).rows()
    assert (second["text"], second["polarity"]) == (texts[1], first["polarity"])


def test_rows_that_cannot_be_scored_are_reported_and_the_job_goes_on(syntsent, write_csv):
    texts = [
        "x" * (MAX_CHARACTERS + 1),
        "#NAME?",
        "Das Zimmer war sehr schmutzig und das Personal unfreundlich.",
        "The room was lovely and we liked it.",
        "ok",
    ]
    result = syntsent("score", write_csv("in.csv", [["text"], *zip(texts)]))
    rows = pd.read_csv(io.StringIO(result.out), keep_default_na=False)
    assert list(zip(rows.lang, rows.polarity != "", strict=True)) == [
        ("", False),
        ("", False),
        ("de", False),
        ("en", True),
        ("en", True),
    ]
    assert all(f"row {number} has no score" in result.err for number in (2, 3, 4))


def test_a_lexicon_goes_before_the_default(syntsent, write_csv):
    texts, words = (
        write_csv("in.csv", [["text"], ["It is oaky."], ["It is awful."]]),
        write_csv("w.csv", [["term", "value"], ["oaky", 0.8]]),
    )
    for flags, last in (([], "negative"), (["--only-lexicons"], "neutral")):
        rows = syntsent("score", texts, "--lang", "en", "--lexicon", words, *flags).rows()
        assert [row["polarity_label"] for row in rows] == ["positive", last]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.csv"], "missing.csv does not exist"),
        (["in.csv", "--text-column", "body"], "no column 'body': it has id, text"),
        (["in.csv", "--lang", "fr"], "unsupported language 'fr'"),
        (["in.csv", "--lexicon", "none.tsv"], "'none.tsv' is neither a file"),
        (["in.csv", "--model", "nowhere"], "nowhere is neither"),
        (["in.csv", "--preset", "best"], "unknown preset 'best'"),
        (["in.csv", "-o", "./in.csv"], "would replace the input"),
        (["in.csv", "-o", "out.doc"], "must be a file that ends in"),
        (["in.csv", "-o", "out.xlsx.gz"], "compressed already: write out.xlsx"),
        (["in.csv", "--encoding", "klingon"], "unknown encoding 'klingon'"),
        (["in.csv", "--header-row", "9"], "no header on line 9"),
        (["in.csv", "--text-column", "text", "--text-column=Text"], "the column 'text' twice"),
        (["in.csv", "-o", "a.csv", "--output", "b.csv"], "--output is given 2 times"),
        (["in.csv", "-o", "no/out.csv"], "the folder no does not exist"),
    ],
)
def test_errors_are_one_line_and_leave_nothing(syntsent, write_csv, tmp_path, arguments, message):
    source = write_csv("in.csv", [["id", "text"], ["1", "Good."]])
    result = syntsent("score", *arguments)
    assert message in result.error and "\n" not in result.error
    assert (result.out, list(tmp_path.iterdir())) == ("", [source])


def test_explain(syntsent, tmp_path):
    text = "The [bold]room[/bold] was not clean."
    assert "negation “not”" in syntsent("explain", text, "--html", "out.html").out
    assert "<svg" in (tmp_path / "out.html").read_text("utf-8")
    result = json.loads(syntsent("explain", "The room was not clean.", "--json").out)
    assert [step["rule"] for step in result["terms"][0]["steps"]] == ["negation"]
    assert result["opinions"][0]["target"] == "room"
    scored = json.loads(
        syntsent("score", "--explain", stdin=b'{"text": "The room was not clean."}').out
    )
    assert scored == result


def test_parse_splits_multiword_tokens(syntsent):
    text = "Vamos al mercado para comprarlo.\n\nGracias.\n"
    first, second = conllu.parse(syntsent("parse", "-", "--lang", "es", stdin=text.encode()).out)
    words = [token for token in first if isinstance(token["id"], int)]
    assert [word["form"] for word in words] == [
        "Vamos",
        "a",
        "el",
        "mercado",
        "para",
        "comprar",
        "lo",
        ".",
    ]
    assert [word["head"] for word in words] == [0, 4, 4, 1, 6, 1, 6, 1]
    assert (first.metadata["text"], second.metadata["sent_id"]) == (
        "Vamos al mercado para comprarlo.",
        "3-1",
    )


def test_evaluate_counts_every_row(syntsent, write_csv):
    rows = [
        ["text", "gold"],
        ["I love it.", "POS"],
        ["I hate it.", "pos"],
        ["I hate it.", "Negative"],
        ["", "neutral"],
        ["Fine.", ""],
    ]
    source = write_csv("in.csv", rows)
    result = json.loads(syntsent("evaluate", source, "--label-column", "gold", "--json").out)
    assert result["confusion"] == [[1, 0, 0, 0], [0, 0, 0, 1], [1, 0, 1, 0]]
    assert (result["rows"], result["unrated"], result["accuracy"]["value"]) == (4, 1, 0.5)
    assert "recall, neutral" in syntsent("evaluate", source, "--label-column", "gold").out


def test_the_summary(syntsent, write_csv):
    rows = [["Our export"], ["id", "body"], [1, "@shop I love it"], ["", ""], [2, ""], [3, "Fatal"]]
    source = write_csv("in.csv", [*rows, [4, "Muy rico todo"], [5, "It was too far from us"]])
    assert syntsent("score", source.name, "-o", "out.csv").err.splitlines() == [
        "syntsent: read 5 rows of in.csv (header on line 2), and wrote 5 to out.csv",
        "  text column: body; languages: en 3, es 1",
        "  row 5 has no score: the text is empty",
        "  skipped the title on line 1",
        "  skipped 1 empty row",
        "  1 cell got a leading apostrophe, so that no spreadsheet runs it; --exact leaves it out",
    ]
    exact = syntsent("score", source, "--exact")
    assert exact.rows()[0]["body"] == "@shop I love it" and "apostrophe" not in exact.err


@pytest.mark.parametrize(
    ("arguments", "outcome"),
    [
        (["parse"], "parsed 2"),
        (["evaluate", "--label-column", "rating"], "without the stray 99 (1 row)"),
        (["report", "-o", "r.html", "--date-column", "day", "--year-first"], "from 2024-03-15 to"),
    ],
)
def test_other_commands_end_with_the_summary(syntsent, write_csv, arguments, outcome):
    rows = [["24-03-15", 5, "We loved it"], ["24-03-16", 99, "We hated it"], ["", 1, ""]]
    result = syntsent(*arguments, write_csv("in.csv", [["day", "rating", "text"], *rows]))
    assert "read 3 rows" in result.err and "row 4 has no" in result.err and outcome in result.err


def test_a_page_is_not_written_under_another_kind_of_name(syntsent, reviews, tmp_path):
    assert "end its name in .html" in syntsent("report", reviews, "-o", "out.xlsx").error
    assert "end its name in .html or .svg" in syntsent("explain", "Good", "--html", "a.png").error
    assert not list(tmp_path.iterdir())


def test_each_file_of_a_folder_has_its_own_language(syntsent, write_csv, tmp_path):
    (tmp_path / "in" / "_log").mkdir(parents=True)
    write_csv("in/a.csv", [["text"], ["The soup was very good"], ["Horrible"]])
    write_csv("in/_b.csv", [["text"], *[[""]] * 400, ["La sopa estaba muy rica"], ["Horrible"]])
    write_csv("in/_log/c.csv", [["text"]])
    write_csv("in/notes.pdf", [])
    result = syntsent("score", "in", "-o", "out")
    for name, lang in (("a.csv", "en"), ("_b.csv", "es")):
        text = (tmp_path / "out" / name).read_bytes().decode()
        assert text == syntsent("score", f"in/{name}").out and text.endswith(f",{lang}\r\n")
    assert "scored 2 files" in result.err and "c.csv, notes.pdf" in result.err


def test_offsets_index_the_text_as_it_was_written(syntsent):
    text = "  <p>Fish &amp; chips werenâ€™t <b>tasty</b>, the cafÃ© was awful</p>"
    row = json.loads(syntsent("score", "--explain", stdin=json.dumps({"text": text}).encode()).out)
    assert (row["text"], row["polarity_label"]) == (text, "negative")
    assert [text[term["start"] : term["end"]] for term in row["terms"]] == ["tasty", "awful"]
    assert json.loads(syntsent("explain", text, "--json").out) == row


def test_conllu_is_composed(syntsent):
    text = unicodedata.normalize("NFD", "El café está frío.")
    assert "\tcafé\t" in syntsent("parse", "--lang", "es", stdin=text.encode()).out


def test_a_console_that_is_not_unicode_keeps_the_minus(cached_loading, monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True)
    monkeypatch.setattr(sys, "stdout", console)
    monkeypatch.setattr(sys, "argv", ["syntsent", "explain", "It was not very good."])
    with pytest.raises(SystemExit):
        cli.main()
    assert b"Polarity -0." in console.buffer.getvalue() and b"?" not in console.buffer.getvalue()


def test_help_imports_nothing_heavy():
    code = "import sys, spacy_syntsent.cli; print({'spacy', 'numpy', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
