"""Read and write Parquet. From one to the other, the user's columns stay Arrow arrays."""

import datetime
import json
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from functools import partial
from itertools import count, groupby, islice
from typing import IO, Any

import pyarrow
from pyarrow.parquet import ParquetFile, ParquetWriter

from ..errors import InputError
from ..memo import Memo
from .cells import as_text, encodable, size_of
from .limits import LONGEST_ROW, too_long
from .repeats import Repeat
from .source import Source
from .table import BatchRow, LongInteger, Pairs, Row, Table, first_rows, unique_keys

_ROWS_PER_BATCH = 1000
_BATCHES_PER_GROUP = 10
_TYPES = {
    frozenset({int}): pyarrow.int64(),
    frozenset({LongInteger}): pyarrow.int64(),
    frozenset({int, LongInteger}): pyarrow.int64(),
    frozenset({float}): pyarrow.float64(),
    frozenset({int, float}): pyarrow.float64(),
    frozenset({bool}): pyarrow.bool_(),
    frozenset({datetime.datetime}): pyarrow.timestamp("us"),
}


def _values(arrays: Mapping[str, pyarrow.Array], key: str) -> list:
    try:
        return arrays[key].to_pylist()
    except (OverflowError, ValueError):
        return list(map(_as_python, arrays[key]))


def _as_python(scalar: Any) -> Any:
    """The value of a scalar, with text for a time that Python cannot hold, as in the year 10000."""
    try:
        return scalar.as_py()
    except (OverflowError, ValueError):
        if isinstance(scalar, pyarrow.StructScalar):
            return {key: _as_python(value) for key, value in scalar.items()}
        if isinstance(scalar, pyarrow.ListScalar):
            return list(map(_as_python, scalar.values))
        return str(pyarrow.repeat(scalar, 1).to_numpy(zero_copy_only=False)[0])


def read_parquet(source: Source) -> Table:
    source.spool()

    def parse() -> Iterator[Row]:
        try:
            with source.binary() as stream:
                # In nanoseconds, the default, an INT96 time such as 9999-12-31 would wrap around.
                options = {"pre_buffer": False, "coerce_int96_timestamp_unit": "us"}
                file = ParquetFile(stream, buffer_size=1 << 20, **options)
                table.schema = file.schema_arrow
                table.columns, table.headers = unique_keys(table.schema.names)
                groups = map(file.metadata.row_group, range(file.num_row_groups))
                if any(g.total_byte_size > max(g.num_rows, 1) * LONGEST_ROW for g in groups):
                    raise too_long(source.name)
                numbers = count(1)
                for batch in file.iter_batches(_ROWS_PER_BATCH):
                    arrays = dict(zip(keys := table.columns, batch.columns, strict=True))
                    columns = Memo(partial(_values, arrays))
                    large = (key for key in keys if arrays[key].nbytes > LONGEST_ROW)
                    if any(size_of(cell) > LONGEST_ROW for key in large for cell in columns[key]):
                        raise too_long(source.name)
                    for place in range(len(batch)):
                        yield BatchRow(keys, columns, place, next(numbers), arrays)
        except (pyarrow.ArrowException, OSError) as error:
            raise InputError(f"{source.name} is not a Parquet file we can read: {error}") from error

    table = Table(source.name, "parquet", [], parse)
    table.sample = first_rows(parse())
    return table


def write_parquet(
    stream: IO[bytes], table: Table, new: Mapping[str, type], pairs: Pairs, long_form: bool
) -> None:
    added = _fields({name: [kind] for name, kind in new.items()})
    if table.schema is None:
        schema = pyarrow.schema(_fields(table.survey) + added)
        batches = _converted(schema, (cells for _, cells in table.output_rows(pairs)))
    else:
        metadata = dict(table.schema.metadata or {})
        if long_form and b"pandas" in metadata:
            # pandas stores a range of row labels by its ends, and other rows would take them.
            pandas = json.loads(metadata[b"pandas"])
            pandas["index_columns"] = [c for c in pandas["index_columns"] if isinstance(c, str)]
            metadata[b"pandas"] = json.dumps(pandas).encode()
        schema = pyarrow.schema([*table.schema, *added], metadata)
        batches = _passed_through(added, pairs)
    with ParquetWriter(stream, schema) as writer:
        while group := list(islice(batches, _BATCHES_PER_GROUP)):
            parts = [pyarrow.RecordBatch.from_arrays(arrays, schema=schema) for arrays in group]
            writer.write_table(pyarrow.Table.from_batches(parts))


def _passed_through(added: list[pyarrow.Field], pairs: Iterable[tuple[Any, Row]]) -> Iterator[list]:
    for _, group in groupby(pairs, key=lambda pair: id(pair[0].arrow)):
        rows, results = zip(*group, strict=True)
        places, arrays = [row.place for row in rows], dict(rows[0].arrow)
        shortened = {key for row in rows if isinstance(row, Repeat) for key in row.maps[0]}
        for key, array in arrays.items():
            if key in shortened:
                arrays[key] = pyarrow.array([row[key] for row in rows], array.type)
            elif places != list(range(len(array))):
                arrays[key] = _take(array, places)
        yield [*arrays.values(), *(_array(f, [row[f.name] for row in results]) for f in added)]


def _take(array: pyarrow.Array, places: list[int]) -> pyarrow.Array:
    try:
        return array.take(places)
    except pyarrow.ArrowNotImplementedError:  # string_view, also inside a list or a struct
        return pyarrow.concat_arrays([array.slice(place, 1) for place in places])


def _converted(schema: pyarrow.Schema, rows: Iterator[list]) -> Iterator[list]:
    while batch := list(islice(rows, _ROWS_PER_BATCH)):
        yield list(map(_array, schema, zip(*batch, strict=True)))


def _fields(types: Mapping[str, Iterable[type]]) -> list[pyarrow.Field]:
    """A field for each column. One of mixed or nested values is text."""
    keys = (frozenset(float if t is Decimal else t for t in kinds) for kinds in types.values())
    arrow_types = (_TYPES.get(key, pyarrow.string()) for key in keys)
    return list(map(pyarrow.field, map(encodable, types), arrow_types))


def _array(field: pyarrow.Field, values: Iterable[Any]) -> pyarrow.Array:
    if field.type == pyarrow.string():
        values = [value if value is None else encodable(as_text(value)) for value in values]
    elif field.type == pyarrow.float64():
        values = [value if value is None else float(value) for value in values]
    return pyarrow.array(values, field.type)
