"""The classes that a job predicts, and those of another tool's scores, to set side by side."""

from contextlib import suppress

import numpy as np

from ..errors import InputError
from ..files.ratings import Range, read_numbers, read_ratings
from ..files.table import Table
from ..results.metrics import UNSCORED, classify
from ..sentiment.scale import LABELS
from .job import Job
from .scorer import CLASSIFIER
from .units import new_rows

_VADER_BAND = 0.05  # its authors' threshold, which the score itself reaches


def predicted_classes(job: Job, scale: Range | None) -> dict[str, np.ndarray]:
    """Run a job. Give each row's class by its classifier, if it has one, and by the rules."""
    systems = {"syntsent": ("polarity_label", {label: i for i, label in enumerate(LABELS)})}
    if job.scorer.settings.classifier and not job.table.target_column:
        labels = job.scorer.pipeline(job.scorer.settings.lang).get_pipe(CLASSIFIER).labels
        ratings = read_ratings(labels, "the classifier's labels", scale)
        classes = np.where(ratings.known, ratings.classes, UNSCORED)
        categories = dict(zip(labels, classes, strict=True))
        systems = {"classifier": ("category", categories), "rules": systems["syntsent"]}
    rows = [
        [classes.get(cells[column], UNSCORED) for column, classes in systems.values()]
        for _, (cells,) in new_rows(job)
    ]
    return dict(zip(systems, np.array(rows).T, strict=True))


def read_other_scores(table: Table, column: str, band: Range | None) -> tuple[np.ndarray, str]:
    """Give places in LABELS, or UNSCORED, and say how the column was understood."""
    cells, numbers = table.cells(column), None
    if band:
        if band[0] > band[1]:
            raise InputError("--score-band takes the low end first")
        described = f"scores that are neutral from {band[0]:g} to {band[1]:g}"
        return classify(read_numbers(cells, column, table.number_at), *band), described
    with suppress(InputError):
        numbers = read_numbers(cells, column)
    if numbers is not None and (numbers < 0).any() and not (np.abs(numbers) > 1).any():
        inside = np.nextafter(_VADER_BAND, 0)
        return classify(numbers, -inside, inside), f"scores that are neutral within ±{_VADER_BAND}"
    advice = f"say which scores of {column!r} are neutral, as in --score-band -0.05 0.05"
    if numbers is not None and (numbers % 1 > 0).any():
        raise InputError(advice)
    try:
        ratings = read_ratings(cells, column, None, table.number_at)
    except InputError as error:
        raise error if numbers is None else InputError(advice) from None
    return np.where(ratings.known, ratings.classes, UNSCORED), ratings.description
