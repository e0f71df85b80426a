"""The scripts that make the lexicons and the published figures, on tiny corpora written here.

Every rated corpus holds the same few texts, so that the right figures are known.
"""

import csv
import shutil
import tomllib
from functools import cache
from pathlib import Path

import pytest
import spacy
import srsly

import spacy_syntsent
from scripts import (
    ablate,
    corpora,
    evaluate_sentiment,
    evaluate_targets,
    evaluate_topics,
    fit_lexicon,
    list_spellings,
    seeds,
    tune_rules,
)
from scripts.papers import band, gins, selsp, tass
from spacy_syntsent.lexicons.rows import LexiconRow
from spacy_syntsent.lexicons.word_tables import read_spellings
from spacy_syntsent.pipeline.sentiment_rules import RULES, TAGGER

ROOT = Path(__file__).parent.parent
DATA = Path("data")
# A text and its stars. The one that is negated is too far from its negator for a window.
TEXTS = {
    "en": {
        "The food was very good.": 5,
        "The food was bad.": 1,
        "The food was not good.": 2,
        "I do not think that any of the food is good.": 2,
        "The food comes on Monday.": 3,
    },
    "es": {
        "La comida es muy buena.": 5,
        "La comida es mala.": 1,
        "La comida no es buena.": 2,
        "No creo que la comida de aquí sea buena.": 2,
        "La comida llega el lunes.": 3,
    },
    "it": {"buono": 5, "cattivo": 1, "tavolo": 3},
}
WORDS = {"en": ("good", "bad"), "es": ("bueno", "malo")}
LISTED = """
develop = [
  { corpus = "en-tiny/dev", measures = { accuracy = [100, 100] } },
  { corpus = "es-tiny/dev", measures = { accuracy = [100] } },
  { corpus = "es-tiny/all", measures = { accuracy = [100, 100] } },
]
report = [{ corpus = "en-tiny/test", measures = ["accuracy"] }]
"""
RECIPE = """
lang = "{0}"
train = []
dev = {{ file = "" }}
lexicon.priors = ["priors.tsv"]
lexicon.corpora."{0}-stars-tiny/all" = [1000, 1.0]
"""


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, encoding="utf-8")


def rated(text, stars):
    label = "negative" if stars < 3 else "positive" if stars > 3 else "neutral"
    return {"text": text, "stars": stars, "label": label, "fine": label, "title": f"x{'a' * stars}"}


def write_corpus(name, rows=None, times=1):
    path = DATA / "corpora" / f"{name}.jsonl.gz"
    path.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_gzip_jsonl(path, (rows or [rated(*p) for p in TEXTS[name[:2]].items()]) * times)


def rows_of(printed):
    """Return the rows of the printed tables by their first cells. A later row wins."""
    rows = [line[2:-2].split(" | ") for line in printed.splitlines() if line.startswith("| ")]
    return {first: cells for first, *cells in rows}


def small_seeds(lang):
    good, bad = WORDS[lang]
    return [LexiconRow(good, "", 0.4), LexiconRow(bad, "", -0.4), LexiconRow("plush", "", 0.4)]


@pytest.fixture(scope="module")
def load(pipelines):
    """Load each pipeline once. Those of this module are its own, since a script may change them."""
    real = spacy_syntsent.load

    @cache
    def rules_alone(lang, preset):
        return real(lang, preset=preset, exclude=[TAGGER], lexicons=[])

    def load(lang, preset="default", exclude=(), lexicons=None):
        if not exclude:
            return pipelines[lang]
        nlp = rules_alone(lang, preset)
        rules = nlp.get_pipe(RULES)
        rules.analyzer = rules.analyzer.with_entries(row.entry() for row in small_seeds(lang))
        return nlp

    return load


@pytest.fixture(autouse=True)
def _project(load, tmp_path, monkeypatch):
    """Work in a project with tiny corpora. The rules alone get a lexicon of three words."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(vars(spacy_syntsent), "load", load)
    monkeypatch.setattr(evaluate_targets, "load", load)
    monkeypatch.setattr(corpora, "_parser_digest", lambda nlp: str(nlp.pipe_names).encode())
    for module in (seeds, fit_lexicon, list_spellings):
        monkeypatch.setattr(module, "seed_rows", small_seeds)
    write("configs/sentiment.toml", LISTED)
    write(DATA / "priors.tsv", "term\tvalue\nplush\t0.8\nsofa\t0.8\n")
    for lang in WORDS:
        write(f"configs/languages/{lang}.toml", RECIPE.format(lang))
        write_corpus(f"{lang}-stars-tiny/all", times=6)
        for split in ("dev", "test", "all"):
            write_corpus(f"{lang}-tiny/{split}")
    yield
    corpora.pipeline.cache_clear()
    corpora.settings.cache_clear()


def test_fit_lexicon_moves_used_words_and_keeps_their_seeds():
    fit_lexicon.main(Path("configs/languages/en.toml"), Path("fitted.tsv"), DATA)
    lines = Path("fitted.tsv").read_text("utf-8").splitlines()
    rows = {row["term"]: row for row in csv.DictReader(lines, delimiter="\t")}
    assert rows.keys() == {"good", "bad", "plush"}  # a prior adds no word
    assert float(rows["plush"]["value"]) == 0.5  # unused, and a quarter of the way to its prior
    assert float(rows["bad"]["value"]) < float(rows["bad"]["seed"]) == -0.4


def test_list_spellings_keeps_real_look_alikes(monkeypatch):
    chances = {"plush": -10, "plushh": -19, "pllush": -11, "good": -6, "table": -8}
    tables = {"lemma_lookup": {"plushes": "plush", "goods": "good"}, "lexeme_prob": chances}
    for name, table in tables.items():
        srsly.write_json(f"{name}.json", table)
    paths = {name: Path(f"{name}.json") for name in tables}
    monkeypatch.setattr(list_spellings.registry.lookups, "get", lambda lang: paths)
    list_spellings.main("en", Path("spellings.tsv"))
    assert dict(read_spellings(Path("spellings.tsv"))) == {"good": "", "plush": "pllush"}


def test_tune_rules_weakens_a_rule_that_the_labels_deny(capsys):
    write_corpus("en-tiny/dev", [rated(*p) for p in {**TEXTS["en"], "Why is it slow?": 3}.items()])
    tune_rules.main(DATA)
    printed = capsys.readouterr().out
    now, better, gain = map(float, rows_of(printed)["question_complaint"])
    assert better < now and gain > 0
    assert "es: neutral = [-0." in printed


def test_ablate_finds_the_worth_of_negation_and_of_the_tree(capsys):
    scoped = [{"text": text, "negations": [{"text": text}]} for text in list(TEXTS["es"])[2:4]]
    write_corpus("es-sfu-neg/all", [*scoped, {"text": "La comida es mala.", "negations": []}])
    recipe = Path("configs/languages/es.toml")
    ablate.main(recipe, DATA, only="negation")
    printed = capsys.readouterr().out
    rows = rows_of(printed)
    assert float(rows["negation"][2]) < -20 and rows["negation"][3] == "40.0%"
    assert float(rows["100.0"][0]) < 100  # with the tree, and then with a window
    assert (rows["tree"][2], rows["window of 3"][2]) == ("100.0", "50.0")  # recall
    ablate.main(recipe, DATA, window=False, only="hashtag wish")
    assert rows_of(capsys.readouterr().out)["hashtag wish"] == ["+0.00", "0.0%"] * 2


def test_cached_parses_keep_the_taggers_labels(en):
    write_corpus("en-implied/dev", [rated("I will take my money to another bank.", 1)])
    for _ in ("parsed", "read back"):
        docs = corpora.parsed_corpus(en, DATA, "en-implied/dev")[1]
        default, rules = (ablate.polarities(a, docs)[0] for a in corpora.settings("en").values())
        assert default < 0 < rules
    assert len(list(corpora.PARSED.iterdir())) == 1


def test_evaluate_sentiment_scores_each_system_and_holds_the_floors(capsys):
    evaluate_sentiment.main("report", DATA)
    assert rows_of(capsys.readouterr().out)["en-tiny/test"][2:] == ["100.", "100.", "80.0"]
    evaluate_sentiment.main("develop", DATA)
    write_corpus("en-tiny/dev", [rated("The food was bad.", 5)])
    with pytest.raises(SystemExit, match=r"below the floor: en-tiny/dev accuracy$"):
        evaluate_sentiment.main("develop", DATA)


def test_evaluate_targets_counts_a_missed_target(capsys, monkeypatch):
    text = "The soup was lovely, but the waiter was rude. We sat by the door."
    gold = {"soup": "positive", "waiter": "negative", "door": "negative"}
    aspects = [
        {"from": text.index(word), "to": text.index(word) + len(word), "polarity": label}
        for word, label in gold.items()
    ]
    for name, sets in ("targets", "SETS"), ("mentions", "MENTION_SETS"):
        write_corpus(f"en-{name}/dev", [{"text": text, "aspects": aspects}])
        monkeypatch.setattr(evaluate_targets, sets, {"dev": [f"en-{name}/dev"]})
    evaluate_targets.main("dev", DATA)
    rows = rows_of(capsys.readouterr().out)
    assert rows["en-targets/dev"] == ["3", "66.7", "100.0", "100.0", "100.0", "2"]
    assert rows["en-mentions/dev"][:2] == ["3", "66.7"]


@pytest.mark.usefixtures("cached_loading")
def test_evaluate_topics_beats_keywords_on_a_mixed_text(capsys):
    shutil.copy(ROOT / "configs/categories.toml", "configs")
    gold = {"food FOOD#": "positive", "service SERVICE#": "negative"}
    categories = [{"category": name, "polarity": label} for name, label in gold.items()]
    row = {"text": "The staff were rude, but the food was lovely.", "categories": categories}
    names = tomllib.loads(Path("configs/categories.toml").read_text())
    for name in names:
        write_corpus(f"{name}/dev", [{**row, "domain": "restaurants"}])
    evaluate_topics.main("dev", DATA)
    printed = capsys.readouterr().out
    for name in names:
        assert f"| {name}/dev | topics | 2 | 100.0 | 100.0 | 100.0 |" in printed
        assert f"| {name}/dev | keywords | 2 | 50.0 | 50.0 | 50.0 |" in printed


def test_the_band_paper_finds_a_band_around_a_leaning_neutral_class(capsys):
    write(DATA / "lexicons/it-mal/MAL.tsv", "buono\t0.9\ncattivo\t-0.9\ntavolo\t0.3\n")
    for split in ("train", "test"):
        write_corpus(f"it-sentipolc2016/{split}", times=4)
    band.main(DATA)
    rows = rows_of(capsys.readouterr().out)
    assert rows["ours"][1] == "0.300"
    assert (rows["calibrated on train"][2], rows["0"][2]) == ("100.0", "0.0")  # neutral's F1


def test_the_gins_paper_shows_what_negation_gains(capsys):
    for name in gins.TESTS:
        write_corpus(name, [rated(*pair) for pair in TEXTS["en"].items() if pair[1] != 3])
    gins.main(DATA)
    rows = rows_of(capsys.readouterr().out)
    assert rows["VADER's words, without negation"] == ["50.0"] * 4
    assert rows["GINS with the printed coefficients"] == ["75.0"] * 4
    assert rows["GINS"][0] == "75.0 (67.75)"


def test_the_selsp_paper_counts_texts_with_no_score(capsys, monkeypatch):
    for lang, (corpus, language, _, lists) in selsp.TABLES.items():
        folder, (good, bad) = DATA / "lexicons/syntax-injected" / language, WORDS[lang]
        write(folder / "intensifiers.txt", "very\t0.2\nmuy\t0.2\n")
        for name in lists:
            write(folder / name / "adj.txt", f"{good}\t3\n{bad}\t-3\n")
        texts = list(TEXTS[lang])
        write_corpus(corpus, [rated(texts[0], 5), rated(texts[1], 1), rated(texts[4], 1)])

    def our_parser(name, exclude):
        return spacy_syntsent.bundled.load_pipeline(name[:2], exclude=[RULES, TAGGER])

    monkeypatch.setattr(spacy, "load", our_parser)  # spaCy's own pipelines are not on PyPI
    selsp.main(DATA)
    rows = rows_of(capsys.readouterr().out)
    assert rows["vader-only"][2:] == rows["Rest-Mex"][2:] == ["66.7", "100.0"] * 2


def test_the_tass_paper_learns_texts_that_repeat(capsys):
    write(DATA / "lexicons/es-elhpolar/ElhPolar.lex", "bueno\tpositive\nmalo\tnegative\n")
    write(DATA / "lexicons/es-isol/positivas_mejorada.csv", "buena\n")
    senticon = '<senticon><lemma pos="a" pol="0.5">bueno</lemma></senticon>'
    write(DATA / "lexicons/es-ml-senticon/senticon.es.xml", senticon)
    for name in ("es-xlmt/train", "es-xlmt/test", "es-tweets-uy/all", "es-coah/all"):
        write_corpus(name, times=10)
    tass.main(DATA)
    rows = rows_of(capsys.readouterr().out)
    for name in ("TF-IDF SVM", *tass.RUNS):
        assert rows[name] == ["100.0 / 100.0"] * 3
    assert rows["All titles"][:2] == ["", ""] and rows["All titles"][2]
