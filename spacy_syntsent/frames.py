"""Score and summarise lists, and the tables of pandas, polars and Dask."""

import warnings
from collections.abc import Hashable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd
from spacy.language import Language

from .files.frames import as_frame, frame_table, is_dask, is_polars, read_frame, with_columns
from .jobs.cluster import process_scorer
from .jobs.facets import read_facets
from .jobs.job import Job
from .jobs.plan import Plan
from .jobs.provenance import provenance
from .jobs.scorer import NO_TEXT, RowScorer, Settings
from .jobs.scoring import new_names
from .jobs.topic_summary import TopicSummary, as_rows
from .jobs.units import new_columns, new_rows


def score(
    texts: Any,
    *,
    text_column: Hashable | list = None,
    target_column: Hashable = None,
    question_column: Hashable = None,
    per: str = "text",
    topics: Any = None,
    fields: Any = None,
    lean: Mapping[Any, str] | None = None,
    lang: str | None = None,
    lexicons: Any = None,
    model: str | Path | Language | None = None,
    preset: str | None = None,
    rules_only: bool = False,
    explain: bool = False,
) -> Any:
    """Give a table of `polarity`, `polarity_label` and `stars`, with the index of `texts`.

    A DataFrame, of pandas, polars or Dask, comes back with those columns added. Without `lang`
    there is a `lang` column too. `lexicons` is the whole list, as it is for `load`.

    With `per` as "sentence", "opinion" or "topic", a row and its index come once for each of those.
    With `target_column`, a row's result is what its text says of the name there. With
    `question_column`, `lean` can name a question. Texts that get no score bring a warning, and
    pandas' `attrs["left_out"]` counts them by cause.
    """
    plan = Plan.checked(per, explain, lean, topics, fields)
    scorer = _scorer(lexicons, lang=lang, model=model, preset=preset, rules_only=rules_only)
    table = read_frame(frame := as_frame(texts), text_column, target_column, question_column)
    job = Job(table, scorer, plan)
    if is_dask(frame):
        from dask import delayed

        keys = table.text_columns, table.target_column, table.question_column
        choices = scorer.settings, plan.with_topics(scorer, [table]), keys
        meta = _score_part(frame.partitions[0].head(0), *choices)
        held = (delayed(choice, traverse=False) for choice in choices)
        return frame.map_partitions(_score_part, *held, meta=meta)
    scored, left_out = _with_scores(frame, job), _left_out(job)
    if not is_polars(frame):
        scored.attrs["left_out"] = left_out
    return scored


def topics(
    texts: Any,
    *,
    table: str | list[str] = "topics",
    text_column: Hashable | list = None,
    question_column: Hashable = None,
    topics: Any = None,
    fields: Any = None,
    group_by: Hashable | list = None,
    date_column: Hashable = None,
    period: str = "month",
    day_first: bool | None = None,
    label_column: Hashable = None,
    label_scale: tuple[float, float] | None = None,
    lean: Mapping[Any, str] | None = None,
    lang: str | None = None,
    lexicons: Any = None,
    model: str | Path | Language | None = None,
    preset: str | None = None,
    rules_only: bool = False,
) -> Any:
    """Give a DataFrame with a row for each topic: the counts of `score(per="topic")`, and quotes.

    With `group_by` or `date_column`, a row for each group, period and topic. `table` may instead be
    "problems" or "changes", or a list of such names for a dict of DataFrames. The `attrs` of each
    say what it was made with, and count the texts that were `left_out`.
    """
    plan = Plan.checked("topic", False, lean, topics, fields)
    scoring = {"lang": lang, "lexicons": lexicons, "model": model, "preset": preset}
    scorer = _scorer(**scoring, rules_only=rules_only)
    job = Job(read_frame(as_frame(texts), text_column, None, question_column), scorer, plan)
    groups = group_by if isinstance(group_by, list) else [] if group_by is None else [group_by]
    date, label = (None if name is None else str(name) for name in (date_column, label_column))
    facets = read_facets(job.table, [*map(str, groups)], date, day_first, None, label, label_scale)
    summary = TopicSummary(job, facets, period, crossed=True)
    for name in (names := [table] if isinstance(table, str) else table):
        summary.check(name)
    summary.count()
    options = {"text_column": text_column, "question_column": question_column, "topics": topics}
    options |= {"fields": fields, "group_by": group_by, "date_column": date_column}
    options |= {"period": date and period, "day_first": day_first, "label_column": label_column}
    options |= {"label_scale": label_scale, "lean": lean, **scoring}
    facts = provenance(job, options | {"rules_only": rules_only or None})
    facts |= {"left_out": _left_out(job), "notes": [*job.table.notes.values()]}
    frames = {}
    for name in names:
        columns, rows = as_rows(summary.table(name))
        cells = {column: (kind, [row[column] for row in rows]) for column, kind in columns.items()}
        frames[name] = with_columns(pd.DataFrame(index=range(len(rows))), cells)
        frames[name].attrs = facts
    return frames[table] if isinstance(table, str) else frames


def _scorer(lexicons: Any, **choices: Any) -> RowScorer:
    is_one = isinstance(lexicons, str | Path | Mapping) or hasattr(lexicons, "columns")
    sources = [lexicons] if is_one else list(lexicons or ())
    scorer = RowScorer.configure(lexicons=sources, only_lexicons=bool(sources), **choices)
    return process_scorer(scorer)


def _left_out(job: Job) -> dict[str, int]:
    """Count the texts with no score by cause, and warn of them unless they are only empty."""
    for cause, line in job.summary.problem_lines().items():
        if not cause.endswith(NO_TEXT):
            warnings.warn(line.replace("--lang", "lang="), stacklevel=3)
    return {cause.partition(" (--")[0]: count for cause, count in job.summary.problems.items()}


def _score_part(part: Any, settings: Settings, plan: Plan, keys: tuple) -> pd.DataFrame:
    """Score one partition. Dask cannot write lists of objects to Parquet, so they become JSON."""
    table = frame_table(part)  # its own first rows may lack a nested column
    table.text_columns, table.target_column, table.question_column = keys
    job = Job(table, process_scorer(RowScorer(settings)), plan, is_part=True)
    scored = _with_scores(part, job, lists=str)
    _left_out(job)
    return scored


def _with_scores(frame: Any, job: Job, lists: type = list) -> Any:
    """Run the job of a frame of pandas or polars, and add the new columns to it."""
    results = [cells for _, cells in new_rows(job)]
    ours = {name: lists if kind is list else kind for name, kind in new_columns(job).items()}
    names = new_names(job.table.columns if frame.shape[1:] else (), ours)
    columns = {names[n]: (ours[n], [row[n] for rows in results for row in rows]) for n in ours}
    return with_columns(frame, columns, None if job.plan.per == "text" else [*map(len, results)])
