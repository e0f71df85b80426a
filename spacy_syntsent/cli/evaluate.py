import json
from typing import Annotated

from typer import Option

from ..errors import InputError
from . import options as o


def evaluate(
    source: o.Input,
    label_column: o.LabelColumn,
    label_scale: o.LabelScale = None,
    score_column: Annotated[
        list[str] | None,
        Option(help="Another tool's scores or labels, to set beside ours. Repeatable."),
    ] = None,
    score_band: Annotated[
        tuple[float, float] | None,
        Option(metavar="LOW HIGH", help="The scores of --score-column that are neutral."),
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON in place of the tables.")] = False,
    workers: o.Workers = None,
    *,
    reading: o.Reading,
    scoring: o.Scoring,
) -> None:
    """Compare the labels with your ratings. A rated row that gets no score counts as wrong."""
    if score_band and not score_column:
        raise InputError("--score-band needs a --score-column")
    table, scorer = o.open_job(source, reading, scoring)

    import numpy as np

    from ..jobs.facets import open_ratings
    from ..jobs.other_scores import read_other_scores
    from ..jobs.plan import Plan
    from ..jobs.provenance import provenance, provenance_line
    from ..jobs.scoring import scored_rows
    from ..jobs.summary import Summary
    from ..jobs.workers import default_workers
    from ..results.metrics import confusion, summarise
    from ..sentiment.scale import LABELS
    from ..views.terminal import print_confusion, print_measures

    ratings = open_ratings(table, label_column, label_scale)
    others = {name: read_other_scores(table, name, score_band) for name in score_column or ()}
    summary = Summary(table)
    results = scored_rows(summary, scorer, Plan(), workers or default_workers(source))
    predicted = np.array([[*LABELS, None].index(result["polarity_label"]) for _, result in results])
    truth = ratings.classes[ratings.known]
    matrix = confusion(truth, predicted[ratings.known])
    theirs = {name: confusion(truth, own[ratings.known]) for name, (own, _) in others.items()}
    rated, unrated = int(matrix.sum()), int((~ratings.known).sum())
    options: dict = {"label_column": label_column, "label_scale": label_scale}
    options |= {"score_column": score_column, "score_band": score_band}
    facts = provenance(
        scorer, summary.languages, table.text_columns, o.given(reading, scoring, **options)
    )

    def figures(own: np.ndarray) -> dict:
        measures = {name: estimate._asdict() for name, estimate in summarise(own).items()}
        return {**measures, "confusion": own.tolist()}

    if as_json:
        found = {"rows": rated, "unrated": unrated, **figures(matrix), **facts}
        if theirs:
            found["others"] = {name: figures(own) for name, own in theirs.items()}
        print(json.dumps(found, indent=2))
    else:
        rest = f"; {unrated} more have no rating" if unrated else ""
        print(f"{rated} rows, with {label_column} read as {ratings.description}{rest}")
        for name, (_, description) in others.items():
            print(f"{name} is read as {description}")
        print()
        ours = "syntsent" if theirs and "syntsent" not in theirs else "result"
        print_measures(**{ours: matrix}, **theirs)
        print_confusion(matrix)
        print(provenance_line(facts))
    summary.report(f"compared {rated:,} with their ratings")
