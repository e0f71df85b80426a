import re
import sys
from collections import Counter

import openpyxl
import pandas as pd
import pytest

from spacy_syntsent.by_topic.table import read_topics
from spacy_syntsent.jobs.topic_summary import DOUBTFUL

LABELS = "positive", "neutral", "negative"
SURVEY = [
    ["site", "day", "rating", "pros", "cons"],
    ["Nörth", "2024-01-05", 2, "The staff were friendly.", "The room was dirty. Parking"],
    ["no\u0308rth ", "2024-02-05", 1, "Nothing", "The room was tiny and the staff were rude."],
    ["", "", "", "", ""],
    ["South", "2024-02-06", 5, "La comida era muy buena.", "El precio es muy alto"],
    ["", "", "", "We ate breakfast in the room.", ""],
]
COLUMNS = "--text-column", "pros", "--text-column", "cons", "--lean", "cons=negative"
SPLITS = "--group-by", "site", "--date-column", "day"


def counts(summary, keys):
    """By the values of these columns, and the label."""
    assert summary.mentions.tolist() == summary[list(LABELS)].sum(axis=1).tolist()
    rows = summary.to_dict("records")
    return +Counter({(*map(row.get, keys), label): row[label] for row in rows for label in LABELS})


def test_every_count_equals_its_rows(syntsent, write_csv):
    source = write_csv("in.csv", SURVEY)
    rows = pd.DataFrame(syntsent("score", source, *COLUMNS, "--per", "topic").rows())
    rows["site"] = rows.site.replace({"no\u0308rth ": "Nörth", "": "(empty)"})
    rows["period"] = rows.day.str[:7].replace("", "(no date)")
    for name in ("s.xlsx", "s.csv"):
        syntsent("topics", source, *COLUMNS, *SPLITS, "-o", name)
    sheets = pd.read_excel("s.xlsx", sheet_name=None)
    assert list(sheets)[:4] == ["topics", "problems", "changes", "by site"]
    assert list(sheets)[4:] == ["by period", "by column", "mentions", "about"]

    def expected(table, keys):
        return Counter(map(tuple, table[[*keys, "polarity_label"]].values))

    for split in (None, "site", "period", "column"):
        keys = [split, "topic"] if split else ["topic"]
        sheet = sheets[f"by {split}" if split else "topics"]
        file = pd.read_csv(f"s.by-{split}.csv" if split else "s.csv")
        assert counts(sheet, keys) == counts(file, keys) == expected(rows, keys)
        assert expected(sheets["mentions"], keys) == expected(rows, keys)
    piped = syntsent("topics", *COLUMNS, *SPLITS, stdin=source.read_bytes()).rows()
    piped = pd.DataFrame(piped).astype(dict.fromkeys(["mentions", *LABELS], int))
    keys = ["site", "period", "topic"]
    assert counts(piped, keys) == expected(rows, keys)
    assert set(sheets["mentions"].row) == {2, 3, 5, 6}
    room = sheets["topics"].set_index("topic").loc["room"]
    assert (room.negative, room.complaint_rating) == (
        2,
        1.5,
    ) and "room was dirty (1)" in room.complaints


@pytest.mark.parametrize(("name", "langs"), [("t.csv", "en es"), ("t.xlsx", "es"), ("t.tsv", "en")])
def test_saved_topics_give_the_same_summary(syntsent, write_csv, name, langs):
    english = ["The gizmos were awful.", "The benefits are good.", "It is a benefit. #food is bad"]
    texts = {"en": english, "es": ["El cachivache era horrible.", "Los baños estaban muy sucios."]}
    rows = [[text] for lang in langs.split() for text in texts[lang]]
    source = write_csv("in.csv", [["text"], *rows * 3])
    first = syntsent("topics", source, "--save-topics", name)
    found = {row["topic"] for row in first.rows()}
    assert {{"en": "gizmos", "es": "cachivache"}[lang] for lang in langs.split()} <= found
    assert syntsent("topics", source, "--topics", name).out == first.out
    assert {row.lang for row in read_topics(name)} == {"en", "es"}
    assert "may hold your edits" in syntsent("topics", source, "--save-topics", name).error


def test_formulas_stay_text_and_the_users_names_stay_theirs(syntsent, write_csv):
    names = ["topic", "period", "row", "mentions", "quote"]
    rows = [["text", "day", *names], ["=1+1 The room was dirty.", "2024-01-05", *["@a"] * 5]]
    write_csv("t.csv", [["topic", "term"], ["=SUM(A1)", "room"]])
    command = "topics", write_csv("in.csv", rows), "--topics", "t.csv", "--date-column", "day"
    command += tuple(f"--group-by={name}" for name in names)
    (row,) = syntsent(*command).rows()
    assert [row[name] for name in names] == ["'@a"] * 5
    ours = [row[f"syntsent_{name}"] for name in ("topic", "period", "mentions")]
    assert ours == ["'=SUM(A1)", "2024-01", "1"]
    syntsent(*command, "-o", "s.xlsx", "--save-topics", "saved.csv")
    book = openpyxl.load_workbook("s.xlsx")
    assert "f" not in {cell.data_type for sheet in book for row in sheet for cell in row}
    mention = dict(zip(*book["mentions"].values, strict=True))
    assert (mention["syntsent_row"], mention["syntsent_topic"]) == (2, "=SUM(A1)")
    assert syntsent("topics", "in.csv", "--topics", "saved.csv").rows()[0]["topic"] == "'=SUM(A1)"


@pytest.mark.parametrize("rows", [[], [["We came on Monday."], [""], ["We left."]]])
def test_a_file_with_no_mention(syntsent, write_csv, rows):
    source = write_csv("in.csv", [["text"], *rows])
    result = syntsent("topics", source, "-o", "s.xlsx", "--save-topics", "t.csv")
    assert "counted 0 mentions" in result.err and pd.read_excel("s.xlsx").empty
    assert "price" in set(pd.read_csv("t.csv").topic)
    assert syntsent("score", source, "--per", "topic").out.startswith("text,column,quote")


def test_a_terminal_of_80_columns(syntsent, write_csv, monkeypatch):
    rows = [["text", "stars", "complaints"], *[["The room was dirty.", 5, "mine"]] * 5]
    source = write_csv("in.csv", rows)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setattr("rich.console.Console._detect_color_system", lambda _: None)
    out = syntsent("topics", source, "--group-by", "complaints").out
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert lines[2].startswith("room was dirty room 5")
    assert any(re.match(r"cleanliness ! 5 0 5 .* room was dirty", line) for line in lines)
    assert any(line.startswith("mine cleanliness ! 5 0 5") for line in lines)
    assert f"! {DOUBTFUL}" in lines
    assert "negative [room] room: dirty" in syntsent("score", source, "--per", "opinion").out
