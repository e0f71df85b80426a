"""Score both settings, and VADER, on the sets that configs/sentiment.toml lists."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import typer
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from spacy_syntsent.files.cleaning import clean
from spacy_syntsent.pipeline.parsing import parse
from spacy_syntsent.sentiment.scale import LABELS, Scale

from .corpora import pipeline, polarities, read_corpus, sample_corpus, settings
from .measures import MEASURES
from .options import Data
from .tables import print_table

VADER_SCALE = Scale(0.0, -0.0499999, 0.0499999, (-0.6, -0.2, 0.2, 0.6))


def listed_sets(kind: str) -> Iterator[dict[str, Any]]:
    yield from tomllib.loads(Path("configs/sentiment.toml").read_text())[kind]


def vader_scores(texts: list[str]) -> np.ndarray:
    analyzer = SentimentIntensityAnalyzer()
    return np.array([analyzer.polarity_scores(text)["compound"] for text in texts])


def main(kind: str, data: Data, words: int = 0) -> None:
    """KIND is develop or report. `--words` takes so many of each set, and checks no floor."""
    table, failed = [], []
    for item in listed_sets(kind):
        name, lang, most = item["corpus"], item["corpus"][:2], words or item.get("words")
        rows = sample_corpus(data, name, most) if most else read_corpus(data, name)
        rows = [row for row in rows if row.get("label") in LABELS]
        texts = [clean(row["text"]) for row in rows]
        docs = parse(pipeline(lang), texts)
        systems = [(polarities(each, docs), each.scale) for each in settings(lang).values()]
        if lang == "en" and kind == "report":
            systems.append((vader_scores(texts), VADER_SCALE))
        for measure in item["measures"]:
            figures = [MEASURES[measure](rows, *system) for system in systems]
            cells = [f"{figure:#.3g}" for figure in figures] + [""] * (3 - len(figures))
            if kind == "develop":
                floors, sign = item["measures"][measure], -1 if measure == "error in stars" else 1
                if len(floors) == 1:  # the tagger's teacher learned from it
                    figures, cells[0] = figures[1:], ""
                cells[2] = ", ".join(map(str, floors))
                if any(sign * (a - b) < 0 for a, b in zip(figures, floors, strict=True)):
                    failed.append(f"{name} {measure}")
            table.append([name, len(rows), measure, *cells])
    last = "Floors" if kind == "develop" else "VADER"
    print_table(["Set", "Texts", "Measure", "Default", "Rules alone", last], table)
    if failed and not words:
        raise SystemExit(f"below the floor: {', '.join(failed)}")


if __name__ == "__main__":
    typer.run(main)
