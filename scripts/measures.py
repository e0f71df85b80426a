"""The measures by which polarities are compared with a corpus's labels. Every text is counted."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from spacy_syntsent.results.metrics import confusion, macro_f1
from spacy_syntsent.sentiment.scale import LABELS, Scale

Rows = Sequence[dict[str, Any]]


def classes_of(rows: Rows) -> np.ndarray:
    return np.array([LABELS.index(row["label"]) for row in rows])


def _matrix(rows: Rows, scores: np.ndarray, scale: Scale) -> np.ndarray:
    return confusion(classes_of(rows), scale.classes(scores))


def accuracy(rows: Rows, scores: np.ndarray, scale: Scale) -> float:
    return 100 * float(np.trace(_matrix(rows, scores, scale))) / len(rows)


def f1(rows: Rows, scores: np.ndarray, scale: Scale) -> float:
    return 100 * float(macro_f1(_matrix(rows, scores, scale)))


def recall(rows: Rows, scores: np.ndarray, scale: Scale) -> float:
    matrix = _matrix(rows, scores, scale)
    return 100 * float(np.mean(matrix.diagonal() / matrix.sum(axis=1)))


def _signs(rows: Rows, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    truth = classes_of(rows) - 1
    return truth[truth != 0], (1 + truth * np.sign(scores))[truth != 0] / 2


def sign(rows: Rows, scores: np.ndarray, scale: Scale) -> float:
    """Positive against negative, without the neutral texts. A score of 0 counts half."""
    return 100 * float(_signs(rows, scores)[1].mean())


def balanced_sign(rows: Rows, scores: np.ndarray, scale: Scale) -> float:
    truth, credit = _signs(rows, scores)
    return 50 * float(credit[truth > 0].mean() + credit[truth < 0].mean())


def pearson(rows: Rows, scores: np.ndarray, scale: Scale) -> float:
    return float(np.corrcoef([row["score"] for row in rows], scores)[0, 1])


def star_error(rows: Rows, scores: np.ndarray, scale: Scale) -> float:
    return float(np.mean(np.abs(np.array([row["stars"] for row in rows]) - scale.stars(scores))))


def neutral_share(rows: Rows, scores: np.ndarray, scale: Scale) -> float:
    return 100 * float(np.mean(scale.classes(scores) == 1))


MEASURES: dict[str, Callable[[Rows, np.ndarray, Scale], float]] = {
    "accuracy": accuracy,
    "macro F1": f1,
    "macro recall": recall,
    "sign": sign,
    "balanced sign": balanced_sign,
    "Pearson r": pearson,
    "error in stars": star_error,
    "neutral": neutral_share,
}
