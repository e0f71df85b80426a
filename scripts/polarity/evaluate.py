"""Score networks by themselves, without the rules, on a file of Examples with gold labels."""

from pathlib import Path

import numpy as np
import typer
from sklearn.metrics import average_precision_score, f1_score

from ..tables import print_table
from .examples import UNKNOWN, Examples, device_of, predict
from .network import Tagger

_FEW = 0.1  # with a smaller share of neutral labels, macro F1 is mostly noise


def _polarity_figures(labels: np.ndarray, chances: np.ndarray) -> dict[str, float]:
    known = labels[:, 0] != UNKNOWN
    if not known.any():
        return {}
    truth, chances = np.sign(labels[known, 1] - labels[known, 0]), chances[known]
    sign, said = np.sign(chances[:, 2] - chances[:, 0]), chances[:, :3].argmax(axis=1) - 1
    if np.mean(truth == 0) < _FEW:
        return {"accuracy": np.mean(said == truth), "sign": np.mean((sign == truth)[truth != 0])}
    return {"macro F1": f1_score(truth, said, average="macro")}


def figures(examples: Examples, sentences: np.ndarray, words: np.ndarray) -> dict[str, float]:
    table: dict[str, float] = {}
    for number, name in enumerate(examples.corpora):
        rows = examples.corpus == number
        places = np.repeat(rows, examples.lengths)
        labels, chances = examples.words[places], words[places]
        kinds = {
            "sentences": _polarity_figures(examples.sentences[rows], sentences[rows]),
            "words": _polarity_figures(labels, chances),
        }
        if labels[0, 2] != UNKNOWN:
            precision = average_precision_score(labels[:, 2] > 0, chances[:, 3])
            kinds["targets"] = {"average precision": precision}
        for kind, values in kinds.items():
            table |= {f"{name}, {kind}, {key}": 100 * float(x) for key, x in values.items()}
    return table


def main(examples: Path, networks: list[Path], gpu: int = -1) -> None:
    packed, device = Examples.load(examples), device_of(gpu)
    columns = [
        figures(packed, *predict(Tagger.load(network), packed.pieces, packed.lengths, device))
        for network in networks
    ]
    rows = [[key, *(column[key] for column in columns)] for key in columns[0]]
    means = [f"{np.mean(list(column.values())):.2f}" for column in columns]
    print_table(["Set", *(network.name for network in networks)], [*rows, ["Mean", *means]])


if __name__ == "__main__":
    typer.run(main)
