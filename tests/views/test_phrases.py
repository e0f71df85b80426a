"""The tables of the pages' words."""

import re

import pytest

from spacy_syntsent import InputError
from spacy_syntsent.by_topic.table import NO_TOPIC, shipped_topics
from spacy_syntsent.sentiment.presets import ALL_RULES
from spacy_syntsent.sentiment.rules.lean import LEAN
from spacy_syntsent.views.phrases import LANGUAGES, Phrases, read_table


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_rule_has_a_gloss(lang):
    """Add a new rule's to views/tables/rules.tsv."""
    names = {LEAN, *(rule.name for rule in ALL_RULES)}
    assert {name for name in names if not Phrases(lang).rule(name).meaning} == set()
    assert Phrases(lang).rule("my_rule") == ("my rule", "")


def test_every_shipped_topic_has_a_spanish_name_of_its_own():
    topics = {row.topic for lang in LANGUAGES for row in shipped_topics(lang)} - {NO_TOPIC}
    assert topics - read_table("topics").keys() == set()
    assert len(set(map(Phrases("es").topic, topics))) == len(topics)


def test_a_phrase_has_the_same_blanks_in_every_language():
    for key, row in read_table("phrases").items():
        blanks = [set(re.findall(r"{\w+}", row[lang])) for lang in LANGUAGES]
        assert all(row[lang] for lang in LANGUAGES) and blanks[0] == blanks[1], key


def test_numbers_and_periods():
    names = "2024", "2024-Q3", "2024-08", "2025-W01", "2024-08-05"
    en, es = Phrases("en"), Phrases("es")
    assert " / ".join(map(en.period, names)) == (
        "2024 / Q3 2024 / Aug 2024 / Week of 30 Dec 2024 / 5 Aug 2024"
    )
    assert [es("texts", n=1), es("texts", n=12345)] == ["1 texto", "12.345 textos"]
    assert [es.signed(-0.5), en.signed(-0.001), en.percent(0.004)] == ["−0,50", "0.00", "0.4%"]


def test_a_language_with_no_table():
    assert Phrases.choose(None, "it").lang == "en"
    with pytest.raises(InputError, match="en or es"):
        Phrases.choose("it", "en")
