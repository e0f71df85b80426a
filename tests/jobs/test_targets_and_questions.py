"""A column of names to score toward, and a column of the questions that the rows answer."""

import json

import dask.dataframe as dd
import pandas as pd
import pytest

from spacy_syntsent import InputError, score

# A text, a name, the label toward it, and the words that are taken for it.
NAMES = [
    ("Smith spoke. He is a liar.", "John Smith", "negative", "Smith | He"),
    ("smith is a liar and jones is great", "JONES", "positive", "jones"),
    ("Smith spoke. Jones replied. He is a liar.", "Smith", "neutral", "Smith"),
    ("Patel saw me. The nurse came. She was rude.", "Dr. Patel", "neutral", "Patel"),
    ("We met Maria and Tom. She was lovely, and he was rude.", "Maria", "positive", "Maria | She"),
    ("Bill Lee is a crook, but Ms. Lee is wonderful.", "Nora Lee", "positive", "Lee"),
    ("Conan J. O’Brien is brilliant.", "Conan O'Brien", "positive", "Conan J. O’Brien"),
    ("I ate an awful apple. Apple makes great phones.", "Apple", "positive", "Apple"),
    ("The battery life is awful but life is good.", "battery life", "negative", "battery life"),
    ("Gómez habló. Es un mentiroso.", "Pedro Gomez", "negative", "Gómez | Es un mentiroso"),
    ("Vimos a la doctora Ruiz. Ella fue muy amable.", "Ana Ruiz", "positive", "Ruiz | Ella"),
]
ABSENT = [
    ("Smithson is awful.", "Smith"),
    ("Bill Clinton is a crook.", "Hillary Clinton"),
    ("America is great.", "Bank of America"),
    ("It is great.", "(.*"),
    ("It is great.", ""),
]
BETTER, LIKED = "What could we do better?", "What did you like?"
SURVEY = [["Q", "comment", "code"], [BETTER, "Parking", "neg"], [LIKED, "Parking", "pos"]]


def test_a_row_gets_what_its_text_says_of_its_name(cached_loading):
    frame = pd.DataFrame([row[:2] for row in NAMES], columns=["text", "name"])
    scored = score(frame, target_column="name", explain=True)
    assert [*zip(scored.polarity_label, scored.mentions, strict=True)] == [r[2:] for r in NAMES]
    assert [opinion["expression"] for opinion in scored.opinions[1]] == ["great"]


def test_a_row_that_lacks_its_name_is_counted_and_wrong(syntsent, write_csv):
    rows = [[text, name, label] for text, name, label, _ in NAMES]
    source = write_csv("in.csv", [["text", "who", "y"], *rows, *([*row, "pos"] for row in ABSENT)])
    result = syntsent("score", source, "--target-column", "who")
    assert [row["polarity"] for row in result.rows()[len(NAMES) :]] == [""] * len(ABSENT)
    assert "rows 13, 14, 15, 16 have no score: the name is not in the text" in result.err
    assert "row 17 has no score: the name is empty" in result.err
    result = syntsent("evaluate", source, "--target-column", "who", "--label-column", "y", "--json")
    assert json.loads(result.out)["accuracy"]["value"] == len(NAMES) / (len(NAMES) + len(ABSENT))
    error = syntsent("score", source, "--target-column", "who", "--per", "topic").error
    assert "a row per text" in error


def test_a_question_leans_as_a_column_does(syntsent, write_csv):
    source = write_csv("in.csv", SURVEY)
    options = "--question-column", "q", "--lean", "what could we do better=negative"
    rows = syntsent("score", source, *options).rows()
    assert [row["polarity_label"] for row in rows] == ["negative", "neutral"]
    result = syntsent("evaluate", source, *options, "--label-column", "code", "--json")
    questions = json.loads(result.out)["questions"]
    assert [questions[question]["accuracy"]["value"] for question in (BETTER, LIKED)] == [1, 0]
    error = syntsent("score", source, *options[:3], "Why?=negative").error
    assert f"no row has the question 'Why?': there are {BETTER}, {LIKED}" in error


def test_a_partition_need_not_have_every_question(cached_loading):
    frame = dd.from_pandas(pd.DataFrame(SURVEY[1:], columns=SURVEY[0]), npartitions=2)
    options = {"question_column": "Q", "lang": "en"}
    scored = score(frame, lean={BETTER: "negative", LIKED: "positive"}, **options)
    assert scored.compute().polarity_label.tolist() == ["negative", "positive"]
    with pytest.raises(InputError, match="no row has the question"):
        score(frame, lean={"Why?": "negative"}, **options)
