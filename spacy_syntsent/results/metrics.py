"""How well predicted classes agree with true ones, with 95% confidence intervals."""

from typing import NamedTuple

import numpy as np

from ..sentiment.scale import LABELS, side_of_band

UNSCORED = len(LABELS)  # the predicted class of a text that got no score
Z = 1.96
_RESAMPLES = 2000


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{100 * self.value:5.1f}  ({100 * self.low:.1f} to {100 * self.high:.1f})"


def confusion(truth: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """(true class, predicted class) counts. The last column is for texts with no score."""
    cells = np.asarray(truth, dtype=int) * (UNSCORED + 1) + np.asarray(predicted, dtype=int)
    return np.bincount(cells, minlength=UNSCORED * (UNSCORED + 1)).reshape(UNSCORED, -1)


def classify(scores: np.ndarray, low: float, high: float) -> np.ndarray:
    """Places in LABELS, for a neutral band that includes its ends."""
    return np.where(np.isnan(scores), UNSCORED, 1 + side_of_band(scores, low, high))


def accuracy(matrix: np.ndarray) -> float:
    return float(np.trace(matrix) / max(matrix.sum(), 1))


def f1_scores(matrix: np.ndarray) -> np.ndarray:
    """Each class's F1, for one matrix or a stack of them."""
    right = np.diagonal(matrix, axis1=-2, axis2=-1)
    return 2 * right / np.maximum(matrix.sum(axis=-1) + matrix.sum(axis=-2)[..., :UNSCORED], 1)


def macro_f1(matrix: np.ndarray) -> np.ndarray:
    """The mean F1 of the classes that truly occur."""
    present = matrix.sum(axis=-1) > 0
    return (f1_scores(matrix) * present).sum(axis=-1) / np.maximum(present.sum(axis=-1), 1)


def kappa(matrix: np.ndarray) -> np.ndarray:
    """Cohen's, for one matrix or a stack of them. It is 0 where chance would agree on every row."""
    shares = matrix / matrix.sum(axis=(-2, -1), keepdims=True)
    chance = (shares.sum(axis=-1) * shares.sum(axis=-2)[..., :UNSCORED]).sum(axis=-1)
    return (np.trace(shares, axis1=-2, axis2=-1) - chance) / np.maximum(1 - chance, 1e-12)


def proportion(hits: int, total: int) -> Estimate:
    """With Wilson's interval."""
    share, spread = hits / total, Z**2 / total
    centre = (share + spread / 2) / (1 + spread)
    half = Z * np.sqrt(share * (1 - share) / total + spread / (4 * total)) / (1 + spread)
    return Estimate(share, max(centre - half, 0.0), min(centre + half, 1.0))


def summarise(matrix: np.ndarray) -> dict[str, Estimate]:
    """The intervals of macro F1 and kappa come from resampling the rows, with a fixed seed."""
    total = int(matrix.sum())
    draws = np.random.default_rng(0).multinomial(total, matrix.ravel() / total, _RESAMPLES)
    summary = {"accuracy": proportion(int(np.trace(matrix)), total)}
    for name, measure in (("macro F1", macro_f1), ("kappa", kappa)):
        low, high = np.quantile(measure(draws.reshape(-1, *matrix.shape)), [0.025, 0.975])
        summary[name] = Estimate(float(measure(matrix)), low, high)
    for place, label in enumerate(LABELS):
        if count := int(matrix[place].sum()):
            summary[f"recall, {label}"] = proportion(int(matrix[place, place]), count)
    return summary


def hold_out(
    classes: np.ndarray, share: float, seed: int, groups: np.ndarray | None = None, turn: int = 0
) -> np.ndarray:
    """Flag a random share of each class, and at each `turn` another.

    Rows of one group, such as copies, stay together.
    """
    groups = np.arange(len(classes)) if groups is None else groups
    names, firsts = np.unique(groups, return_index=True)
    random, chosen = np.random.default_rng(seed), []
    for name in np.unique(classes):
        members = random.permutation(names[classes[firsts] == name])
        size = share * len(members)
        chosen += members[round(turn * size) : round((turn + 1) * size)].tolist()
    return np.isin(groups, chosen)
