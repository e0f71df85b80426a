"""The page of a calibration: what changed, and the scores of each class of ratings."""

import numpy as np

from ..results.calibration import Calibration
from ..results.metrics import classify, macro_f1
from ..sentiment.scale import LABELS, Scale
from .pages import fill
from .phrases import Phrases

_BINS = 40


def calibration_page(
    name: str, result: Calibration, before: Scale, classes: np.ndarray, phrases: Phrases
) -> str:
    """Write the page. `classes` are those of the ratings, one for each score."""
    scores, after, are_ours = result.scores, result.scale, bool(before.star_cuts)

    def labels(scale: Scale) -> np.ndarray:
        return scale.classes(scores) if are_ours else classify(scores, scale.low, scale.high)

    ends = [before.low, before.high, after.low, after.high]
    edges = np.histogram_bin_edges(np.append(scores, ends), _BINS)
    charts = {}
    for place in np.unique(classes):
        counts = np.bincount(labels(after)[rows := classes == place], minlength=len(LABELS))
        histogram = np.histogram(scores[rows], edges)[0].tolist()
        charts[LABELS[place]] = {"counts": histogram, "split": (counts / rows.sum()).tolist()}
    matrices = [result.matrices[key] for key in ("before", "after")]
    return fill(
        "calibration.html",
        phrases,
        name=name,
        result=result,
        before=before,
        after=after,
        are_ours=are_ours,
        relabelled=int((labels(before) != labels(after)).sum()),
        held=int(matrices[0].sum()),
        accuracies=[np.trace(matrix) / matrix.sum() for matrix in matrices],
        f1s=[float(macro_f1(matrix)) for matrix in matrices],
        errors=[error if np.isfinite(error) else None for error in result.star_errors or ()],
        charts=charts,
        ticks=_ticks(edges[0], edges[-1]),
        place=lambda score: round(100 * (score - edges[0]) / (edges[-1] - edges[0]), 2),
    )


def _ticks(low: float, high: float) -> list[float]:
    """Choose a few round numbers."""
    unit = 10.0 ** np.floor(np.log10((high - low) / 6))
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= (high - low) / 6)
    return (step * np.arange(np.ceil(low / step), np.floor(high / step) + 1) + 0.0).tolist()
