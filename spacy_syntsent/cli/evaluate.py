import json
from typing import Any

from typer import Option

from ..errors import InputError
from . import options as o


def evaluate(
    source: o.Input,
    label_column: o.LabelColumn,
    label_scale: o.LabelScale = None,
    score_column: list[str] | None = Option(None, help="Another tool's scores. Repeatable."),
    score_band: tuple[float, float] | None = Option(
        None, metavar="LOW HIGH", help="The scores of --score-column that are neutral."
    ),
    target_column: o.TargetColumn = None,
    lean: o.Lean = None,
    as_json: bool = Option(False, "--json", help="Print JSON in place of the tables."),
    workers: o.Workers = None,
    *,
    reading: o.ReadingAnswers,
    scoring: o.Scoring,
) -> None:
    """Compare the labels with your ratings. A rated row that gets no score counts as wrong."""
    if score_band and not score_column:
        raise InputError("--score-band needs a --score-column")
    asking = o.Asking(lean, None, None)
    job = o.open_job(source, reading, scoring, workers, asking, target_column=target_column)

    import numpy as np

    from ..jobs.facets import group_names, open_ratings
    from ..jobs.other_scores import predicted_classes, read_other_scores
    from ..jobs.provenance import provenance, provenance_line
    from ..results.metrics import confusion, summarise
    from ..views.terminal import print_confusion, print_measures, print_table

    ratings = open_ratings(job.table, label_column, label_scale)
    others = {name: read_other_scores(job.table, name, score_band) for name in score_column or ()}
    column = job.table.question_column
    questions = np.array(group_names(job.table.cells(column)) if column else [], object)
    (ours, predicted), *more = predicted_classes(job, label_scale).items()
    truth, known = ratings.classes[ratings.known], ratings.known
    more += [(name, classes) for name, (classes, _) in others.items()]
    matrix = confusion(truth, predicted[known])
    theirs = {name: confusion(truth, classes[known]) for name, classes in more}
    masks = ((name, known & (questions == name)) for name in sorted(set(questions)))
    by_question = {q: confusion(ratings.classes[m], predicted[m]) for q, m in masks if m.any()}
    rated, unrated = len(truth), int((~known).sum())
    options = o.given(reading, asking, scoring, label_column=label_column, label_scale=label_scale)
    options |= {"target_column": target_column}
    facts = provenance(job, options | {"score_column": score_column, "score_band": score_band})

    def figures(counts: Any) -> dict:
        measures = {name: estimate._asdict() for name, estimate in summarise(counts).items()}
        return {**measures, "confusion": counts.tolist()}

    if as_json:
        result = {"rows": rated, "unrated": unrated, **figures(matrix), **facts}
        if theirs:
            result["others"] = {name: figures(counts) for name, counts in theirs.items()}
        if column:
            result["questions"] = {name: figures(counts) for name, counts in by_question.items()}
        print(json.dumps(result, indent=2))
    else:
        rest = f"; {unrated} more have no rating" if unrated else ""
        print(f"{rated} rows, with {label_column} read as {ratings.description}{rest}")
        for name, (_, description) in others.items():
            print(f"{name} is read as {description}")
        print()
        print_measures(**{ours if theirs and ours not in theirs else "result": matrix}, **theirs)
        print_confusion(matrix)
        if column:
            rows = [(q, m.sum(), *[*summarise(m).values()][:3]) for q, m in by_question.items()]
            print_table([column, "rows", "accuracy", "macro F1", "kappa"], rows)
        print(provenance_line(facts))
    job.summary.report(f"compared {rated:,} with their ratings")
