"""Rows for each sentence, opinion and topic."""

import os
from pathlib import Path

import dask.dataframe as dd
import pandas as pd
import polars
import pytest

from spacy_syntsent import InputError, score, topics
from spacy_syntsent.files import atomic, repeats
from spacy_syntsent.jobs import workers
from spacy_syntsent.jobs.scorer import RowScorer

pytestmark = pytest.mark.usefixtures("cached_loading")

TEXTS = [
    "The room was dirty. The staff were very friendly.",
    "",
    "El desayuno era horrible y la cama era muy cómoda.",
    "We came on Monday.",
    "The breakfast was great, but the wifi was awful.",
]
FRAME = pd.DataFrame({"id": range(len(TEXTS)), "text": TEXTS})
UNITS = "sentence", "opinion", "topic"
READERS = {
    "csv": pd.read_csv,
    "tsv": lambda path: pd.read_csv(path, sep="\t"),
    "jsonl": lambda path: pd.read_json(path, lines=True),
    "json": pd.read_json,
    "xlsx": pd.read_excel,
    "parquet": lambda path: pd.read_parquet(path).astype({"id": int}),
}


def cells(frame):
    frame = frame.round({"polarity": 6}).astype(object)
    return frame.where(frame.notna(), None).to_dict("records")


def interrupt(*args):
    raise KeyboardInterrupt


@pytest.fixture
def source(tmp_path):
    FRAME.to_csv(tmp_path / "in.csv", index=False)
    return tmp_path / "in.csv"


def test_sentences_are_the_pipelines(en):
    rows = score(TEXTS[:1], per="sentence")
    assert list(rows) == ["column", "quote", "polarity", "polarity_label"]
    assert rows.values.tolist() == [
        ["text", sent.text, pytest.approx(sent._.polarity, abs=1e-6), sent._.polarity_label]
        for sent in en(TEXTS[0]).sents
    ]


def test_opinions_and_their_terms():
    rows = score(TEXTS[:1], per="opinion", explain=True)
    assert rows[["target", "expression", "topic", "polarity_label"]].values.tolist() == [
        ["room", "dirty", "room", "negative"],
        ["staff", "very friendly", "staff", "positive"],
    ]
    assert [TEXTS[0][t["start"] : t["end"]] for (t,) in rows.terms] == ["dirty", "friendly"]


@pytest.mark.parametrize("per", UNITS)
def test_every_kind_of_frame_agrees(per):
    expected = score(FRAME, per=per)
    assert {0, 2, 4} <= set(expected.id) and expected.index.tolist() == expected.id.tolist()
    assert cells(score(TEXTS, per=per)) == cells(expected.iloc[:, 2:])
    assert cells(score(polars.from_pandas(FRAME), per=per).to_pandas()) == cells(expected)
    assert cells(score(dd.from_pandas(FRAME, 2), per=per).compute()) == cells(expected)
    for index in (pd.Index(list("aabba")), pd.MultiIndex.from_arrays([list("aabba"), [1] * 5])):
        found = score(FRAME.set_axis(index), per=per)
        assert cells(found) == cells(expected) and found.index.equals(index[expected.id])
    numbered = score(FRAME.set_axis([0, 1], axis=1), per=per, text_column=1)
    assert numbered.quote.tolist() == expected.quote.tolist()
    assert list(score(FRAME.iloc[:0], per=per)) == list(expected)


@pytest.mark.parametrize(("format", "per"), list(zip(READERS, UNITS * 2, strict=True)))
def test_every_format_agrees(syntsent, source, format, per):
    syntsent("score", source, "--per", per, "-o", f"out.{format}")
    assert cells(READERS[format](f"out.{format}")) == cells(score(FRAME, per=per))


def test_a_pipe_a_folder_and_two_workers_agree(syntsent, source, tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "CHUNK_ROWS", 3)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).with_name("without_torch")), os.pathsep)
    options = "--per", "topic", "--explain", "--lang", "en", "--lean", "text=negative"
    expected = syntsent("score", source, *options).out
    assert "cleanliness" in expected
    assert syntsent("score", *options, stdin=source.read_bytes()).out == expected
    assert syntsent("score", source, *options, "--workers", 2).out == expected
    (tmp_path / "in").mkdir()
    source.rename("in/a.csv")
    syntsent("score", "in", *options, "-o", "out")
    assert (tmp_path / "out/a.csv").read_bytes().decode() == expected


def test_resuming_gives_the_same_bytes_unless_the_topics_change(
    syntsent, source, write_csv, tmp_path, monkeypatch
):
    command = "score", source, "--per", "topic", "--explain", "--topics", "t.csv"
    write_csv("t.csv", [["topic", "term"], ["first", "room"]])
    expected = syntsent(*command).out
    for name in ("same.csv", "changed.csv"):
        with monkeypatch.context() as patch:
            patch.setattr(atomic, "publish", interrupt)
            assert syntsent(*command, "-o", name).error
    with monkeypatch.context() as patch:
        patch.setattr(RowScorer, "__call__", None)  # all is in the journal
        syntsent(*command, "-o", "same.csv")
    assert (tmp_path / "same.csv").read_bytes().decode() == expected
    write_csv("t.csv", [["topic", "term"], ["other", "room"]])
    syntsent(*command, "-o", "changed.csv")
    assert pd.read_csv("changed.csv").topic.tolist() == ["other"]


def test_the_users_columns_are_kept(syntsent, write_csv):
    own = dict.fromkeys(["Topic", "quote", "column", "polarity", "Cons_stars"], "mine")
    own |= {"Pros": "The staff were great.", "Cons": "The room was dirty."}
    source = write_csv("in.csv", [own, own.values()])
    for per, ours in (("text", "syntsent_Cons_stars"), ("topic", "syntsent_topic")):
        result = syntsent(
            "score", source, "--per", per, *(f"--text-column={n}s" for n in ("Pro", "Con"))
        )
        frame = score(pd.DataFrame([own]), per=per, text_column=["Pros", "Cons"])
        for row in (result.rows()[0], frame.iloc[0]):
            assert {name: row[name] for name in own} == own and row[ours]


@pytest.mark.parametrize("format", ["csv", "jsonl", "parquet"])
def test_a_long_text_is_written_whole_only_once(syntsent, tmp_path, monkeypatch, format):
    monkeypatch.setattr(repeats, "LONGEST_REPEATED", 150)
    long = " ".join(["The room was dirty."] * 10)
    frame, name = pd.DataFrame({"id": [1, 2], "text": [long, TEXTS[0]]}), f"in.{format}"
    if format == "jsonl":
        frame.to_json(name, orient="records", lines=True)
    else:
        getattr(frame, f"to_{format}")(name, index=False)
    result = syntsent("score", name, "--per", "sentence", "-o", f"out.{format}")
    rows = READERS[format](f"out.{format}")
    assert rows.text.tolist() == [long, *[f"{long[:100]}…"] * 9, TEXTS[0], TEXTS[0]]
    assert rows.id.tolist() == [1] * 10 + [2] * 2 and "whole only in its first row" in result.err


def test_a_frame_shares_a_long_text_and_quotes_only_a_part():
    text = "the room was dirty and " * 450
    rows = score(pd.DataFrame({"text": [text]}), per="opinion", topics={"room": "room"}, lang="en")
    assert len(rows) > 100 and len(set(map(id, rows.text.to_numpy()))) == 1
    assert rows.text.iloc[-1] == text and rows.quote.str.len().max() < 1000


def test_the_summary_of_every_kind_of_frame_counts_those_rows():
    days = pd.to_datetime(["2024-01-31", None, "2024-02-01", None, "2024-02-02"])
    frame = FRAME.assign(shop=[10, 2, None, 2, 2], day=days)
    rows = score(frame, per="topic")
    rows["shop"] = rows.shop.map({10: "10", 2: "2"}).fillna("(empty)")
    keys = [rows.shop, rows.day.dt.strftime("%Y-%m"), rows.topic]
    for table in (frame, polars.from_pandas(frame), dd.from_pandas(frame, 2)):
        found = topics(table, group_by="shop", date_column="day")
        found = found.set_index(["shop", "period", "topic"])
        assert found.mentions.to_dict() == rows.groupby(keys).size().to_dict()
    assert topics([]).empty


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"per": "word"}, "unknown unit"),
        ({"topics": {"a": "b"}}, "per opinion or topic"),
        ({"lean": "negative"}, "must name a column"),
        ({"lean": {"id": "negative"}}, "only a text column"),
        ({"lean": {"text": "bad"}}, "negative or positive"),
    ],
)
def test_options_that_make_no_sense(options, message):
    with pytest.raises(InputError, match=message):
        score(FRAME, **options)
