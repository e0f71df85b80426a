"""The page of a calibration: what changed, and the scores of each class of ratings."""

import numpy as np

from ..results.calibration import Calibration
from ..results.metrics import accuracy, classify, macro_f1
from ..sentiment.scale import LABELS, Scale
from .pages import fill
from .phrases import Phrases

_BINS = 40


def verdict(result: Calibration, before: Scale, lost: list[str], t: Phrases) -> str:
    """Say what became of the band, why, and at what cost. `lost` are plain sentences."""
    old, new = (
        t("band", low=t.number(low + 0.0, "g"), high=t.number(high + 0.0, "g"))
        for low, high in ((before.low, before.high), result.band)
    )
    if result.shortage:
        label, count = result.shortage
        return t("calibration.few", before=old, n=count, label=t(f"label.{label}"))
    if (before.low, before.high) == (result.scale.low, result.scale.high):
        return t("calibration.kept", before=old, after=new)
    matrices = result.matrices["before"], result.matrices["after"]
    f1s, hits = ([measure(matrix) for matrix in matrices] for measure in (macro_f1, accuracy))
    f1_change, hit_change = (
        t("calibration.change", old=t.number(100 * first, ".1f"), new=t.number(100 * last, ".1f"))
        for first, last in (f1s, hits)
    )
    parts = [t("calibration.moved", before=old, after=new, change=f1_change)]
    parts += [t("calibration.cost", change=hit_change)] * bool(hits[1] < hits[0])
    parts += [t("calibration.plain", example=text) for text in lost[:1]]
    return " ".join(parts)


def calibration_page(
    name: str,
    result: Calibration,
    before: Scale,
    lost: list[str],
    classes: np.ndarray,
    phrases: Phrases,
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
        verdict=verdict(result, before, lost, phrases),
        before=before,
        after=after,
        are_ours=are_ours,
        relabelled=int((labels(before) != labels(after)).sum()),
        held=int(matrices[0].sum()),
        accuracies=[accuracy(matrix) for matrix in matrices],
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
