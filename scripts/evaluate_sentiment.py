"""Score the default pipelines, and VADER, on the sets that configs/sentiment.toml lists."""

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import typer
from spacy.language import Language
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import spacy_syntsent
from spacy_syntsent.files.cleaning import clean
from spacy_syntsent.pipeline.sentiment_rules import SentimentRules
from spacy_syntsent.sentiment.scale import LABELS, Scale

from .corpora import read_corpus, sample_corpus
from .measures import MEASURES
from .options import Data
from .tables import print_table

VADER_SCALE = Scale(0.0, -0.0499999, 0.0499999, (-0.6, -0.2, 0.2, 0.6))


def listed_sets(kind: str) -> Iterator[dict[str, Any]]:
    yield from tomllib.loads(Path("configs/sentiment.toml").read_text())[kind]


@cache
def pipeline(lang: str) -> Language:
    return spacy_syntsent.load(lang)


def vader_scores(texts: list[str]) -> np.ndarray:
    analyzer = SentimentIntensityAnalyzer()
    return np.array([analyzer.polarity_scores(text)["compound"] for text in texts])


def main(kind: str, data: Data) -> None:
    """KIND is develop or report."""
    table, failed = [], []
    for item in listed_sets(kind):
        name, nlp = item["corpus"], pipeline(item["corpus"][:2])
        rows = (
            sample_corpus(data, name, item["words"]) if "words" in item else read_corpus(data, name)
        )
        rows = [row for row in rows if row.get("label") in LABELS]
        texts = [clean(row["text"]) for row in rows]
        ours = np.array([doc._.polarity for doc in nlp.pipe(texts)])
        theirs = vader_scores(texts) if nlp.lang == "en" and kind == "report" else None
        for measure in item["measures"]:
            value = MEASURES[measure](rows, ours, SentimentRules.of(nlp).analyzer.scale)
            if kind == "develop":
                beside = item["measures"][measure]
                if value > beside if measure == "error in stars" else value < beside:
                    failed.append(f"{name} {measure}")
            else:
                beside = None if theirs is None else MEASURES[measure](rows, theirs, VADER_SCALE)
            figures = ("" if x is None else f"{x:#.3g}" for x in (value, beside))
            table.append([name, len(rows), measure, *figures])
    print_table(
        ["Set", "Texts", "Measure", "Ours", "Floor" if kind == "develop" else "VADER"], table
    )
    if failed:
        raise SystemExit(f"below the floor: {', '.join(failed)}")


if __name__ == "__main__":
    typer.run(main)
