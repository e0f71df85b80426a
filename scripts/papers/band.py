"""The quartile paper's results on SENTIPOLC, from sums of MAL's values. No parser is needed."""

import re

import numpy as np
import typer

from spacy_syntsent.learning.cuts import quartile_band, quartiles
from spacy_syntsent.lexicons import read_lexicon
from spacy_syntsent.results.metrics import classify, confusion, f1_scores
from spacy_syntsent.sentiment.scale import LABELS

from ..corpora import read_corpus
from ..measures import classes_of
from ..options import Data
from ..tables import print_table


def main(data: Data) -> None:
    values = {
        row.term: row.value
        for row in read_lexicon(str(data / "lexicons/it-mal/MAL.tsv"), "it").rows
    }
    splits = []
    for split in ("train", "test"):
        rows = [
            row for row in read_corpus(data, f"it-sentipolc2016/{split}") if row["label"] in LABELS
        ]
        words = (
            re.findall(r"\w+", re.sub(r"@\w+|https?://\S+", " ", row["text"].lower()))
            for row in rows
        )
        splits.append(
            (
                np.array([sum(values.get(word, 0) for word in own) for own in words]),
                classes_of(rows),
            )
        )
    found = quartiles(np.concatenate([scores for scores, _ in splits]))
    table = [
        ["ours", *(f"{value:.3f}" for value in (*found, found.skewness))],
        ["paper", "0.099", "0.656", "1.315", "0.084"],
    ]
    print_table(["All tweets", "Q1", "Q2", "Q3", "Bowley skewness"], table)
    bands = {
        "calibrated on train": quartile_band(*splits[0]),
        "the paper's": (0, 1.175),
        "0": (0, 0),
        "±0.5": (-0.5, 0.5),
    }
    scores, classes = splits[1]
    results = []
    for name, band in bands.items():
        f1 = (100 * f1_scores(confusion(classes, classify(scores, *band)))).tolist()
        results.append([name, f"[{band[0]:g}, {band[1]:g}]", *f1, sum(f1) / 3])
    print_table(["Test tweets", "Band", *(f"F1, {label}" for label in LABELS), "Macro F1"], results)
    print(
        "\nThe paper prints 86.8 for neutral and 54.8 for the other two "
        "with its band, by a measure that"
        "\nit does not define. Its examples also drop stop words. AGRITREND is not available."
    )


if __name__ == "__main__":
    typer.run(main)
