from functools import partial
from typing import Literal

from typer import Option

from ..errors import InputError
from . import options as o


def fit(
    source: o.Input,
    label_column: o.LabelColumn,
    output: o.Folder,
    method: Literal["values", "titles", "gins", "classifier"] = Option(
        "values", help="Learn words and values, a lexicon from titles, intensifiers, or labels."
    ),
    title_column: str = Option("title", help="For titles: the column of titles."),
    all_titles: bool = Option(False, "--all-titles", help="For titles: not only one-word ones."),
    min_count: int = Option(3, min=1, help="For titles: how many must have a word."),
    hold_out: o.HoldOut = 0.2,
    seed: o.Seed = 0,
    label_scale: o.LabelScale = None,
    *,
    reading: o.Reading,
    scoring: o.Scoring,
) -> None:
    """Learn from your ratings, test on rows held out, and save a pipeline for --model."""
    job = o.open_job(source, reading, scoring)

    from ..files.atomic import check_folder_output, finished
    from ..jobs.facets import open_ratings
    from ..learning.adaptation import learn_values
    from ..learning.classifier import class_names, learn_classifier
    from ..learning.intensifiers import learn_gins
    from ..learning.titles import learn_titles
    from ..lexicons.rows import write_table
    from ..views.terminal import print_gains, print_table
    from . import rated_rows

    check_folder_output(output, source)
    table, summary, nlp = job.table, job.summary, job.scorer.pipeline(job.scorer.settings.lang)
    options = o.given(reading, scoring, method=method, hold_out=hold_out, seed=seed)
    options |= {"label_column": label_column, "label_scale": label_scale}
    if method == "classifier":
        labels = class_names(table.cells(label_column))
        rows, docs = rated_rows.usable_docs(job, labels != "")
        rated_rows.note_fitting(nlp, job, options)
        classifier = rated_rows.add_classifier(nlp, scoring.lexicons or [])
        measures = learn_classifier(classifier, docs, labels[rows], hold_out, seed)
        print_table(["Percent, on the rows held out", "rules' labels", "classifier"], measures)
        with finished(output) as draft:
            nlp.to_disk(draft)
        print(f"Saved {output}. With --model, `score` adds its choice as the column category.")
        return summary.report(f"used {summary.used:,}")
    if job.scorer.settings.classifier:
        problem = f"the classifier in {scoring.model} depends on its present rules"
        raise InputError(f"{problem}: start from a pipeline without one")
    ratings = open_ratings(table, label_column, label_scale)
    titles = table.cells(title_column) if method == "titles" else []
    trial = rated_rows.open_trial(job, ratings, hold_out, seed)
    if method == "values" and not trial.try_scale():
        table.notes["band"] = "the neutral band is kept: it needs 10 rows of each of three classes"
    if trial.model.layer is not None:
        trial.try_layer()
    if method == "gins":
        trial.try_method("intensifiers", partial(learn_gins, seed=seed))
    elif method == "titles":
        learn = partial(learn_titles, titles=rated_rows.parsed_cells(nlp, titles, trial.rated.rows))
        trial.try_method("titles", partial(learn, one_word=not all_titles, least_count=min_count))
    else:
        learn = partial(learn_values, extension=job.scorer.rules(nlp.lang).extension)
        trial.try_method("lexicon", partial(learn, plain=trial.plain.docs))
    print(f"Learned from {summary.used} rows, with {label_column} read as {ratings.description}.")
    print_gains(trial.before, trial.after, trial.gains, is_better := trial.is_better)
    header, *changes = (is_better and trial.model.changes) or [()]
    if is_better:
        rated_rows.note_fitting(nlp, job, options)
        rated_rows.adopt(nlp, trial.result())
    else:
        print("The result is no better on the rows held out, so the pipeline keeps its defaults.")
    with finished(output) as draft:
        nlp.to_disk(draft)
        if changes:
            write_table(changes, draft / "changes.tsv", header)
            print_table(header, [[str(cell)[:70] for cell in row] for row in changes[:15]])
    listed = f" All {len(changes)} changes are in {output / 'changes.tsv'}."
    print(f"Saved {output}.{listed if changes else ''}")
    summary.report(f"used {summary.used:,}")
