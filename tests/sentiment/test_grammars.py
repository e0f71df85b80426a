"""Grammars, the rules' declarations, and the `window` preset."""

from dataclasses import replace

import pytest
import spacy

import spacy_syntsent
from spacy_syntsent import InputError, bundled, explain
from spacy_syntsent.sentiment.schema import checked_grammar


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"triggers": {"negators": ["not"]}}, "negators is read by no rule: did you mean negator"),
        ({"triggers": {"negator": "not"}}, "triggers.negator must be a list of words"),
        ({"trigers": {}}, "did you mean triggers"),
        ({"degree": {"very": "much"}}, "degree.very must be a number"),
        ({"scale": {"neutral": [0.1, -0.1]}}, "the least first"),
        ({"derivations": {"superlative": {"(est": [""]}}}, "must be a regular expression"),
    ],
)
def test_a_slip_in_a_grammar_is_named(table, message):
    with pytest.raises(InputError, match=message):
        checked_grammar(table, "mine.toml")


def test_the_grammar_setting(tmp_path):
    own = (bundled.folder("en") / "grammar.toml").read_text("utf-8")
    (tmp_path / "scots.toml").write_text(own.replace("negator = [\n", 'negator = [\n"nae",', 1))
    nlp = spacy_syntsent.load(grammar=tmp_path / "scots.toml", exclude=["polarity_tagger"])
    assert nlp("It is nae good.")._.polarity_label == "negative"


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("It is not very good.", "negative"),
        ("It is not bad.", "positive"),
        ("The decor is nice but the food is bad.", "negative"),
        ("I do not think that any of it is good.", "positive"),  # too far for a window
    ],
)
def test_the_window_preset_needs_no_parser(window, text, label):
    assert window(text)._.polarity_label == label


@pytest.fixture(scope="module")
def window():
    nlp = spacy.blank("en")
    nlp.add_pipe("sentiment_rules", config={"preset": "window"})
    return nlp


def test_kinds_tied_entries_and_nouns_of_a_user(tmp_path):
    (tmp_path / "words.tsv").write_text(
        "term\tvalue\tkind\tof\nslug\t-0.6\tthing\t\nleggy\t-0.5\t\tplant\nleggy\t0.5\t\twine\n"
    )
    (tmp_path / "nouns.tsv").write_text("noun\tclasses\tmore\nfern\tplant\t\nmulch\tsoil\t1\n")
    nlp = spacy_syntsent.load(lexicons=[tmp_path / "words.tsv"], nouns=[tmp_path / "nouns.tsv"])
    expected = {
        "The garden has slugs.": "negative",
        "We discussed the slug survey.": "neutral",
        "The fern is leggy.": "negative",
        "The wine is leggy.": "positive",
        "The foal is leggy.": "neutral",
        "There is less mulch.": "negative",
    }
    assert {doc.text: doc._.polarity_label for doc in nlp.pipe(expected)} == expected


def test_weights_are_saved_with_a_pipeline(tmp_path):
    nlp = spacy_syntsent.load()
    rules = nlp.get_pipe("sentiment_rules")
    rules.analyzer = replace(rules.analyzer, weights={**rules.analyzer.weights, "excess": -0.77})
    nlp.to_disk(tmp_path)
    assert explain(spacy.load(tmp_path)("The sleeves are too wide."))[0].value == -0.77
