"""Score lists, pandas objects and Dask DataFrames."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from .errors import InputError
from .files.cleaning import cell_text
from .files.columns import guess_text_column
from .jobs.cluster import worker_scorer
from .jobs.scorer import PROBLEM, RowScorer, Settings
from .jobs.scoring import new_names
from .jobs.workers import chunks

_DTYPES = {float: "float64", str: "string", int: "Int64", list: "object"}
_SAMPLE_ROWS = 300


def score(
    texts: Any,
    *,
    text_column: str | None = None,
    lang: str | None = None,
    lexicons: Sequence[str | Path] | None = None,
    model: str | Path | None = None,
    preset: str | None = None,
    explain: bool = False,
) -> Any:
    """A table of `polarity`, `polarity_label` and `stars`, with the index of `texts`.

    A DataFrame, of pandas or of Dask, comes back with those columns added. Without `lang` there is
    a `lang` column too. `lexicons` is the whole list, as it is for `load`.
    """
    lazy = hasattr(texts, "map_partitions")
    if not lazy and not isinstance(texts, pd.Series | pd.DataFrame):
        texts = pd.Series([texts] if isinstance(texts, str) else list(texts), dtype=object)
    head = texts.head(_SAMPLE_ROWS, **({"compute": False} if lazy else {}))
    head = head.compute() if lazy else head
    if isinstance(head, pd.DataFrame):
        names = [name for name in head.columns if isinstance(name, str)]
        text_column = text_column or guess_text_column(names, head.to_dict("records"), "the table")
        if text_column not in head.columns:
            raise InputError(f"the table has no column {text_column!r}: it has {', '.join(names)}")
    lexicons = [lexicons] if isinstance(lexicons, str | Path) else lexicons or []
    choices: dict[str, Any] = {"lang": lang, "model": model, "preset": preset, "explain": explain}
    sample = _texts(head, text_column)
    settings = RowScorer.configure(
        sample, lexicons=lexicons, only_lexicons=bool(lexicons), **choices
    ).settings
    if not lazy:
        return _score_part(texts, settings, text_column)
    from dask import delayed

    meta = _score_part(head.iloc[:0], settings, text_column)
    return texts.map_partitions(
        _score_part, delayed(settings, traverse=False), text_column, meta=meta
    )


def _texts(part: pd.Series | pd.DataFrame, column: str | None) -> list[str]:
    series = part[column] if isinstance(part, pd.DataFrame) else part
    return [
        "" if missing else cell_text(value)
        for value, missing in zip(series, series.isna(), strict=True)
    ]


def _score_part(
    part: pd.Series | pd.DataFrame, settings: Settings, column: str | None
) -> pd.DataFrame:
    rows = ({"text": text} for text in _texts(part, column))
    with worker_scorer(settings) as scorer:
        results = [result for _, texts in chunks(rows, "text") for result in scorer(texts)]
    for label, result in zip(part.index, results, strict=True):
        if PROBLEM in result and not result.get("lang"):
            warnings.warn(f"row {label} has no score: {result[PROBLEM]}", stacklevel=3)
    whole = part if isinstance(part, pd.DataFrame) else pd.DataFrame(index=part.index)
    columns = settings.columns()
    return whole.assign(
        **{
            given: pd.Series(
                [result[name] for result in results], dtype=_DTYPES[columns[name]]
            ).array
            for name, given in new_names(whole.columns, columns).items()
        }
    )
