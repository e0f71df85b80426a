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
    from ..jobs.rated_rows import add_classifier, note_fitting, parsed_cells, usable_docs
    from ..learning import methods
    from ..learning.classifier import class_names, learn_classifier
    from ..learning.rated import Rated
    from ..lexicons.rows import write_table
    from ..pipeline.sentiment_rules import SentimentRules
    from ..views.terminal import print_measures, print_table

    check_folder_output(output, source)
    table, summary = job.table, job.summary
    options = o.given(reading, scoring, method=method, hold_out=hold_out, seed=seed)
    options |= {"label_column": label_column, "label_scale": label_scale}
    if method == "classifier":
        labels = class_names(table.cells(label_column))
        nlp, docs, rows = usable_docs(job, labels != "")
        docs = list(SentimentRules.of(nlp).pipe(docs))
        note_fitting(nlp, job, options)
        classifier = add_classifier(nlp, scoring.lexicons or [])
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
    nlp, docs, rows = usable_docs(job, ratings.known)
    learn: methods.Method = methods.learn_values
    if method == "gins":
        learn = partial(methods.learn_gins, seed=seed)
    elif method == "titles":
        learn = partial(methods.learn_titles, one_word=not all_titles, least_count=min_count)
        learn = partial(learn, titles=parsed_cells(nlp, titles, rows))
    rules, rated = SentimentRules.of(nlp), Rated(docs, ratings[rows], rows)
    trial = methods.try_method(rules.analyzer, rated, learn, hold_out, seed)
    print(
        f"Learned from {trial.rows_learned} rows, with {label_column} read as "
        f"{ratings.description}. On {trial.after.sum()} held out:\n"
    )
    print_measures(before=trial.before, after=trial.after)
    analyzer, names, changes = trial.lesson
    if trial.is_better:
        note_fitting(nlp, job, options)
        rules.analyzer = analyzer
        print_table(names, [[str(cell)[:70] for cell in row] for row in changes[:15]])
    else:
        print("The result is no better on the rows held out, so the pipeline keeps its defaults.")
    with finished(output) as draft:
        nlp.to_disk(draft)
        if trial.is_better:
            write_table(changes, draft / "changes.tsv", names)
    listed = f" All {len(changes)} changes are in {output / 'changes.tsv'}."
    print(f"Saved {output}.{listed if trial.is_better else ''}")
    summary.report(f"used {summary.used:,}")
