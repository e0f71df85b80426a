import json

import dask.dataframe as dd
import pandas as pd
import polars
import pyarrow
import pytest
from spacy.language import Language

from spacy_syntsent import InputError, load, score, topics

pytestmark = pytest.mark.usefixtures("cached_loading")

TEXTS = ["The soup was lovely.", "The waiter was very rude."]
LABELS = ["positive", "negative"]


def test_series_lists_and_frames(en):
    series = pd.Series(["I love it.", None, float("nan"), pd.NA, "I hate it."], index=list("abcaa"))
    table = score(series, lang="en")
    assert table.index.equals(series.index) and list(table) == [
        "polarity",
        "polarity_label",
        "stars",
    ]
    assert table["polarity"].isna().tolist() == [False, True, True, True, False]
    assert table["polarity"].iloc[0] == pytest.approx(en("I love it.")._.polarity, abs=1e-6)
    assert score(["La habitación era muy bonita y tranquila."])["lang"].tolist() == ["es"]
    assert score([]).empty
    frame = score(pd.DataFrame({"text": ["I hate it."], "stars": [5]}), lang="en")
    assert frame[["stars", "polarity_label"]].values.tolist() == [[5, "negative"]]


def test_polars():
    frame = polars.DataFrame({"n": [1, 2, 3], "note": [*TEXTS, None]})
    scored = score(frame, explain=True)
    assert scored.select(frame.columns).equals(frame)
    assert scored["polarity_label"].to_list() == [*LABELS, None]
    assert scored["terms"][0][0]["text"] == "lovely"


@pytest.mark.parametrize(
    ("frame", "column"),
    [
        (pd.DataFrame(zip(TEXTS, [5, 1], strict=True)), None),
        (pd.DataFrame(zip(TEXTS, TEXTS[::-1], strict=True)), 0),
        (pd.DataFrame({"review": [{"text": text, "useful": True} for text in TEXTS]}), None),
        (pd.DataFrame({"a": [{"b": text} for text in TEXTS], "text": TEXTS[::-1]}), "a.b"),
        (pyarrow.array(TEXTS), None),
    ],
)
def test_where_the_texts_are(frame, column):
    assert score(frame, text_column=column)["polarity_label"].tolist() == LABELS


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ({"text": TEXTS}, "cannot score a dict"),
        (pyarrow.table({"text": TEXTS}), "cannot score a Table"),
        (polars.LazyFrame({"text": TEXTS}), "cannot score a LazyFrame"),
        ([{"text": "Good."}], "row 0: 'text' holds objects"),
        (pd.DataFrame({"pros": TEXTS, "cons": TEXTS}), "one of pros, cons with text_column"),
        (pd.DataFrame([TEXTS], columns=["text", "text"]), "more than one column"),
    ],
)
def test_what_cannot_be_scored(texts, message):
    with pytest.raises(InputError, match=message):
        score(texts)


def test_a_loaded_pipeline(es):
    assert score(["Una cena horrible."], model=es)["polarity_label"].tolist() == ["negative"]
    lazy = score(dd.from_pandas(pd.Series(["Una cena horrible."]), npartitions=1), model=es)
    assert lazy.compute(scheduler="sync")["polarity_label"].tolist() == ["negative"]
    with pytest.raises(InputError, match="used as it is"):
        score(TEXTS, model=es, lexicons=["vader"])


def test_each_partition_has_its_own_language():
    texts = [*TEXTS, "Horrible", "La sopa estaba muy rica", "Nos atendieron muy mal", "Horrible"]
    lazy = score(dd.from_pandas(pd.DataFrame({"text": texts}), npartitions=2))
    assert lazy.compute(scheduler="sync")["lang"].tolist() == ["en"] * 3 + ["es"] * 3


@pytest.mark.parametrize("function", [score, topics])
def test_texts_that_are_left_out_are_told_of(function):
    german = "Das Zimmer war sehr schmutzig und das Personal unfreundlich."
    with pytest.warns(UserWarning, match="rows 2, 3, 4, 5, 6 and 4 more have no score") as caught:
        result = function([TEXTS[0], None, *[german] * 9])
    assert [warning.filename for warning in caught] == [__file__]
    causes = {"the text is empty": 1, "the language is not supported": 9}
    assert result.attrs["left_out"] == causes


def test_the_callers_frame_is_not_changed():
    frame = pd.DataFrame({"text": ["The room was dirty. " * 600]})
    before = frame.copy()
    score(frame, per="sentence", lang="en")
    assert frame.equals(before) and frame.attrs == {}


@pytest.mark.parametrize("per", ["text", "opinion"])
def test_explanations_go_whole_from_dask_to_parquet(tmp_path, per):
    frame = pd.DataFrame({"text": ["", "We came.", "The room was not very clean.", "I love it"]})
    lazy = score(dd.from_pandas(frame, npartitions=2), per=per, explain=True, lang="en")
    lazy.to_parquet(tmp_path, compute_kwargs={"scheduler": "sync"})
    written, expected = pd.read_parquet(tmp_path), score(frame, per=per, explain=True, lang="en")
    assert list(map(json.loads, written.terms.dropna())) == expected.terms.dropna().tolist()


def test_rules_only_switches_a_loaded_pipelines_tagger_off_for_the_job():
    nlp, seen = load("en", exclude=["polarity_tagger"]), []
    Language.component("noting_tagger", func=lambda doc: seen.append(doc.text) or doc)
    nlp.add_pipe("noting_tagger", "polarity_tagger", before="sentiment_rules")
    assert topics(TEXTS[:1], model=nlp, rules_only=True).attrs["options"]["rules_only"]
    score(TEXTS[1:], model=nlp)
    assert seen == TEXTS[1:]


def test_a_lexicon_that_is_a_dict():
    assert score(["It is oaky."], lexicons={"oaky": 0.8}, lang="en").polarity_label[0] == "positive"
    assert load(lexicons={"oaky": 0.8})("It is oaky.")._.polarity > 0
