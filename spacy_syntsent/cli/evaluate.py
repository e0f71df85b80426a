import json
from typing import Annotated

from typer import Option

from . import options as o


def evaluate(
    source: o.Input,
    label_column: o.LabelColumn,
    label_scale: o.LabelScale = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON in place of the tables.")] = False,
    workers: o.Workers = None,
    *,
    reading: o.Reading,
    scoring: o.Scoring,
) -> None:
    """Compare the labels with your ratings. A rated row that gets no score counts as wrong."""
    table, scorer = o.open_job(source, reading, scoring)

    import numpy as np

    from ..jobs.scoring import scored_rows
    from ..jobs.summary import Summary
    from ..jobs.workers import default_workers
    from ..learning.metrics import confusion, summarise
    from ..sentiment.scale import LABELS
    from ..views.terminal import print_confusion, print_measures

    ratings = o.open_ratings(table, label_column, label_scale)
    summary = Summary(table)
    results = scored_rows(summary, scorer, workers or default_workers(source))
    predicted = np.array([[*LABELS, None].index(result["polarity_label"]) for _, result in results])
    matrix = confusion(ratings.classes[ratings.known], predicted[ratings.known])
    rated, unrated = int(matrix.sum()), int((~ratings.known).sum())
    if as_json:
        measures = {name: estimate._asdict() for name, estimate in summarise(matrix).items()}
        print(
            json.dumps(
                {"rows": rated, "unrated": unrated, **measures, "confusion": matrix.tolist()},
                indent=2,
            )
        )
    else:
        rest = f"; {unrated} more have no rating" if unrated else ""
        print(f"{rated} rows, with {label_column} read as {ratings.description}{rest}\n")
        print_measures(result=matrix)
        print_confusion(matrix)
    summary.report(f"compared {rated:,} with their ratings")
