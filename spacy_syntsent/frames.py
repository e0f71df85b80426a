"""Score and summarise lists, and the tables of pandas, polars and Dask."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd
from spacy.language import Language

from .files.table import SAMPLE_ROWS, Row, Table, first_rows
from .jobs.cluster import worker_scorer
from .jobs.facets import read_facets
from .jobs.frame_texts import (
    arrays,
    as_series,
    find_texts,
    outcomes_of,
    results_of,
    score_part,
    texts_of,
)
from .jobs.plan import Plan
from .jobs.provenance import provenance
from .jobs.request import Request
from .jobs.scorer import RowScorer
from .jobs.scoring import new_names
from .jobs.topic_summary import TopicSummary

Lexicons = Sequence[str | Path] | str | Path | None


class _Job:
    """Some texts as pandas has them, in one part or several, and the plan for scoring them."""

    def __init__(
        self, texts: Any, text_column: Any, request: Request, lexicons: Lexicons, **choices: Any
    ) -> None:
        names = [lexicons] if isinstance(lexicons, str | Path) else lexicons or []
        scorer = RowScorer.configure(lexicons=names, only_lexicons=bool(names), **choices)
        self.settings = scorer.settings
        self.is_dask = hasattr(texts, "map_partitions")
        self.is_polars = type(texts).__module__.startswith("polars") and hasattr(texts, "iter_rows")
        is_table = self.is_dask or self.is_polars or isinstance(texts, pd.DataFrame)
        self.texts = texts if is_table else as_series(texts)
        self.head = self._head()
        self.places = find_texts(self.head, text_column)
        plan = request.plan.for_columns([place.name for place in self.places], request.lean)
        every = (t for part in self.parts() for row in texts_of(part, self.places) for t in row)
        with worker_scorer(self.settings) as loaded:
            request = Request(plan, {}, request.own_topics)
            self.plan = request.with_topics_of(loaded, plan.with_leans(every)).plan

    def parts(self, labels: Sequence[Hashable] | None = None) -> Iterator[Any]:
        """Of polars only the text columns, or those with these labels, are converted."""
        if self.is_dask:
            yield from (part.compute() for part in self.texts.partitions)
        elif self.is_polars:
            wanted = [place.column for place in self.places] if labels is None else labels
            yield pd.DataFrame({name: self.texts[name].to_list() for name in wanted}, dtype=object)
        else:
            yield self.texts

    def as_table(self, wanted: Sequence[Hashable]) -> Table:
        """Its columns that are no texts, for `read_facets`."""
        labels = [] if self.head.ndim == 1 else list(self.head.columns)
        texts = {place.column for place in self.places if not place.inside} - set(wanted)
        labels = [label for label in labels if label not in texts]

        def rows() -> Iterator[Row]:
            for part in self.parts(labels) if labels else ():
                for start in range(0, len(part), SAMPLE_ROWS):
                    some = part.iloc[start : start + SAMPLE_ROWS][labels].astype(object)
                    for row in some.where(some.notna(), None).to_numpy():
                        yield dict(zip(map(str, labels), row, strict=True))

        return Table("the table", "frame", list(map(str, labels)), rows, sample=first_rows(rows()))

    def _head(self) -> Any:
        if self.is_polars:
            return self.texts.head(SAMPLE_ROWS).to_pandas()
        for part in self.parts():
            if len(part):
                break
        return part


def score(
    texts: Any,
    *,
    text_column: Hashable | list = None,
    per: str = "text",
    topics: Any = None,
    lean: Mapping[Any, str] | None = None,
    lang: str | None = None,
    lexicons: Lexicons = None,
    model: str | Path | Language | None = None,
    preset: str | None = None,
    explain: bool = False,
) -> Any:
    """A table of `polarity`, `polarity_label` and `stars`, with the index of `texts`.

    A DataFrame, of pandas, polars or Dask, comes back with those columns added. Without `lang`
    there is a `lang` column too. `lexicons` is the whole list, as it is for `load`.

    With `per` as "sentence", "opinion" or "topic", a row and its index come once for each of those.
    """
    request = Request(Plan(per, explain), lean or {}, topics)
    job = _Job(texts, text_column, request, lexicons, lang=lang, model=model, preset=preset)
    given = job.settings, job.plan, job.places
    if job.is_polars:
        return _score_polars(job)
    if not job.is_dask:
        return score_part(job.texts, *given)
    from dask import delayed

    held = (delayed(value, traverse=False) for value in given)
    return texts.map_partitions(score_part, *held, meta=score_part(job.head.iloc[:0], *given))


def topics(
    texts: Any,
    *,
    text_column: Hashable | list = None,
    topics: Any = None,
    group_by: Hashable | list = None,
    date_column: Hashable = None,
    period: str = "month",
    day_first: bool | None = None,
    label_column: Hashable = None,
    label_scale: tuple[float, float] | None = None,
    lean: Mapping[Any, str] | None = None,
    lang: str | None = None,
    lexicons: Lexicons = None,
    model: str | Path | Language | None = None,
    preset: str | None = None,
) -> pd.DataFrame:
    """A row for each topic, with the counts of `score(per="topic")` and what is said.

    With `group_by` or `date_column`, a row for each group, period and topic. Its `attrs` say what
    it was made with.
    """
    options = {name: value for name, value in locals().items() if name != "texts"}
    options["period"] = None if date_column is None else period
    request = Request(Plan("topic", with_said=True), lean or {}, topics)
    job = _Job(texts, text_column, request, lexicons, lang=lang, model=model, preset=preset)
    groups = group_by if isinstance(group_by, list) else [] if group_by is None else [group_by]
    date, label = (None if name is None else str(name) for name in (date_column, label_column))
    table = job.as_table(groups)
    facets = read_facets(table, list(map(str, groups)), date, day_first, None, label, label_scale)
    summary = TopicSummary(facets, period, several_columns=False, crossed=True)
    given, langs = (job.settings, job.plan, job.places), set[str]()
    found = (outcome for part in job.parts() for outcome in outcomes_of(part, *given))
    for place, outcome in enumerate(found):
        summary.add(place, outcome.results)
        langs.update(filter(None, outcome.langs))
    ((_, breakdown),) = summary.breakdowns()
    frame = pd.DataFrame(dict(arrays(*breakdown)))
    with worker_scorer(job.settings) as scorer:
        frame.attrs = provenance(scorer, langs, job.plan.text_columns, options)
    return frame


def _score_polars(job: _Job) -> Any:
    import polars
    import pyarrow

    (part,) = job.parts()
    rows, results = results_of(outcomes_of(part, job.settings, job.plan, job.places))
    frame = job.texts if job.plan.per == "text" else job.texts[rows]
    types = {float: pyarrow.float64(), str: pyarrow.string(), int: pyarrow.int64(), list: None}
    columns = job.plan.columns(job.settings)
    return frame.with_columns(
        polars.Series(
            given, pyarrow.array([result[name] for result in results], types[columns[name]])
        )
        for name, given in new_names(frame.columns, columns).items()
    )
