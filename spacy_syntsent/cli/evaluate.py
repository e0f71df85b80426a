import json
from typing import Annotated

from typer import Option

from . import options as o


def evaluate(
    source: o.Input,
    label_column: o.LabelColumn,
    label_scale: o.LabelScale = None,
    lang: o.Lang = None,
    text_column: o.TextColumn = None,
    lexicons: o.Lexicons = None,
    only_lexicons: o.OnlyLexicons = False,
    model: o.Model = None,
    preset: o.Preset = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON in place of the tables.")] = False,
    workers: o.Workers = None,
    format: o.Format = None,
    sheet: o.Sheet = None,
) -> None:
    """Compare the labels with your ratings. A rated row that gets no score counts as wrong."""
    reading = {"text_column": text_column, "format": format, "sheet": sheet}
    table, column, scorer = o.open_job(
        source,
        reading,
        lang=lang,
        model=model,
        lexicons=lexicons,
        only_lexicons=only_lexicons,
        preset=preset,
    )

    import numpy as np

    from ..files.ratings import read_ratings
    from ..jobs.scoring import scored_rows
    from ..jobs.workers import default_workers
    from ..learning.metrics import confusion, summarise
    from ..sentiment.scale import LABELS
    from ..views.terminal import print_confusion, print_measures

    ratings = read_ratings(table.cells(label_column), label_column, label_scale)
    results = scored_rows(table, column, scorer, workers or default_workers(source))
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
        return
    print(
        f"{rated} rows, with {label_column} read as {ratings.description}"
        + (f"; {unrated} more have no rating" if unrated else "")
        + "\n"
    )
    print_measures(result=matrix)
    print_confusion(matrix)
