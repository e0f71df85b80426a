"""Where to cut a scale of scores: the neutral band, and the stars."""

import numpy as np

from ..results.calibration import Band, Quartiles
from ..results.metrics import UNSCORED, classify, confusion, hold_out, macro_f1
from ..sentiment.scale import Scale

STEP = 0.005
_MOST_POINTS = 1200  # the step grows for scores on a scale so wide that it would give more
SPLITS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)


def quartiles(scores: np.ndarray) -> Quartiles:
    return Quartiles(*np.quantile(scores, [0.25, 0.5, 0.75]).tolist())


def band_confusion(
    scores: np.ndarray, classes: np.ndarray, band: Band, zero_is_neutral: bool
) -> np.ndarray:
    """Our own polarities are read by a Scale, and another tool's scores by the band alone."""
    ours = Scale(0.0, *band, ()).classes(scores)
    return confusion(classes, ours if zero_is_neutral else classify(scores, *band))


def quartile_band(scores: np.ndarray, classes: np.ndarray, zero_is_neutral: bool = False) -> Band:
    """The band inside [Q1, Q3] with the best macro F1. The range always reaches to 0."""
    first, _, third = quartiles(scores)
    return best_band(scores, classes, min(first, 0.0), max(third, 0.0), zero_is_neutral)


def best_band(
    scores: np.ndarray,
    classes: np.ndarray,
    least: float,
    most: float,
    zero_is_neutral: bool = False,
) -> Band:
    """Try every pair of steps from `least` to `most`. Of equally good bands, the narrowest wins."""
    step = STEP * np.ceil(max(most - least, STEP) / STEP / _MOST_POINTS)
    points = (
        np.round(
            np.arange(np.ceil(least / step - 1e-9), np.floor(most / step + 1e-9) + 1) * step, 6
        )
        + 0.0
    )
    silent = (scores == 0) & zero_is_neutral
    by_class = [np.sort(scores[(classes == place) & ~silent]) for place in range(UNSCORED)]
    below = np.stack([np.searchsorted(own, points, "left") for own in by_class], axis=1)
    up_to = np.stack([np.searchsorted(own, points, "right") for own in by_class], axis=1)
    sizes = np.array([len(own) for own in by_class])
    best = (-1.0, 0.0), (0.0, 0.0)
    for i, low in enumerate(points.tolist()):
        matrices = np.zeros((len(points) - i, UNSCORED, UNSCORED + 1))
        matrices[..., 0], matrices[..., 1], matrices[..., 2] = (
            below[i],
            up_to[i:] - below[i],
            sizes - up_to[i:],
        )
        matrices[..., 1] += np.bincount(classes[silent], minlength=UNSCORED)
        values = macro_f1(matrices).round(12)
        high = float(points[i + values.argmax()])
        if (merit := (float(values.max()), -(high - low) - abs(high + low) * 1e-6)) > best[0]:
            best = merit, (low, high)
    return best[1]


def validate_splits(
    scores: np.ndarray, classes: np.ndarray, seed: int, zero_is_neutral: bool = False
) -> list[tuple[float, Band, float, float]]:
    """For each share of rows to learn from: the band, and its macro F1 on those and on the rest."""
    results = []
    for share in SPLITS:
        train = hold_out(classes, share, seed)
        if train.any() and not train.all():
            band = quartile_band(scores[train], classes[train], zero_is_neutral)
            seen, rest = (
                float(macro_f1(band_confusion(scores[rows], classes[rows], band, zero_is_neutral)))
                for rows in (train, ~train)
            )
            results.append((share, band, seen, rest))
    return results


def star_cuts(scores: np.ndarray, stars: np.ndarray) -> tuple[float, ...]:
    """The cut points with the least absolute error, which is a sum of one term for each cut."""
    order = np.argsort(scores)
    values, firsts = np.unique(scores[order], return_index=True)
    points = np.concatenate([values[:1], (values[:-1] + values[1:]) / 2, values[-1:] + STEP])
    cuts = []
    for least in (2, 3, 4, 5):
        # Moving a cut past a row makes an error if the row has that many stars, and else mends one.
        errors = np.concatenate([[0], np.cumsum(np.where(stars[order] >= least, 1, -1))])
        cuts.append(points[errors[[*firsts, len(scores)]].argmin()])
    return tuple(np.maximum.accumulate(cuts).round(4).tolist())
