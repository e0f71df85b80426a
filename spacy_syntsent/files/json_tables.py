"""Read JSON Lines, a JSON list, and the list of rows that a JSON object wraps."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import ijson

from ..errors import InputError
from .columns import listed
from .contents import is_sentence
from .header import is_text_name
from .source import Source
from .table import Row, Table, first_rows

_PIECE = 1 << 16  # characters, since a whole file may be one line


class JsonRow(dict[str, Any]):
    """A row that remembers its line, so that it can be written out exactly as it came."""

    line: str


def read_jsonl(source: Source) -> Table:
    def parse(lines: Iterable[str]) -> Iterator[Row]:
        for number, line in enumerate(lines, 1):
            if line := line.strip():
                try:
                    value = json.loads(line, strict=False)
                except (ValueError, RecursionError) as error:
                    raise InputError(f"{source.name}, line {number}: not JSON ({error})") from error
                row = JsonRow(_as_row(value, f"{source.name}, line {number}"))
                row.line = line if isinstance(value, dict) else json.dumps(row)
                yield row

    table = Table(source.name, "jsonl", [], lambda: parse(source.lines()))
    table.rereadable = source.rereadable
    return _sampled(table)


def read_json(source: Source, wanted: str | None, key: str | None) -> Table:
    """`key` names the list of rows, in an object that has several."""
    source.spool()
    table = Table(source.name, "json", [], lambda: iter(()))
    start = "".join(source.head_lines).lstrip()[:1]
    if not start:
        raise InputError(f"{source.name} is empty")
    if start not in ("[", "{"):
        raise InputError(f"{source.name} must hold a JSON list of objects or of texts")
    path = "item"
    if start == "{":
        key, others = find_list(source, wanted, key)
        path = f"{key}.item" if key else ""
        table.origin += [f"the list {key}"] if key else []
        if others:
            table.notes["keys"] = f"skipped what lies outside that list: {listed(others, 8)}"
    table.rows = lambda: (_as_row(v, source.name) for v in _parse(source, ijson.items, path))
    return _sampled(table)


def find_list(source: Source, wanted: str | None, key: str | None) -> tuple[str, list[str]]:
    """The dotted name of the list of rows, and the keys beside it. It is "" if there is none,
    and the object is itself a row.
    """
    lists: dict[str, str] = {}  # the kind of each one's first item
    keys: list[str] = []
    depth = 0  # in lists
    for path, event, value in _parse(source, ijson.parse):
        if depth == 1 and event != "end_array":
            lists.setdefault(path.removesuffix(".item"), event)
        depth += (event == "start_array") - (event == "end_array")
        if depth:
            continue
        if event == "start_map" and not path and keys:
            return "", []  # one object after another
        if event == "map_key" and not path:
            keys.append(value)
        elif event == "map_key" and value == "0":
            raise InputError(
                f"{source.name} holds a table column by column: write it as a list of rows, as "
                "pandas does with orient='records'"
            )
        elif event == "string" and not key and _is_own_text(path, value, wanted):
            return "", []
    choices = [name for name, kind in lists.items() if kind == "start_map"]
    choices = choices or [name for name, kind in lists.items() if lists == {name: "string"}]
    if len(choices) == 1 and not key:
        key = choices[0]
    if key in choices:
        return key, [name for name in keys if name != key and not key.startswith(f"{name}.")]
    if choices:
        raise InputError(f"{source.name} has the lists {listed(choices)}: choose one with --sheet")
    if lists:
        raise InputError(f"{source.name} must hold a JSON list of objects or of texts")
    return "", []


def _is_own_text(path: str, value: str, wanted: str | None) -> bool:
    """A wrapper's "message" is a word or two, such as "OK"."""
    name = path.rpartition(".")[2]
    return path == wanted or name == "text" or (is_text_name(name, wanted) and is_sentence(value))


def _parse(source: Source, parser: Callable, *path: str) -> Iterator[Any]:
    try:
        yield from parser(_Utf8(source.lines(_PIECE)), *path, multiple_values=True)
    except (ijson.JSONError, UnicodeDecodeError) as error:
        raise InputError(f"{source.name} is not JSON: {str(error).splitlines()[0]}") from error


class _Utf8:
    """Text as the UTF-8 stream that ijson reads."""

    def __init__(self, pieces: Iterator[str]) -> None:
        self.pieces = pieces

    def read(self, size: int) -> bytes:
        return next(self.pieces, "").encode() if size else b""


def _as_row(value: Any, place: str) -> dict[str, Any]:
    if isinstance(value, dict):
        return value
    if isinstance(value, str) or value is None:
        return {"text": value}
    raise InputError(f"{place}: expected an object or a text, and found {str(value)[:40]}")


def _sampled(table: Table) -> Table:
    table.sample = first_rows(table.peek())
    table.columns = list(dict.fromkeys(key for row in table.sample for key in row)) or ["text"]
    return table
