import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from ..errors import InputError
from . import options as o


def calibrate(
    source: o.Input,
    label_column: o.LabelColumn,
    output: o.Folder,
    score_column: Annotated[
        str | None,
        Option(help="Calibrate this column of scores from any tool, and save no pipeline."),
    ] = None,
    hold_out: o.HoldOut = 0.3,
    seed: o.Seed = 0,
    label_scale: o.LabelScale = None,
    lang: o.Lang = None,
    text_column: o.TextColumn = None,
    lexicons: o.Lexicons = None,
    only_lexicons: o.OnlyLexicons = False,
    model: o.Model = None,
    preset: o.Preset = None,
    format: o.Format = None,
    sheet: o.Sheet = None,
) -> None:
    """Find the neutral band, and the cut points of the stars, that suit your ratings."""
    import numpy as np

    from ..files.atomic import check_folder_output, finished
    from ..files.ratings import read_numbers, read_ratings
    from ..files.readers import open_table
    from ..jobs.rated_rows import usable_docs
    from ..learning.calibration import calibrate_scores
    from ..learning.parsed import polarities
    from ..learning.rated import copies_of
    from ..pipeline.sentiment_rules import SentimentRules
    from ..sentiment.scale import Scale
    from ..views import charts
    from ..views.terminal import print_calibration

    check_folder_output(output, source)
    reading = {"text_column": score_column or text_column, "format": format, "sheet": sheet}
    if score_column:
        if model or lexicons or preset:
            raise InputError(
                "--score-column is already scored, so --model, --lexicon and --preset do not apply"
            )
        table, column = open_table(source, **reading)
    else:
        table, column, scorer = o.open_job(
            source,
            reading,
            lang=lang,
            model=model,
            lexicons=lexicons,
            only_lexicons=only_lexicons,
            preset=preset,
        )
    ratings = read_ratings(table.cells(label_column), label_column, label_scale)
    if score_column:
        nlp, scores = None, read_numbers(table.cells(column), column)
        rows = np.flatnonzero(ratings.known & ~np.isnan(scores))
        result = calibrate_scores(
            scores[rows], ratings[rows], Scale(0.0, 0.0, 0.0, ()), hold_out, seed
        )
    else:
        nlp, docs, rows = usable_docs(table, column, scorer, ratings.known)
        rules = SentimentRules.of(nlp)
        result = calibrate_scores(
            polarities(rules.analyzer, docs),
            ratings[rows],
            rules.analyzer.scale,
            hold_out,
            seed,
            copies_of(docs),
        )
        rules.analyzer = replace(rules.analyzer, scale=result.scale)
    print_calibration(result, ratings.description)
    band = result.scale.low, result.scale.high
    chart = charts.scores_by_class(result.scores, ratings.classes[rows], band, result.quartiles)
    with finished(output) as draft:
        nlp.to_disk(draft) if nlp else draft.mkdir()
        page = charts.page(
            "calibration.html", {"scores": chart}, name=Path(table.name).name, band=band
        )
        (draft / "calibration.html").write_text(page, encoding="utf-8")
        summary = {
            "neutral": band,
            "star_cuts": result.scale.star_cuts,
            "quartiles": result.quartiles,
        }
        (draft / "calibration.json").write_text(json.dumps(summary, indent=2), encoding="utf-8")
    print(f"Saved {output}, with a plot in {output / 'calibration.html'}.")
