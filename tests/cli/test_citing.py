import json
from dataclasses import replace

import pandas as pd
import pytest
import spacy
from sklearn.metrics import cohen_kappa_score

import spacy_syntsent

RATED = [
    ["text", "gold", "other"],
    ["I love it.", "positive", 0.05],
    ["It is wonderful.", "positive", -0.6],
    ["I hate it.", "negative", -0.05],
    ["It is awful.", "neutral", 0.01],
    ["We came on Monday.", "neutral", ""],
    ["", "negative", -0.9],
]


def analyzer_of(nlp):
    return nlp.get_pipe("sentiment_rules").analyzer


def test_the_version(syntsent):
    assert syntsent("--version").out == f"syntsent {spacy_syntsent.__version__}\n"


def test_the_fingerprint_changes_with_any_table_weight_or_scale(en):
    own = analyzer_of(en)
    changes = {
        "entries": (own.entries[0]._replace(value=0.123), *own.entries[1:]),
        "nouns": own.nouns[1:],
        "spellings": own.spellings[1:],
        "grammar": own.grammar.with_parts(spellings={}),
        "weights": {**own.weights, "damping": own.weights["damping"] + 0.001},
        "scale": own.scale._replace(high=own.scale.high + 0.001),
        "disabled": frozenset({"negation"}),
    }
    others = [replace(own, **{name: value}).fingerprint for name, value in changes.items()]
    assert len({own.fingerprint, *others}) == len(changes) + 1


def test_kappa_and_another_tools_scores(syntsent, write_csv):
    command = "evaluate", write_csv("in.csv", RATED), "--label-column", "gold"
    found = json.loads(syntsent(*command, "--score-column", "other", "--json").out)
    gold = [row[1] for row in RATED[1:]]
    ours = ["positive", "positive", "negative", "negative", "neutral", "none"]
    theirs = ["positive", "negative", "negative", "neutral", "none", "negative"]
    assert found["kappa"]["value"] == pytest.approx(cohen_kappa_score(gold, ours))
    kappa = found["others"]["other"]["kappa"]["value"]
    assert kappa == pytest.approx(cohen_kappa_score(gold, theirs))
    banded = syntsent(*command, "--score-column", "other", "--score-band", -1, 1, "--json")
    assert json.loads(banded.out)["others"]["other"]["recall, negative"]["value"] == 0
    assert "needs a --score-column" in syntsent(*command, "--score-band", -1, 1).error


def test_results_name_their_files_and_no_folder(syntsent, write_csv, tmp_path):
    source = write_csv("in.csv", RATED)
    words = write_csv("words.csv", [["term", "value"], ["oaky", 0.8]])
    own = write_csv("t.csv", [["topic", "term"], ["day", "Monday"]])
    syntsent("topics", source, "--lexicon", words, "--topics", own, "-o", "s.xlsx")
    outputs = [
        pd.read_excel("s.xlsx", "about").to_csv(),
        syntsent("evaluate", source, "--label-column", "gold", "--lexicon", words).out,
        repr(spacy_syntsent.topics(["Oaky"], lexicons=str(words), topics=str(own)).attrs),
    ]
    for output in outputs:
        assert "words.csv" in output and spacy_syntsent.__version__ in output
        assert tmp_path.name not in output


def test_a_fitted_pipeline_says_what_it_was_fitted_on(syntsent, write_csv, tmp_path, en):
    texts = [("The wine is oaky", "negative"), ("The wine is flinty", "positive")]
    rows = [[f"{text} {n}.", label] for n in range(30) for text, label in texts]
    source = write_csv("in.csv", [["text", "gold"], *rows])
    (tmp_path / "private").mkdir()
    words = write_csv("private/words.csv", [["term", "value"], ["oaky", -0.8]])
    options = "--label-column", "gold", "--method", "classifier", "--lexicon", words, "--rules-only"
    syntsent("fit", source, *options, "-o", "model")
    words.unlink()
    nlp = spacy.load("model")
    assert nlp("The wine is oaky").cats["negative"] > 0.5
    command = "evaluate", source, "--label-column", "gold", "--model", "model", "--json"
    result = json.loads(syntsent(*command).out)
    assert (result["accuracy"]["value"], result["others"]["rules"]["accuracy"]["value"]) == (1, 0.5)
    assert "private" not in nlp.config.to_str() + repr(nlp.meta)
    (fitted,) = nlp.meta["fitted_on"]
    assert (fitted["file"], fitted["rows"]) == ("in.csv", 60)
    assert fitted["options"]["lexicons"] == ["words.csv"]
    assert fitted["fingerprints"] == {"en": analyzer_of(nlp).fingerprint}
    assert analyzer_of(nlp).fingerprint != analyzer_of(en).fingerprint


@pytest.mark.parametrize(
    ("text", "mixed"),
    [
        ("The food was great, but the staff were rude.", [True, True]),
        ("The food was great. The staff were rude.", [True, False, False]),
        ("The food was great and not expensive.", [False, False]),
    ],
)
def test_is_mixed(en, text, mixed):
    doc = en(text)
    assert [own._.is_mixed for own in (doc, *doc.sents)] == mixed
