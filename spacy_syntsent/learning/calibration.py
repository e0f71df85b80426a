"""Calibrate a scale to ratings, by the quartile method of Vassallo, Gabrieli, Basile and Bosco."""

import numpy as np

from ..files.ratings import Ratings
from ..results.calibration import Band, Calibration
from ..results.metrics import hold_out, macro_f1
from ..sentiment.scale import LABELS, Scale
from .cuts import band_confusion, has_enough, quartile_band, quartiles, with_band
from .rated import LEAST_ROWS


def calibrate_scores(
    scores: np.ndarray,
    ratings: Ratings,
    scale: Scale,
    share: float,
    seed: int,
    copies: np.ndarray | None = None,
) -> Calibration:
    """Find a band and stars. `scale` is the one in use, with star cuts if the scores are ours."""
    ratings.require(LEAST_ROWS)
    classes, are_ours = ratings.classes, bool(scale.star_cuts)
    held = hold_out(classes, share, seed, copies)

    def search(rows: np.ndarray) -> Band:
        return quartile_band(scores[rows], classes[rows], are_ours, (scale.low, scale.high))

    def matrix(band: Band, rows: np.ndarray = held) -> np.ndarray:
        return band_confusion(scores[rows], classes[rows], band, are_ours)

    splits = []
    for tenths in range(1, 10):
        band = search(rows := hold_out(classes, tenths / 10, seed))
        f1s = (float(macro_f1(matrix(band, some))) for some in (rows, ~rows))
        splits.append((tenths / 10, band, next(f1s), next(f1s)))
    band, spread = search(~held), quartiles(scores[~held])
    bands = {"before": (scale.low, scale.high), "after": band, "0": (0.0, 0.0), "±0.5": (-0.5, 0.5)}
    matrices = {name: matrix(ends) for name, ends in bands.items() if are_ours or name != "0"}

    def star_error(scale: Scale) -> float:
        stars = 1 + np.searchsorted(scale.star_cuts, scores, "right")
        errors = (scale.stars(scores) if are_ours else stars) - (3 + 2 * ratings.levels).round()
        return float(np.abs(errors[held]).mean()) if scale.star_cuts else np.inf

    # Another tool's scores may need only one threshold, between two classes.
    counts, after = np.bincount(classes, minlength=3), scale
    is_sound = has_enough(classes) or (not are_ours and not counts[1])
    is_better = macro_f1(matrices["after"]) > macro_f1(matrices["before"])
    if is_sound:
        chosen = band if is_better else bands["before"]
        after = with_band(scale, chosen, scores[~held], ratings[~held])
        after = after if are_ours or ratings.are_stars else after._replace(star_cuts=())
    errors = (star_error(scale), star_error(after)) if ratings.are_stars and is_sound else None
    lack = None if is_sound else (LABELS[counts.argmin()], int(counts.min()))
    return Calibration(scores, spread, splits, band, matrices, errors, after, lack)
