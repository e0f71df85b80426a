import unicodedata

import pandas as pd
import polars
import pytest

from spacy_syntsent import InputError, score
from spacy_syntsent.by_topic.table import read_topics

pytestmark = pytest.mark.usefixtures("cached_loading")

TOPICS = {
    "Acme": ["Acme", "@help_desk", "#EpicFail"],
    "Smith": "John Smith",
    "McDonald's": "McDonald's",
    "Coke": "Coca-Cola",
    "Tesla": "Tesla, Inc.",
    "Núñez": "Núñez",
    "3M": "3M",
    "covid": "COVID-19",
    "IT": "IT",
    "bags": "bags; carry-on",
    "service": ["service", "customer service"],
    "support": "customer service",
    "-": "room service",
    "wifi": "Wi-Fi",
}
FOUND = {
    "ACME is awful.": "Acme",
    "Acme's prices are awful.": "Acme",
    "@help_desk is awful.": "Acme",
    "@Acme is awful.": "Acme",
    "Awful day #epicfail": "Acme",
    "#CocaCola is awful.": "Coke",
    "Coca Cola is awful.": "Coke",
    "John Smith is awful.": "Smith",
    "John is awful.": "",
    "McDonald’s is awful.": "McDonald's",
    "McDonalds is awful.": "McDonald's",
    "Tesla is awful.": "Tesla",
    "Zenith Inc. is awful.": "",
    "Nunez is awful.": "Núñez",
    "3M is awful.": "3M",
    "Covid-19 is awful.": "covid",
    "IT is awful.": "IT",
    "It is awful and I hate it.": "",
    "I HATE IT": "",
    "My bag is awful.": "bags",
    "The wifi is awful.": "wifi",
    "The customer service is awful.": "service support",
    "The room service is awful.": "",
}


@pytest.mark.parametrize(
    ("text", "blamed"),
    [
        ("The breakfeast was awful.", {"food"}),
        ("The room was awful. It was noisy.", {"room", "noise"}),
        ("We had breakfast. Very noisy.", {"noise"}),
        ("We had breakfast. Awful.", {"food"}),
        ("Mediocre food with great service, and a wonderful view.", {"food"}),
        ("Lovely room, good service, mediocre food, and far too loud.", {"food", "noise"}),
        ("The food is consistently delicious. Too loud, but a fun atmosphere.", {"noise"}),
    ],
)
def test_the_right_shipped_topics_are_blamed(text, blamed):
    rows = score(pd.Series([text]), per="topic", lang="en")
    assert set(rows.topic[rows.polarity_label == "negative"]) == blamed


def test_hearsay_is_not_about_noise():
    texts = ["We could hear the street.", "I had heard great things.", "We never heard back."]
    rows = score(pd.Series(texts), per="topic", fields="hotels", lang="en")
    assert list(rows.index[rows.topic == "noise"]) == [0]


def test_terms_are_found_as_people_write_them():
    rows = score(pd.Series(list(FOUND), list(FOUND)), per="topic", topics=TOPICS, lang="en")
    assert {text: " ".join(sorted(rows.topic[rows.index == text])) for text in FOUND} == FOUND


@pytest.mark.parametrize(
    "content",
    [
        "topic,term\nCafé,bag\nCafé,lost case\n".encode(),
        "topic, term\nCafé, bag\nCafé, lost case\n".encode(),
        "Topic;Term\r\nCafé;bag\r\n;\r\nCAFÉ ; lost  case\r\n".encode("cp1252"),
        "Our topics\n\nterm\tnote\ttopic\nbag\t\tCafé\nlost case\tnew\tCafé\n".encode("utf-16"),
        'topic,term\nCafé,"bag,lost case"\n'.encode("utf-8-sig"),
        'topic,term\nCafé,"bag\nlost\xa0case"\n'.encode(),
        ("topic,term\nCafé,bag\n" + unicodedata.normalize("NFD", "Café,lost case")).encode(),
    ],
)
def test_a_file_as_people_save_it(tmp_path, content):
    (tmp_path / "t.csv").write_bytes(content)
    found = [row[:2] for row in read_topics(tmp_path / "t.csv")]
    assert found == [("Café", "bag"), ("Café", "lost case")]


@pytest.mark.parametrize("frame", [pd.DataFrame, polars.DataFrame])
def test_a_frame_of_topics(frame):
    table = frame({"Topic": ["fee", None], "Term": ["1,000 miles", None]})
    table = table.astype("string") if frame is pd.DataFrame else table
    assert [row[:2] for row in read_topics(table)] == [("fee", "1,000 miles")]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (["", "bag", "", ""], "needs both"),
        (["bags", ";", "", ""], "needs both"),
        (["bags", "bag*", "", ""], "can never match"),
        (["bags", "lost _, bag", "", ""], "a word on each side"),
        (["bags", "bag", "thing", ""], "not a part of speech"),
        (["bags", "bag", "", "English"], "such as en or es"),
    ],
)
def test_a_row_that_could_never_match(write_csv, row, message):
    path = write_csv("t.csv", [["topic", "term", "pos", "lang"], ["food", "soup", "", "EN"], row])
    with pytest.raises(InputError, match=f"row 3: .*{message}"):
        read_topics(path)


@pytest.mark.parametrize("topics", [["bag"], {"bags": None}, {}])
def test_what_is_no_table_of_topics(topics):
    with pytest.raises(InputError):
        read_topics(topics)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("A wonderful, lovely flat. There is a noisy fridge.", "negative"),
        ("A wonderful, lovely flat. There is noise.", "neutral"),
        ("An awful, filthy flat. There is noise.", "negative"),
    ],
)
def test_a_faint_remark_against_its_text_is_no_complaint(text, label):
    rows = score([text], per="topic", topics={"own": ["noisy", "noise"]}, rules_only=True)
    assert rows.polarity_label.tolist() == [label]


def test_a_name_keeps_its_markup():
    assert read_topics({"<b>R&amp;D": "lab"})[0].topic == "<b>R&amp;D"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It is better than other hotels.", {"overall": "positive"}),
        ("The bed was nicer than most beds.", {"bed": "positive"}),
        ("The staff were better than the food.", {"staff": "positive", "food": "negative"}),
    ],
)
def test_the_other_side_of_a_comparison_counts_only_under_its_own_topic(text, expected):
    rows = score([text], per="topic", lang="en")
    assert dict(zip(rows.topic, rows.polarity_label, strict=True)) == expected
