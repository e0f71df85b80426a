"""Read JSON Lines, a JSON list, and the list of rows that a JSON object wraps."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

import ijson

from ..errors import InputError
from .columns import listed
from .contents import is_sentence
from .header import is_text_name
from .source import Source
from .table import Row, Table, first_rows

# The faster ones garble half a surrogate pair, which is what a text that was cut short may end in.
_IJSON = ijson.get_backend("python")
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
    table.rows = lambda: (_as_row(v, source.name) for v in _parse(source, _IJSON.items, path))
    return _sampled(table)


def find_list(source: Source, wanted: str | None, key: str | None) -> tuple[str, list[str]]:
    """The dotted name of an object's list of rows, and the keys beside it. The name is "" if the
    object is itself a row.
    """
    outline = _outline(source, wanted)
    if outline.is_row and not key:
        return "", []
    tables = [name for name, kind in outline.lists.items() if kind == "start_map"]
    if list(outline.lists.values()) == ["string"] and "" not in outline.with_texts:
        tables = list(outline.lists)
    choices = [name for name in tables if name in outline.with_texts]
    choices = choices or ([] if "" in outline.with_texts and not key else tables)
    if len(choices) == 1 and not key:
        key = choices[0]
    if key in tables:
        return key, [name for name in outline.keys if not f"{key}.".startswith(f"{name}.")]
    if choices:
        raise InputError(f"{source.name} has the lists {listed(choices)}: choose one with --sheet")
    if outline.is_by_column or (outline.lists and "" not in outline.with_texts):
        raise InputError(
            f"{source.name} holds a table column by column: write it as a list of objects, as "
            "pandas does with orient='records'"
        )
    return "", []


@dataclass
class _Outline:
    keys: list[str] = field(default_factory=list)
    lists: dict[str, str] = field(default_factory=dict)  # the kind of each one's first item
    with_texts: set[str] = field(default_factory=set)  # lists, and "" for the object itself
    is_row: bool = False  # it has the text column, or another object follows it
    is_by_column: bool = False  # its texts are under the numbers of their rows


def _outline(source: Source, wanted: str | None) -> _Outline:
    outline = _Outline()
    inside, depth = "", 0  # the outermost list that is open, and how many are
    for path, event, value in _parse(source, _IJSON.parse):
        if depth == 1 and event != "end_array":
            outline.lists.setdefault(inside, event)
        if event == "start_array":
            inside, depth = inside or path, depth + 1
        elif event == "end_array":
            inside, depth = inside if depth > 1 else "", depth - 1
        elif event == "map_key" and not path:
            outline.keys.append(value)
        elif (path == (wanted or "text") and event in ("string", "null")) or (
            event == "start_map" and not path and outline.keys
        ):
            return _Outline(is_row=True)
        elif event == "string":
            name = path.rpartition(".")[2]
            outline.is_by_column |= not inside and name == "0"
            # A wrapper's own "message" is a word or two, such as "OK".
            if inside not in outline.with_texts and (
                is_sentence(value) or (inside and is_text_name(name, wanted))
            ):
                outline.with_texts.add(inside)
    return outline


def _parse(source: Source, parser: Callable, *path: str) -> Iterator[Any]:
    try:
        yield from parser(_Utf8(source.lines(_PIECE)), *path, multiple_values=True)
    except (ijson.JSONError, json.JSONDecodeError) as error:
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
