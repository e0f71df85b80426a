from enum import StrEnum
from typing import Annotated

from typer import Option

from ..errors import InputError
from . import options as o


class Method(StrEnum):
    values = "values"
    titles = "titles"
    gins = "gins"
    classifier = "classifier"


def fit(
    source: o.Input,
    label_column: o.LabelColumn,
    output: o.Folder,
    method: Annotated[
        Method,
        Option(
            help="Learn lexicon values and new words, a lexicon from titles, intensifier "
            "coefficients, or a classifier."
        ),
    ] = Method.values,
    title_column: Annotated[str, Option(help="For titles: the column of titles.")] = "title",
    all_titles: Annotated[
        bool,
        Option("--all-titles", help="For titles: use longer ones too, not only those of one word."),
    ] = False,
    min_count: Annotated[int, Option(min=1, help="For titles: how many must have a word.")] = 3,
    hold_out: o.HoldOut = 0.2,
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
    """Learn from your ratings, test on rows held out, and save a pipeline for --model."""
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

    from ..files.atomic import check_folder_output, finished
    from ..files.cleaning import cell_text, clean
    from ..files.ratings import read_ratings
    from ..jobs.rated_rows import usable_docs
    from ..jobs.scorer import rules_of
    from ..learning import methods
    from ..learning.metrics import macro_f1
    from ..learning.rated import Rated
    from ..lexicons.rows import write_table
    from ..views.terminal import print_measures, print_table

    check_folder_output(output, source)
    cells = table.cells(label_column)
    if method == Method.classifier:
        labels = methods.class_names(cells)
        nlp, docs, rows = usable_docs(table, column, scorer, labels != "")
        measures = methods.learn_classifier(nlp, docs, labels[rows], hold_out, seed, lexicons or [])
        print_table(["Percent, on the rows held out", "rules' labels", "classifier"], measures)
        with finished(output) as draft:
            nlp.to_disk(draft)
        print(
            f"Saved {output}. With --model, `score` adds the classifier's "
            "choice as the column category."
        )
        return
    if "sentiment_classifier" in scorer.pipeline(scorer.settings.lang).pipe_names:
        raise InputError(
            f"the classifier in {model} depends on its present rules: start "
            "from a pipeline without one"
        )
    ratings = read_ratings(cells, label_column, label_scale)
    titles = table.cells(title_column) if method == Method.titles else []
    nlp, docs, rows = usable_docs(table, column, scorer, ratings.known)
    train, held = Rated(docs, ratings[rows], rows).split(hold_out, seed)
    rules = rules_of(nlp)
    original, before = rules.get_data(), held.confusion(nlp)
    if method == Method.titles:
        own = [clean(cell_text(titles[row])[:1000]) for row in train.rows]
        lesson = methods.learn_titles(
            nlp, train, own, one_word=not all_titles, least_count=min_count
        )
    else:
        lesson = (
            methods.learn_gins(nlp, train, seed)
            if method == Method.gins
            else methods.learn_values(nlp, train)
        )
    after = held.confusion(nlp)
    print(
        f"Learned from {len(train.docs)} rows, with {label_column} read as "
        f"{ratings.description}. On {len(held.docs)} held out:\n"
    )
    print_measures(before=before, after=after)
    better = macro_f1(after) > macro_f1(before)
    if better:
        print_table(lesson.columns, [[str(cell)[:70] for cell in row] for row in lesson.rows[:15]])
    else:
        rules.set_data(original)
        print("The result is no better on the rows held out, so the pipeline keeps its defaults.")
    with finished(output) as draft:
        nlp.to_disk(draft)
        if better:
            write_table(lesson.rows, draft / "changes.tsv", lesson.columns)
    print(
        f"Saved {output}."
        + (f" All {len(lesson.rows)} changes are in {output / 'changes.tsv'}." if better else "")
    )
