"""Calibrate a scale to ratings, by the quartile method of Vassallo, Gabrieli, Basile and Bosco."""

from collections.abc import Sequence

import numpy as np

from ..files.ratings import Ratings
from ..results.calibration import Calibration
from ..results.metrics import hold_out, macro_f1
from ..sentiment.scale import Scale
from .cuts import band_confusion, quartile_band, quartiles, star_cuts, validate_splits
from .rated import LEAST_ROWS


def calibrate_scores(
    scores: np.ndarray,
    ratings: Ratings,
    scale: Scale,
    share: float,
    seed: int,
    copies: np.ndarray | None = None,
) -> Calibration:
    """`scale` is the one in use. It has star cuts only if the scores are our own."""
    ratings.require(LEAST_ROWS)
    classes, own = ratings.classes, bool(scale.star_cuts)
    held = hold_out(classes, share, seed, copies)
    silent = (scores == 0) & own
    band = quartile_band(scores[~held], classes[~held], own)
    bands = {"before": (scale.low, scale.high), "after": band, "0": (0.0, 0.0), "±0.5": (-0.5, 0.5)}
    matrices = {
        name: band_confusion(scores[held], classes[held], limits, own)
        for name, limits in bands.items()
        if own or name != "0"
    }
    if macro_f1(matrices["after"]) > macro_f1(matrices["before"]):
        scale = scale._replace(low=band[0], high=band[1])
    errors = None
    if ratings.are_stars and (learn := ~held & ~silent).any():
        stars = (3 + 2 * ratings.levels).round()
        cuts = star_cuts(scores[learn], stars[learn])

        def error(points: Sequence[float]) -> float:
            ours = scale._replace(star_cuts=points).stars(scores)
            found = ours if own else 1 + np.searchsorted(points, scores, "right")
            return float(np.abs(found - stars)[held].mean())

        before, after = error(scale.star_cuts) if own else np.inf, error(cuts)
        errors, scale = (before, after), scale._replace(star_cuts=cuts) if after < before else scale
    return Calibration(
        scores,
        quartiles(scores[~held]),
        validate_splits(scores, classes, seed, own),
        band,
        matrices,
        errors,
        scale,
    )
