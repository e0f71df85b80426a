"""Find and score the texts of a pandas DataFrame or Series."""

import warnings
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd

from ..errors import InputError
from ..files.cleaning import text_in
from ..files.columns import cell_at, choose_text_column, listed, sample_columns
from ..files.repeats import LONGEST_REPEATED
from ..files.table import SAMPLE_ROWS
from .cluster import worker_scorer
from .plan import Outcome, Plan
from .scorer import TOO_LONG, Settings
from .scoring import new_names
from .workers import chunks

_DTYPES = {float: "float64", str: "string", int: "Int64", list: "object"}


class Place(NamedTuple):
    """Where a table's texts are."""

    name: str
    column: Hashable
    inside: str = ""  # the dotted name of the text, where the column holds objects


def as_series(texts: Any) -> pd.Series:
    if isinstance(texts, pd.Series):
        return texts
    is_table = isinstance(texts, Mapping) or len(getattr(texts, "shape", ())) > 1
    if is_table or not isinstance(texts, Iterable):
        raise InputError(
            f"cannot score a {type(texts).__name__}: give a list of texts, or a DataFrame of "
            "pandas, polars or Dask"
        )
    if hasattr(texts, "to_pylist"):  # an Arrow array, whose items are not strings
        texts = texts.to_pylist()
    return pd.Series([texts] if isinstance(texts, str) else list(texts), dtype=object)


def find_texts(part: pd.DataFrame | pd.Series, wanted: Hashable | list) -> list[Place]:
    """A column's label may be a number or a tuple, as well as a name. A list names several."""
    if isinstance(part, pd.Series):
        return [Place("text" if part.name is None else str(part.name), None)]
    labels = {str(label): label for label in part.columns}
    head = part.head(SAMPLE_ROWS).astype(object)
    values = head.where(head.notna(), None).to_numpy()
    rows = (dict(zip(map(str, part.columns), row, strict=True)) for row in values)
    cells = sample_columns(labels, rows)
    if wanted is None or wanted == []:
        wanted = choose_text_column(cells, "the table", "text_column")
    places = []
    for name in map(str, wanted if isinstance(wanted, list) else [wanted]):
        if name not in cells:
            raise InputError(f"the table has no column of texts {name!r}: it has {listed(cells)}")
        outer = name if name in labels else next(k for k in labels if name.startswith(f"{k}."))
        if list(part.columns).count(labels[outer]) > 1:
            raise InputError(f"the table has more than one column named {outer!r}")
        places.append(Place(name, labels[outer], name[len(outer) + 1 :]))
    if len(set(places)) < len(places):
        raise InputError("text_column names one column twice")
    return places


def texts_of(part: pd.DataFrame | pd.Series, places: Sequence[Place]) -> Iterator[list[str]]:
    """Each row's."""
    columns = (_texts(part if part.ndim == 1 else part[p.column], p.inside) for p in places)
    return map(list, zip(*columns, strict=True))


def outcomes_of(
    part: pd.DataFrame | pd.Series, settings: Settings, plan: Plan, places: Sequence[Place]
) -> Iterator[Outcome]:
    with worker_scorer(settings) as loaded:
        scorer = loaded.for_texts(text for row in texts_of(part, places) for text in row)
    labels = iter(part.index)
    for _, texts in chunks(({}, row) for row in texts_of(part, places)):
        with worker_scorer(settings):
            found = plan(scorer, texts)
        for outcome, label in zip(found, labels, strict=False):
            if TOO_LONG in outcome.problems:
                warnings.warn(f"row {label} has no score: {TOO_LONG}", stacklevel=2)
            yield outcome


def results_of(outcomes: Iterable[Outcome]) -> tuple[list[int], list[dict[str, Any]]]:
    """Each result, and the place of its row."""
    places, results = [], []
    for place, outcome in enumerate(outcomes):
        places += [place] * len(outcome.results)
        results += outcome.results
    return places, results


def score_part(
    part: pd.DataFrame | pd.Series, settings: Settings, plan: Plan, places: Sequence[Place]
) -> pd.DataFrame:
    rows, results = results_of(outcomes_of(part, settings, plan, places))
    whole = part if part.ndim == 2 else pd.DataFrame(index=part.index)
    if plan.per != "text":
        # Arrow would copy a long text for each of its rows, where Python's strings are shared.
        own = (p.column for p in places if part.ndim == 2 and not p.inside)
        long = (c for c in own if any(len(t) > LONGEST_REPEATED for t in _texts(part[c], "")))
        whole = whole.astype(dict.fromkeys(long, object)).iloc[rows]
    columns = plan.columns(settings)
    names = new_names(whole.columns, columns)
    return whole.assign(**{names[name]: column for name, column in arrays(columns, results)})


def arrays(columns: Mapping[str, type], rows: Sequence[Mapping]) -> Iterator[tuple[str, Any]]:
    for name, kind in columns.items():
        yield name, pd.Series([row[name] for row in rows], dtype=_DTYPES[kind]).array


def _texts(cells: pd.Series, inside: str) -> Iterator[str]:
    for label, cell, missing in zip(cells.index, cells, cells.isna(), strict=True):
        if inside and isinstance(cell, Mapping):
            cell = cell_at(cell, inside)
        if (text := "" if missing else text_in(cell)) is None:
            raise InputError(f"row {label} holds objects, not a text: give a DataFrame of them")
        yield text
