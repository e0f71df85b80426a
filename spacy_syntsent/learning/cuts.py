"""Where to cut a scale of scores: the neutral band, and the stars."""

import numpy as np

from ..files.ratings import Ratings
from ..results.calibration import Band, Quartiles
from ..results.metrics import UNSCORED, classify, confusion, macro_f1
from ..sentiment.scale import Scale
from .rated import pooled

STEP = 0.005
_MOST_POINTS = 1200  # the step grows for scores on a scale so wide that it would give more
LEAST_OF_A_CLASS = 10  # rows, for a band to be worth fitting
_LEAST_STAR_RANGE = 0.05
# With less smoothing a short, plain text scores higher, so a wider band can leave it its label.
_LESS_SMOOTHING, _WORTH_LESS_SMOOTHING = 0.3, 0.005
_BLUR = np.array([-0.04, -0.02, 0.0, 0.02, 0.04])  # so that a few rows do not decide a band


def quartiles(scores: np.ndarray) -> Quartiles:
    return Quartiles(*np.quantile(scores, [0.25, 0.5, 0.75]).tolist())


def band_confusion(
    scores: np.ndarray, classes: np.ndarray, band: Band, zero_is_neutral: bool
) -> np.ndarray:
    """Count the labels that a band gives, to our own polarities or to another tool's scores."""
    ours = Scale(0.0, *band, ()).classes(scores)
    return confusion(classes, ours if zero_is_neutral else classify(scores, *band))


def quartile_band(
    scores: np.ndarray, classes: np.ndarray, zero_is_neutral: bool = False, reach: Band = (0, 0)
) -> Band:
    """Find the band with the best macro F1 inside [Q1, Q3], which is extended to hold `reach`."""
    first, _, third = quartiles(scores)
    return best_band(scores, classes, min(first, reach[0]), max(third, reach[1]), zero_is_neutral)


def best_band(
    scores: np.ndarray,
    classes: np.ndarray,
    least: float,
    most: float,
    zero_is_neutral: bool = False,
) -> Band:
    """Try every pair of steps from `least` to `most`. Of equally good bands, the narrowest wins.

    Where a score of 0 is neutral, as ours is, the band holds 0.
    """
    step = STEP * np.ceil(max(most - least, STEP) / STEP / _MOST_POINTS)
    steps = np.arange(np.ceil(least / step - 1e-9), np.floor(most / step + 1e-9) + 1)
    points = np.round(steps * step, 6) + 0.0
    silent = (scores == 0) & zero_is_neutral
    by_class = [np.sort(scores[(classes == place) & ~silent]) for place in range(UNSCORED)]
    below = np.stack([np.searchsorted(side, points, "left") for side in by_class], axis=1)
    up_to = np.stack([np.searchsorted(side, points, "right") for side in by_class], axis=1)
    sizes = np.array([len(side) for side in by_class])
    best = (-0.5, 0.0), (0.0, 0.0)
    for i, low in enumerate(points.tolist()):
        matrices = np.zeros((len(points) - i, UNSCORED, UNSCORED + 1))
        matrices[..., 0], matrices[..., 2] = below[i], sizes - up_to[i:]
        matrices[..., 1] = up_to[i:] - below[i]
        matrices[..., 1] += np.bincount(classes[silent], minlength=UNSCORED)
        values = macro_f1(matrices).round(12)
        values[zero_is_neutral & ((points[i:] < 0) | (low > 0))] = -1
        high = float(points[i + values.argmax()])
        if (merit := (float(values.max()), -(high - low) - abs(high + low) * 1e-6)) > best[0]:
            best = merit, (low, high)
    return best[1]


def star_cuts(scores: np.ndarray, stars: np.ndarray) -> tuple[float, ...]:
    """Find the cut points with the least absolute error, which is a sum of a term for each."""
    order = np.argsort(scores)
    values, firsts = np.unique(scores[order], return_index=True)
    points = np.concatenate([values[:1], (values[:-1] + values[1:]) / 2, values[-1:] + STEP])
    cuts = []
    for least in (2, 3, 4, 5):
        # Moving a cut past a row makes an error if the row has that many stars, and else mends one.
        errors = np.concatenate([[0], np.cumsum(np.where(stars[order] >= least, 1, -1))])
        cuts.append(points[errors[[*firsts, len(scores)]].argmin()])
    return tuple(np.maximum.accumulate(cuts).round(4).tolist())


def has_enough(classes: np.ndarray) -> bool:
    """Tell whether every class has enough rows to place a neutral band by."""
    return bool(np.bincount(classes, minlength=UNSCORED).min() >= LEAST_OF_A_CLASS)


def with_band(scale: Scale, band: Band, scores: np.ndarray, ratings: Ratings) -> Scale:
    """Return a scale with this band, in which 3 stars are neutral, fewer negative, more positive.

    Where the ratings are stars, they set the cuts between 1 and 2, and between 4 and 5.
    """
    (low, high), cuts, scored = band, scale.star_cuts or band, scores != 0
    if ratings.are_stars and scored.any():
        cuts = star_cuts(scores[scored], (3 + 2 * ratings.levels[scored]).round())
    first, last = min(cuts[0], low - _LEAST_STAR_RANGE), max(cuts[-1], high + _LEAST_STAR_RANGE)
    cuts = round(first, 4), low, round(high + 1e-9, 9), round(last, 4)
    return scale._replace(low=low, high=high, star_cuts=cuts)


def best_scale(
    scale: Scale, sums: np.ndarray, ratings: Ratings, plain: np.ndarray, plain_classes: np.ndarray
) -> Scale:
    """Find the scale with the best macro F1 that leaves the plain sentences their labels."""
    kept, choices = scale.classes(pooled(plain, scale)) == plain_classes, []
    for smoothing in {scale.smoothing, min(scale.smoothing, _LESS_SMOOTHING)}:
        new = scale._replace(smoothing=smoothing)
        scores, limits = pooled(sums, new), pooled(plain, new)
        least = limits[kept & (plain_classes == 0)].max(initial=-0.5) + STEP
        most = limits[kept & (plain_classes == 2)].min(initial=0.5) - STEP
        blurred = (scores + _BLUR[:, None] * (scores != 0)).ravel()
        classes = np.tile(ratings.classes, len(_BLUR))
        band = best_band(blurred, classes, min(least, 0), max(most, 0), zero_is_neutral=True)
        facts = limits[kept & (plain_classes == 1)]
        low, high = min(band[0], scale.low / 2), max(band[1], scale.high / 2)  # it never closes
        band = float(facts.min(initial=low)), float(facts.max(initial=high))
        merit = macro_f1(band_confusion(blurred, classes, band, True))
        merit -= _WORTH_LESS_SMOOTHING * (smoothing != scale.smoothing)
        choices.append((merit, with_band(new, band, scores, ratings)))
    return max(choices)[1]
