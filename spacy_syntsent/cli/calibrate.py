import json
from dataclasses import asdict, replace
from pathlib import Path

from typer import Option

from ..errors import InputError
from . import options as o


def calibrate(
    source: o.Input,
    label_column: o.LabelColumn,
    output: o.Folder,
    score_column: str | None = Option(None, help="Any tool's scores to calibrate, and not ours."),
    hold_out: o.HoldOut = 0.3,
    seed: o.Seed = 0,
    label_scale: o.LabelScale = None,
    page_lang: o.PageLang = None,
    workers: o.Workers = None,
    *,
    reading: o.Reading,
    scoring: o.Scoring,
) -> None:
    """Find the neutral band, and the cut points of the stars, that suit your ratings."""
    import numpy as np

    from ..files.atomic import check_folder_output, finished
    from ..files.ratings import read_numbers
    from ..files.readers import open_table
    from ..jobs.facets import open_ratings
    from ..jobs.scorer import Item
    from ..jobs.summary import Summary
    from ..learning.calibration import calibrate_scores
    from ..learning.rated import copies_of
    from ..pipeline.sentiment_rules import SentimentRules
    from ..sentiment.scale import Scale
    from ..views.calibration import calibration_page, verdict
    from ..views.phrases import Phrases
    from ..views.terminal import print_calibration
    from .rated_rows import note_fitting, plain_sentences, polarity_and_text, usable_rows

    check_folder_output(output, source)
    if score_column:
        if scoring.model or scoring.lexicons or scoring.preset or scoring.rules_only:
            raise InputError("--score-column is already scored, so options of scoring do not apply")
        table = open_table(source, **asdict(replace(reading, text_column=score_column)))
        summary = Summary(table, "been left out")
    else:
        job = o.open_job(source, reading, scoring, workers)
        table, summary = job.table, job.summary
    phrases = Phrases.choose(page_lang, None if score_column else job.scorer.settings.lang)
    ratings = open_ratings(table, label_column, label_scale)
    lost: list[str] = []  # the plain sentences whose labels change
    if score_column:
        nlp, scores = None, read_numbers(table.cells(score_column), score_column, table.number_at)
        usable = ratings.known & ~np.isnan(scores)
        for is_usable in usable:
            summary.add_row([None], [None if is_usable else "there is no rating, or no score"])
        rows = np.flatnonzero(usable)
        before = Scale(0.0, 0.0, 0.0, ())
        result = calibrate_scores(scores[rows], ratings[rows], before, hold_out, seed)
    else:
        rows, pairs = usable_rows(job, ratings.known, polarity_and_text)
        rules = SentimentRules.of(nlp := job.scorer.pipeline(job.scorer.settings.lang))
        before, scores = rules.analyzer.scale, np.array([polarity for polarity, _ in pairs])
        copies = copies_of([text for _, text in pairs])
        result = calibrate_scores(scores, ratings[rows], before, hold_out, seed, copies)
        plain = (text.analysis for text in job.scorer([*map(Item, plain_sentences(nlp.lang))]))
        label = result.scale.label
        lost = [one.text for one in plain if one and label(one.score.polarity) != one.score.label]
        options = o.given(reading, scoring, method="calibrate", hold_out=hold_out, seed=seed)
        options |= {"label_column": label_column, "label_scale": label_scale}
        note_fitting(nlp, job, options)
        rules.analyzer = replace(rules.analyzer, scale=result.scale)
    print_calibration(result, ratings.description, verdict(result, before, lost, Phrases("en")))
    band = result.scale.low, result.scale.high
    name, classes = Path(table.name).name, ratings.classes[rows]
    page = calibration_page(name, result, before, lost, classes, phrases)
    with finished(output) as draft:
        nlp.to_disk(draft) if nlp else draft.mkdir()
        (draft / "calibration.html").write_text(page, encoding="utf-8")
        cuts = {"neutral": band, "star_cuts": result.scale.star_cuts, "quartiles": result.quartiles}
        (draft / "calibration.json").write_text(json.dumps(cuts, indent=2), encoding="utf-8")
    print(f"Saved {output}, with a plot in {output / 'calibration.html'}.")
    summary.report(f"used {summary.used:,}")
