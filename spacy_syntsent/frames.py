"""Score lists, and the tables of pandas, polars and Dask."""

import warnings
from collections.abc import Hashable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
from spacy.language import Language

from .errors import InputError
from .files.cleaning import text_in
from .files.columns import cell_at, choose_text_column, listed, sample_columns
from .files.table import SAMPLE_ROWS
from .jobs.cluster import worker_scorer
from .jobs.scorer import PROBLEM, TOO_LONG, RowScorer, Settings
from .jobs.scoring import new_names
from .jobs.workers import chunks

_DTYPES = {float: "float64", str: "string", int: "Int64", list: "object"}


class _Place(NamedTuple):
    """Where a table's texts are."""

    column: Hashable
    inside: str = ""  # the dotted name of the text, where the column holds objects


def score(
    texts: Any,
    *,
    text_column: Hashable = None,
    lang: str | None = None,
    lexicons: Sequence[str | Path] | None = None,
    model: str | Path | Language | None = None,
    preset: str | None = None,
    explain: bool = False,
) -> Any:
    """A table of `polarity`, `polarity_label` and `stars`, with the index of `texts`.

    A DataFrame, of pandas, polars or Dask, comes back with those columns added. Without `lang`
    there is a `lang` column too. `lexicons` is the whole list, as it is for `load`.
    """
    lexicons = [lexicons] if isinstance(lexicons, str | Path) else lexicons or []
    choices: dict[str, Any] = {"lang": lang, "model": model, "preset": preset, "explain": explain}
    settings = RowScorer.configure(
        lexicons=lexicons, only_lexicons=bool(lexicons), **choices
    ).settings
    if hasattr(texts, "map_partitions"):
        return _score_dask(texts, settings, text_column)
    if isinstance(texts, pd.DataFrame):
        return _score_part(texts, settings, _find_texts(texts, text_column))
    if type(texts).__module__.startswith("polars") and hasattr(texts, "iter_rows"):
        return _score_polars(texts, settings, text_column)
    return _score_part(_as_series(texts), settings, None)


def _as_series(texts: Any) -> pd.Series:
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


def _score_dask(texts: Any, settings: Settings, text_column: Hashable) -> Any:
    from dask import delayed

    for part in texts.partitions:
        if len(head := part.compute()):
            break
    place = _find_texts(head, text_column) if isinstance(head, pd.DataFrame) else None
    meta = _score_part(head.iloc[:0], settings, place)
    return texts.map_partitions(
        _score_part, delayed(settings, traverse=False), delayed(place, traverse=False), meta=meta
    )


def _score_polars(frame: Any, settings: Settings, text_column: Hashable) -> Any:
    import polars
    import pyarrow

    place = _find_texts(frame.head(SAMPLE_ROWS).to_pandas(), text_column)
    results = _results(pd.Series(frame[place.column].to_list(), dtype=object), settings, place)
    types = {float: pyarrow.float64(), str: pyarrow.string(), int: pyarrow.int64(), list: None}
    columns = settings.columns()
    return frame.with_columns(
        polars.Series(
            given, pyarrow.array([result[name] for result in results], types[columns[name]])
        )
        for name, given in new_names(frame.columns, columns).items()
    )


def _find_texts(frame: pd.DataFrame, wanted: Hashable) -> _Place:
    """A column's label may be a number or a tuple, as well as a name."""
    labels = {str(label): label for label in frame.columns}
    head = frame.head(SAMPLE_ROWS).astype(object)
    values = head.where(head.notna(), None).to_numpy()
    rows = (dict(zip(map(str, frame.columns), row, strict=True)) for row in values)
    cells = sample_columns(labels, rows)
    name = choose_text_column(cells, "the table", "text_column") if wanted is None else str(wanted)
    if name not in cells:
        raise InputError(f"the table has no column of texts {wanted!r}: it has {listed(cells)}")
    outer = name if name in labels else next(key for key in labels if name.startswith(f"{key}."))
    if list(frame.columns).count(labels[outer]) > 1:
        raise InputError(f"the table has more than one column named {outer!r}")
    return _Place(labels[outer], name[len(outer) + 1 :])


def _results(cells: pd.Series, settings: Settings, place: _Place | None) -> list[dict[str, Any]]:
    texts = []
    for label, cell, missing in zip(cells.index, cells, cells.isna(), strict=True):
        if place and place.inside and isinstance(cell, Mapping):
            cell = cell_at(cell, place.inside)
        if (text := "" if missing else text_in(cell)) is None:
            raise InputError(f"row {label} holds objects, not a text: give a DataFrame of them")
        texts.append(text)
    with worker_scorer(settings) as loaded:
        scorer = loaded.for_texts(texts)
        work = chunks(({}, text) for text in texts)
        results = [result for _, chunk in work for result in scorer(chunk)]
    for label, result in zip(cells.index, results, strict=True):
        if result.get(PROBLEM) == TOO_LONG:
            warnings.warn(f"row {label} has no score: {TOO_LONG}", stacklevel=4)
    return results


def _score_part(part: Any, settings: Settings, place: _Place | None) -> pd.DataFrame:
    """`part` is a DataFrame if there is a `place`, and otherwise a Series."""
    results = _results(part[place.column] if place else part, settings, place)
    whole = part if place else pd.DataFrame(index=part.index)
    columns = settings.columns()
    return whole.assign(
        **{
            given: pd.Series(
                [result[name] for result in results], dtype=_DTYPES[columns[name]]
            ).array
            for name, given in new_names(whole.columns, columns).items()
        }
    )
