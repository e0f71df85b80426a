"""Read a list of texts, or a DataFrame of pandas, polars or Dask, as a Table, and add to it."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import pyarrow

from ..errors import InputError
from ..memo import Memo
from .cells import as_json
from .repeats import LONGEST_REPEATED
from .table import SAMPLE_ROWS, BatchRow, Row, Table, first_rows, unique_keys

_ROWS_PER_BATCH = 10 * SAMPLE_ROWS
_PANDAS = {float: "float64", str: "string", int: "Int64", bool: "boolean", list: "object"}
_ARROW = {float: "float64", str: "string", int: "int64", bool: "bool", list: None}


def is_dask(frame: Any) -> bool:
    return hasattr(frame, "map_partitions")


def is_polars(frame: Any) -> bool:
    return type(frame).__module__.startswith("polars") and hasattr(frame, "iter_rows")


def as_frame(texts: Any) -> Any:
    """Leave a DataFrame or a Series as it is, and make a Series of other texts."""
    if is_dask(texts) or is_polars(texts) or isinstance(texts, pd.DataFrame | pd.Series):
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


def cells_of(column: Any) -> list:
    """List a column of pandas or polars, with None for what is missing."""
    if hasattr(column, "notna"):
        column = column.astype(object).where(column.notna(), None)
    return column.to_list()


def read_frame(
    frame: Any, text_column: Hashable | list = None, target: Any = None, question: Any = None
) -> Table:
    """Open what `as_frame` gives, with its text columns found. A list names several."""
    table = frame_table(frame)
    names = text_column if isinstance(text_column, list) else [text_column]
    if not is_polars(frame) and frame.ndim == 1:
        table.text_columns = table.columns
        if target is None and question is None:
            return table
    names = table.text_columns or [name for name in names if name is not None]
    table.choose_columns(names, target, question, "text_column")
    return table


def frame_table(frame: Any) -> Table:
    """Open a frame, with no column chosen.

    A row's number is its label in an index of whole numbers, and else its place, counted from 0.
    """
    is_series = not is_polars(frame) and frame.ndim == 1
    labels = ["text" if frame.name is None else frame.name] if is_series else frame.columns
    keys, headers = unique_keys([str(label) for label in labels]) if len(labels) else ([], {})
    places = {key: place for place, key in enumerate(keys)}

    def column(batch: Any, key: str) -> list:
        place = places[key]
        if is_polars(batch):
            return cells_of(batch.to_series(place))
        return cells_of(batch if is_series else batch.iloc[:, place])

    def rows() -> Iterator[Row]:
        done = 0
        for part in (p.compute() for p in frame.partitions) if is_dask(frame) else [frame]:
            for start in range(0, len(part), _ROWS_PER_BATCH):
                batch = getattr(part, "iloc", part)[start : start + _ROWS_PER_BATCH]
                is_numbered = not is_polars(batch) and batch.index.dtype == "int64"
                numbers = batch.index.tolist() if is_numbered else range(done, done + len(batch))
                cells, done = Memo(partial(column, batch)), done + len(batch)
                yield from (BatchRow(keys, cells, *pair) for pair in enumerate(numbers))

    return Table("the table", "frame", keys, rows, headers, first_rows(rows()))


def with_columns(
    frame: Any, columns: Mapping[str, tuple[type, list]], repeats: list[int] | None = None
) -> Any:
    """Add columns, each a type and its cells, to a frame of pandas or polars or a Series' index.

    `repeats` says how many times each row comes, if not once. A list in a column of text is JSON.
    """
    places = None if repeats is None else np.repeat(range(len(frame)), repeats).astype(int)
    columns = {
        name: (kind, [as_json(c) if kind is str and isinstance(c, list) else c for c in cells])
        for name, (kind, cells) in columns.items()
    }
    if is_polars(frame):
        import polars

        return (frame if places is None else frame[places]).with_columns(
            polars.Series(name, pyarrow.array(cells, _ARROW[kind]))
            for name, (kind, cells) in columns.items()
        )
    frame = frame.copy(deep=False) if frame.ndim == 2 else pd.DataFrame(index=frame.index)
    if places is not None:
        # Arrow would copy a long cell for each of its rows, where Python's strings are shared.
        for place, (_, column) in enumerate(frame.items()):
            is_text = column.dtype != object and pd.api.types.is_string_dtype(column.dtype)
            if is_text and (column.str.len() > LONGEST_REPEATED).any():
                frame.isetitem(place, column.astype(object))
        frame = frame.iloc[places]
    return frame.assign(
        **{n: pd.Series(cells, dtype=_PANDAS[kind]).array for n, (kind, cells) in columns.items()}
    )
