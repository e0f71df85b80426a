import dask.dataframe as dd
import pandas as pd
import polars
import pyarrow
import pytest

from spacy_syntsent import InputError, score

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
        ([{"text": "Good."}], "row 0 holds objects"),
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
