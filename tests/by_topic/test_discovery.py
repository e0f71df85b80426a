import random

import pytest

from spacy_syntsent import InputError, score, topics
from spacy_syntsent.by_topic import discovery


def test_a_thing_that_is_often_judged_is_named_as_the_file_writes_it(cached_loading):
    texts = [f"The gizmos were {word}." for word in ("awful", "terrible", "useless", "great")]
    found = topics([*texts, "The gizmo was bad.", "The sprocket was awful."], lang="en")
    assert found.set_index("topic").loc["gizmos", ["positive", "negative"]].tolist() == [1, 4]
    assert not {"gizmo", "sprocket"} & set(found.topic)


def test_the_sample_does_not_depend_on_the_order(monkeypatch):
    monkeypatch.setattr(discovery, "SAMPLE_TEXTS", 10)
    texts = [(f"text {n % 150}", 0) for n in range(400)]
    sample = discovery.sample_of(texts)
    assert len(set(sample)) == 10
    assert discovery.sample_of(random.Random(0).sample(texts, len(texts))) == sample


def topics_of(texts, **options):
    rows = score(texts, per="topic", **options)
    return [set(rows.topic[rows.index == i]) for i in range(len(texts))]


@pytest.mark.parametrize(
    ("others", "topic"),
    [("The hotel was near the station.", "cleanliness"), ("I opened the app.", "reliability")],
)
def test_a_files_field_chooses_the_sense(cached_loading, others, topic):
    assert topics_of(["It is full of bugs.", *[others] * 5], lang="en")[0] == {topic}


def test_topics_of_other_fields_are_left_out_unless_asked_for(cached_loading):
    texts = ["The puzzle was awful.", *(f"Our hotel room was number {n}." for n in range(60))]
    assert topics_of(texts, lang="en")[0] == set()
    assert topics_of(texts, lang="en", fields="games")[0] == {"gameplay"}
    assert "topics for the fields: hotels" in topics(texts, lang="en").attrs["notes"]
    with pytest.raises(InputError, match="choose from hotels"):
        topics(texts, fields=["castles"])


def test_the_products_name_is_the_whole_even_where_it_is_a_word(cached_loading):
    named = ["Signal is wonderful.", "We moved to Signal.", "Signal is slow on my tablet."]
    assert all("overall" in found and "connection" not in found for found in topics_of(named))
    plain = ["The signal is awful.", "We had no signal.", "Signal is weak in the tunnel."]
    assert all("connection" in found for found in topics_of(plain))


def test_a_rival_is_not_the_product(cached_loading):
    texts = [*["It is much better than Chirp."] * 5, *["Chirp is full of bugs."] * 3]
    tables = topics(texts, table=["topics", "problems"], lang="en")
    assert tables["topics"].negative.sum() == 0 and tables["problems"].empty


def test_one_subject_is_one_topic_and_a_person_is_none(cached_loading):
    english = ["The levy was awful.", "The platform was awful.", "We found Maria awful."] * 4
    assert not {"platform", "maria", "Maria"} & set(topics(english, lang="en").topic)
    spanish = ["La tele era horrible.", "El televisor era horrible."] * 3
    assert topics(spanish, lang="es").negative.tolist() == [6]
