"""The three runs of DeustoTech at TASS 2015, beside a TF-IDF SVM; and, on stars, a title lexicon.

The default Spanish lexicon was fitted on these tweets. So that no test row has shaped a feature,
the rules here use the seed values, from before that fitting.
"""

from pathlib import Path

import numpy as np
import typer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from spacy.language import Language
from spacy.tokens import Doc

import spacy_syntsent
from spacy_syntsent.learning.cuts import star_cuts
from spacy_syntsent.learning.titles import title_entries
from spacy_syntsent.pipeline.parsing import parse
from spacy_syntsent.pipeline.sentiment_classifier import SentimentClassifier
from spacy_syntsent.pipeline.sentiment_rules import TAGGER, SentimentRules

from ..corpora import polarities, read_corpus
from ..options import Data
from ..seeds import seed_entries
from ..tables import print_table

RUNS = {
    "Run 1: unigrams, SVC": (False, "svc"),
    "Run 2: bigrams, SVC": (True, "svc"),
    "Run 3: bigrams, SVR": (True, "svr"),
}
LEXICONS = "es-elhpolar", "es-isol", "es-ml-senticon"

Folds = list[tuple[np.ndarray, np.ndarray]]


def predictions(
    nlp: Language, data: Path, docs: list[Doc], labels: np.ndarray, folds: Folds
) -> dict[str, np.ndarray]:
    found = {name: np.empty_like(labels) for name in ["TF-IDF SVM", *RUNS]}
    lexicons = [str(data / "lexicons" / name) for name in LEXICONS]
    for seen, unseen in folds:
        train, test = [docs[i] for i in seen], [docs[i] for i in unseen]
        baseline = make_pipeline(
            TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True),
            LinearSVC(class_weight="balanced"),
        )
        found["TF-IDF SVM"][unseen] = baseline.fit(
            [doc.text for doc in train], labels[seen]
        ).predict([doc.text for doc in test])
        for name, (bigrams, machine) in RUNS.items():
            classifier = SentimentClassifier(
                nlp, lexicons=lexicons, bigrams=bigrams, machine=machine
            )
            classifier.fit(train, labels[seen].tolist())
            found[name][unseen] = [
                max(doc.cats, key=doc.cats.__getitem__) for doc in classifier.pipe(test)
            ]
            for doc in test:
                doc.cats = {}
    return found


def title_stars(rows: list[dict], folds: Folds, one_word: bool) -> np.ndarray:
    """Stars from a title lexicon alone, under the SELSP rules, with cuts from the training rows."""
    nlp = spacy_syntsent.load("es", preset="selsp", exclude=[TAGGER])
    analyzer, stars = SentimentRules.of(nlp).analyzer, np.array([row["stars"] for row in rows])
    docs, titles = (
        parse(nlp, (row["text"] for row in rows)),
        parse(nlp, (row["title"] for row in rows)),
    )
    grammar, found = analyzer.grammar, np.zeros(len(rows), dtype=int)
    for seen, unseen in folds:
        entries = title_entries(
            [titles[i] for i in seen], stars[seen], grammar, one_word=one_word, least_count=2
        )
        scores = polarities(analyzer.with_entries(entries), docs)
        found[unseen] = 1 + np.searchsorted(
            star_cuts(scores[seen], stars[seen]), scores[unseen], "right"
        )
    return found.astype(str)


def main(data: Data) -> None:
    nlp = spacy_syntsent.load("es", exclude=[TAGGER])
    rules = SentimentRules.of(nlp)
    rules.analyzer = rules.analyzer.with_entries(seed_entries(rules.analyzer, "es", [], data))
    table: dict[str, list[str]] = {}
    train, test = read_corpus(data, "es-xlmt/train"), read_corpus(data, "es-xlmt/test")
    tasks = {
        "es-tweets-uy, 4 levels, 5 folds": (read_corpus(data, "es-tweets-uy/all"), "fine"),
        "es-xlmt test": (train + test, "label"),
        "es-coah, 5 stars, 5 folds": (read_corpus(data, "es-coah/all"), "stars"),
    }
    for column, (rows, field) in enumerate(tasks.values()):
        labels = np.array([str(row[field]) for row in rows])
        folds = list(StratifiedKFold(5, shuffle=True, random_state=0).split(labels, labels))
        if field == "label":
            folds = [(np.arange(len(train)), np.arange(len(train), len(rows)))]
        found = predictions(nlp, data, list(nlp.pipe(row["text"] for row in rows)), labels, folds)
        if field == "stars":
            found["One-word titles"], found["All titles"] = (
                title_stars(rows, folds, one) for one in (True, False)
            )
        tested = np.concatenate([unseen for _, unseen in folds])
        for name, predicted in found.items():
            truth, guess = labels[tested], predicted[tested]
            f1 = f1_score(truth, guess, average="macro")
            figures = f"{100 * np.mean(truth == guess):.1f} / {100 * f1:.1f}"
            table.setdefault(name, [""] * len(tasks))[column] = figures
    print_table(
        ["Accuracy / macro F1", *tasks], [[name, *figures] for name, figures in table.items()]
    )
    print(
        "\nThe TASS corpus and the paper's result tables are not available. es-coah stands in for"
        "\nRest-Mex, where SELSP reports an accuracy of 59.6 with titles and 68.8 with RoBERTa."
    )


if __name__ == "__main__":
    typer.run(main)
