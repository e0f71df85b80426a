import json
import random
import re

import pytest
import spacy

from spacy_syntsent.cli.rated_rows import plain_sentences
from spacy_syntsent.lexicons.rows import read_table
from spacy_syntsent.pipeline.polarity_tagger import PolarityTagger

QUICK = "--rules-only", "--hold-out", "0.6"  # one fold
THINGS = [
    f"{kind} {thing}"
    for kind in ("red", "white", "first", "second", "third")
    for thing in ("wine", "bottle", "glass", "cask", "blend", "vintage", "barrel", "batch")
]


@pytest.fixture
def tastings(write_csv):
    """Words that the default lexicon lacks decide the stars, with and without negation."""
    phrases = {"oaky": 5, "not oaky": 2, "briny": 1, "not briny": 4, "on the table": 3}
    rows = [
        [f"The {thing} is {phrase}.", phrase.title(), stars]
        for thing in THINGS
        for phrase, stars in phrases.items()
    ]
    return write_csv("in.csv", [["text", "title", "stars"], *rows])


def test_fit_learns_new_words_through_the_rules(syntsent, tastings, tmp_path):
    result = syntsent("fit", tastings, "--label-column", "stars", "-o", "a", *QUICK)
    assert "before" in result.out and "oaky" in result.out
    nlp = spacy.load(tmp_path / "a")
    labels = [
        nlp(f"This cider is {phrase}.")._.polarity_label
        for phrase in ("oaky", "not oaky", "briny", "awful")
    ]
    assert labels == ["positive", "negative", "negative", "negative"]
    assert {row.term for row in read_table(tmp_path / "a" / "changes.tsv")} == {"oaky", "briny"}
    assert syntsent("score", tastings, "--model", "a").rows()[0]["polarity_label"] == "positive"
    syntsent("fit", tastings, "--label-column", "stars", "-o", "b", *QUICK)
    assert (tmp_path / "a/changes.tsv").read_bytes() == (tmp_path / "b/changes.tsv").read_bytes()
    assert "a exists" in syntsent("fit", tastings, "--label-column", "stars", "-o", "a").error


def test_the_default_fit_is_saved_whole_and_plain_sentences_keep_their_labels(
    syntsent, tastings, tmp_path, en
):
    result = syntsent("fit", tastings, "--label-column", "stars", "-o", "a", *QUICK[1:])
    assert re.search(r"tagger +\+[1-9][\d.]+ +yes", result.out)
    assert re.search(r"lexicon +\+[\d.]+ +yes", result.out)
    nlp = spacy.load(tmp_path / "a")
    texts = ["This cider is oaky.", "I found the cider briny.", "This cider is not oaky."]
    assert [nlp(text)._.polarity_label for text in texts] == ["positive", "negative", "negative"]
    plain = [*plain_sentences("en"), "The coffee is good.", "Ugly hotel.", "We sat in row ten."]
    labels = ([doc._.polarity_label for doc in each.pipe(plain)] for each in (nlp, en))
    assert next(labels) == next(labels)
    fitted, shipped = (each.get_pipe("polarity_tagger") for each in (nlp, en))
    copy = PolarityTagger(en).from_bytes(fitted.to_bytes())
    assert copy.fingerprint == fitted.fingerprint != shipped.fingerprint
    saved = [path for path in (tmp_path / "a").rglob("*") if path.is_file()]
    assert {path.name for path in saved if b"barrel is" in path.read_bytes()} <= {"changes.tsv"}


def test_the_tagger_does_not_undo_a_new_word(syntsent, write_csv, tmp_path):
    words = {"oaky": "pos", "briny": "neg", "on the table": "neu"}
    rows = [[f"The {thing} is {word}.", y] for thing in THINGS for word, y in words.items()]
    source = write_csv("in.csv", [["text", "y"], *rows])
    syntsent("fit", source, "--label-column", "y", "-o", "a", *QUICK[1:])
    nlp = spacy.load(tmp_path / "a")
    nlp.get_pipe("polarity_tagger").fitted_layer = None
    assert nlp("The sample that we opened on Tuesday is briny.")._.polarity_label == "negative"


def test_fit_moves_no_plain_word_to_suit_the_balance_of_classes(syntsent, write_csv, tmp_path):
    """Nearly every rating is high, also where a fault is named in passing."""
    rows = [[f"The {thing} is oaky, and difficult to pour.", 5] for thing in THINGS]
    rows += [[f"Overall the {thing} is oaky.", 5] for thing in THINGS]
    rows += [[f"The {thing} is oaky and cold.", 4] for thing in THINGS]
    rows += [[f"Overall the {thing} is briny.", 1] for thing in THINGS[:20]]
    source = write_csv("in.csv", [["text", "stars"], *rows])
    syntsent("fit", source, "--label-column", "stars", "-o", "a", *QUICK)
    assert "oaky" in {row.term for row in read_table(tmp_path / "a" / "changes.tsv")}
    nlp = spacy.load(tmp_path / "a")
    assert nlp("It is difficult.")._.polarity < 0 and nlp("It is cold.")._.polarity < 0
    assert nlp("Overall.")._.polarity == 0


def test_fit_keeps_the_defaults_when_it_gains_nothing(syntsent, write_csv, tmp_path, en):
    rows = [
        [f"The {thing} is {word}.", label]
        for thing in THINGS
        for word, label in (("great", "pos"), ("awful", "neg"))
    ]
    result = syntsent(
        "fit",
        write_csv("in.csv", [["text", "y"], *rows]),
        "--label-column",
        "y",
        "-o",
        "a",
        *QUICK[1:],
    )
    assert "keeps its defaults" in result.out
    assert (
        spacy.load(tmp_path / "a").get_pipe("sentiment_rules").analyzer
        == en.get_pipe("sentiment_rules").analyzer
    )


def test_titles(syntsent, tastings, tmp_path):
    syntsent(
        "fit", tastings, "--label-column", "stars", "-o", "a", "--method", "titles", *QUICK[1:]
    )
    assert {row.term: row.value for row in read_table(tmp_path / "a" / "changes.tsv")} == {
        "oaky": 1.0,
        "briny": -1.0,
    }


def test_gins(syntsent, write_csv, tmp_path):
    phrases = {"good": 5, "bad": 1, "somewhat good": 3, "somewhat bad": 3}
    rows = [
        [f"The {thing} is {phrase} {n}.", stars]
        for thing in THINGS
        for phrase, stars in phrases.items()
        for n in range(12)
    ]
    syntsent(
        "fit",
        write_csv("in.csv", [["text", "stars"], *rows]),
        "--label-column",
        "stars",
        "-o",
        "a",
        "--method",
        "gins",
        "--rules-only",
    )
    assert spacy.load(tmp_path / "a")("It is somewhat good.")._.polarity_label == "neutral"


def test_the_classifier_writes_cats_and_leaves_polarity(syntsent, tastings, tmp_path, en):
    result = syntsent(
        "fit", tastings, "--label-column", "stars", "-o", "a", "--method", "classifier"
    )
    assert "100.0" in result.out
    text = "The cider is not briny."
    doc = spacy.load(tmp_path / "a")(text)
    assert (max(doc.cats, key=doc.cats.get), sorted(doc.cats)) == ("4", list("12345"))
    assert doc._.polarity == en(text)._.polarity
    assert json.loads((tmp_path / "a/sentiment_classifier/data.json").read_text())["format"] == 1
    assert syntsent("score", tastings, "--model", "a").rows()[0]["category"] == "5"


def test_calibrate(syntsent, write_csv, tmp_path):
    phrases = {"awful": 1, "decent": 3, "okay": 3, "great": 4, "absolutely superb!": 5}
    rows = [
        [f"The {thing} is {phrase}", stars] for thing in THINGS for phrase, stars in phrases.items()
    ]
    result = syntsent(
        "calibrate",
        write_csv("in.csv", [["text", "stars"], *rows]),
        "--label-column",
        "stars",
        "-o",
        "a",
        "--rules-only",
    )
    assert "Bowley" in result.out and "0 lies outside" in result.out
    nlp = spacy.load(tmp_path / "a")
    assert [nlp(f"The cider is {phrase}")._.stars for phrase in phrases] == list(phrases.values())
    assert nlp("The cider is decent")._.polarity_label == "neutral"
    scale = nlp.get_pipe("sentiment_rules").analyzer.scale
    for polarity in (step / 200 for step in range(-200, 201)):
        assert scale.classes(polarity) == [0, 0, 1, 2, 2][scale.stars(polarity) - 1]
    assert "since macro F1 rises" in (tmp_path / "a" / "calibration.html").read_text("utf-8")


def test_calibrate_says_what_a_band_costs(syntsent, write_csv):
    cases = [("awful", 1), ("wonderful!", 5), ("good", 4), ("good", 3)]
    rows = [
        [f"The food was {word}\nTable {stars}{n}", stars]
        for word, stars in cases
        for n in range({3: 30, 4: 60, 5: 120}.get(stars, 40))
    ]
    source = write_csv("in.csv", [["text", "stars"], *rows])
    out = syntsent("calibrate", source, "--label-column", "stars", "-o", "a").out
    assert "the percentage of labels that match the rating falls from 88.0 to" in out
    assert "such as “The food was good.” change their label" in out


def test_calibrate_keeps_the_scale_for_too_few_neutral_rows(syntsent, write_csv, tmp_path, en):
    rows = [[f"The {t} is {word}.", n] for t in THINGS for word, n in (("okay", 5), ("awful", 1))]
    rows += [[f"The {thing} is a bit small.", 3] for thing in THINGS[:4]]
    source = write_csv("in.csv", [["text", "stars"], *rows])
    out = syntsent("calibrate", source, "--label-column", "stars", "-o", "a").out
    assert "too few rows are rated neutral (4)" in out
    scales = [nlp.get_pipe("sentiment_rules").analyzer.scale for nlp in (en, spacy.load("a"))]
    assert scales[0] == scales[1]


def test_calibrate_any_scores(syntsent, write_csv, tmp_path):
    scores = [round(random.Random(n).uniform(-2, 2), 2) for n in range(2000)]
    rows = [[score, "neg" if score < -0.3 else "pos" if score > 0.8 else "neu"] for score in scores]
    syntsent(
        "calibrate",
        write_csv("in.csv", [["s", "y"], *rows]),
        "--label-column",
        "y",
        "--score-column",
        "s",
        "-o",
        "a",
    )
    assert json.loads((tmp_path / "a" / "calibration.json").read_text())[
        "neutral"
    ] == pytest.approx([-0.3, 0.8], abs=0.011)


@pytest.mark.parametrize("command", ["fit", "calibrate"])
@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (["pos", "neg"] * 3, "only 6 rows"),
        (["pos"] * 60, "every rating is positive"),
        (["pos", "blue"] * 30, "'blue' in row 3"),
    ],
)
def test_ratings_that_teach_nothing(syntsent, write_csv, tmp_path, command, labels, message):
    source = write_csv(
        "in.csv", [["text", "y"], *([f"Good wine {n}.", label] for n, label in enumerate(labels))]
    )
    assert message in syntsent(command, source, "--label-column", "y", "-o", "a").error
    assert list(tmp_path.iterdir()) == [source]
