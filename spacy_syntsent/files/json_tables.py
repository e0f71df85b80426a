"""Read JSON Lines, a JSON list, and the rows that a JSON object wraps or keys."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate, chain
from typing import Any

import ijson

from ..errors import InputError
from .columns import listed
from .contents import is_sentence
from .header import is_text_name
from .limits import DEEPEST, LONGEST_ROW, too_long
from .names import is_usual
from .source import Source
from .table import Row, Table, first_rows

# The faster ones garble half a surrogate pair, which is what a text that was cut short may end in.
_IJSON = ijson.get_backend("python")
_PIECE = 1 << 18  # characters, since a whole file may be one line
_STRING = re.compile(r'("(?:[^"\\]++|\\.?)*+"?)', re.DOTALL)  # perhaps cut short


class JsonRow(dict[str, Any]):
    """A row that remembers its line, so that it can be written out exactly as it came."""

    line: str


def read_jsonl(source: Source) -> Table:
    def parse() -> Iterator[Row]:
        for number, line in enumerate(source.lines(), 1):
            if line := line.strip():
                place = f"{source.name}, line {number}"
                if line.count("[") + line.count("{") > DEEPEST:
                    _depth_after(_STRING.sub("", line), 0, place)
                try:
                    value = json.loads(line, strict=False)
                except ValueError as error:
                    raise InputError(f"{place}: not JSON ({error})") from error
                row = JsonRow(_as_row(value, place))
                row.line = line if isinstance(value, dict) else json.dumps(row)
                yield row

    return _sampled(Table(source.name, "jsonl", [], parse, rereadable=source.rereadable))


def read_json(source: Source, wanted: str | None, key: str | None) -> Table:
    """`key` names the list of rows, in an object that has several."""
    source.spool()
    start = "".join(source.head_lines).lstrip()[:1]
    if start not in ("[", "{"):
        problem = "must hold a JSON list of objects or of texts" if start else "is empty"
        raise InputError(f"{source.name} {problem}")
    place = find_rows(source, wanted, key) if start == "{" else RowsPlace("", "list")

    def parse() -> Iterator[Row]:
        if place.kind == "object":
            for label, row in _parse(source, _IJSON.kvitems, place.path):
                if not isinstance(row, dict):
                    raise InputError(f"{source.name}: {label!r} is not an object, as its rows are")
                yield {"row_key" if "key" in row else "key": label, **row}
        else:
            path = f"{place.path}.item".lstrip(".") if place.kind == "list" else ""
            yield from (_as_row(value, source.name) for value in _parse(source, _IJSON.items, path))

    table = Table(source.name, "json", [], parse)
    table.origin += [f"the {place.kind} {place.path}"] if place.path else []
    if place.others:
        table.notes["keys"] = f"skipped what lies outside it: {listed(place.others, 8)}"
    return _sampled(table)


@dataclass
class RowsPlace:
    """Where the rows of a JSON file are."""

    path: str = ""  # dotted
    kind: str = "row"  # a "list" of rows, an "object" with a key for each, or itself a "row"
    others: list[str] = field(default_factory=list)  # the outer keys that do not lead there


def find_rows(source: Source, wanted: str | None, key: str | None) -> RowsPlace:
    """Find the rows in a file that starts with an object."""
    keys: dict[str, None] = {}  # the outer ones, in order
    lists: dict[str, str] = {}  # the kind of each one's first item
    with_texts: set[str] = set()  # lists, and "" for the object itself
    keyed: Counter[tuple[str, str]] = Counter()  # texts at PATH.KEY.NAME, by path and name
    by_column = False  # whether there are texts under the numbers of their rows
    inside, depth = "", 0  # the outermost list that is open, and how many are
    for path, event, value in _parse(source, _IJSON.parse):
        if depth == 1 and event != "end_array":
            lists.setdefault(inside, event)
        if event == "start_array":
            inside, depth = inside or path, depth + 1
        elif event == "end_array":
            inside, depth = inside if depth > 1 else "", depth - 1
        elif event == "map_key" and not path:
            keys[value] = None
        elif (not key and path == (wanted or "text") and event in ("string", "null")) or (
            event == "start_map" and not path and keys  # a second object
        ):
            return RowsPlace()
        elif event == "string" and not (inside and inside in with_texts):
            outer, label, name = ["", "", *path.rsplit(".", 2)][-3:]
            named, sentence = is_text_name(name, wanted), is_sentence(value)
            if not inside and name.isdigit():
                by_column = True
            elif not inside and label and (named or sentence):
                keyed[outer, name] += not (label.isalpha() and is_usual(label))
            # A wrapper's own "message" is a word or two, such as "OK".
            if sentence or (inside and named):
                with_texts.add(inside)
    tables = [name for name, kind in lists.items() if kind == "start_map"]
    if list(lists.values()) == ["string"] and "" not in with_texts:
        tables = list(lists)
    objects = list(dict.fromkeys(outer for (outer, _), count in keyed.items() if count > 1))
    if "" in objects and not key and not any(name in keys for name in tables):
        return RowsPlace("", "object")
    objects = [name for name in objects if name]
    inner = tuple(f"{name}." for name in objects)
    choices = [name for name in tables if name in with_texts and not name.startswith(inner)]
    choices = choices + objects or ([] if "" in with_texts and not key else tables)
    if (key := key or (choices[0] if len(choices) == 1 else None)) and key in (*tables, *objects):
        others = [name for name in keys if not f"{key}.".startswith(f"{name}.")]
        return RowsPlace(key, "list" if key in tables else "object", others)
    if choices:
        raise InputError(f"{source.name} has the lists {listed(choices)}: choose one with --sheet")
    if by_column or (lists and "" not in with_texts):
        raise InputError(
            f"{source.name} holds a table column by column: write it as a list of objects, as "
            "pandas does with orient='records'"
        )
    return RowsPlace()


def _parse(source: Source, parser: Callable, *path: str) -> Iterator[Any]:
    stream = _Feed(source)
    try:
        for item in parser(stream, *path, multiple_values=True):
            stream.pending = 0
            yield item
    except (ijson.JSONError, json.JSONDecodeError) as error:
        cause = str(error).splitlines()[0]
        raise stream.error or InputError(f"{source.name} is not JSON: {cause}") from error
    if stream.error:
        raise stream.error


class _Feed:
    """The UTF-8 stream that ijson reads: within our limits, and with no NaN or Infinity."""

    def __init__(self, source: Source) -> None:
        self.pending = 0  # characters since the last item
        self.error: InputError | None = None  # raised through ijson, it would print a traceback
        self.pieces = self._pieces(source)

    def read(self, size: int) -> bytes:
        try:
            return next(filter(None, self.pieces), "").encode() if size else b""
        except InputError as error:
            self.error = error
            return b""

    def _pieces(self, source: Source) -> Iterator[str]:
        rest, depth = "", 0
        for piece in chain(source.lines(_PIECE), [""]):
            self.pending += len(piece)
            if self.pending > LONGEST_ROW + _PIECE:
                raise too_long(source.name)
            parts = _STRING.split(rest + piece)  # every other one is a string
            # A full piece may end inside a string or a word, so its end waits for the next.
            cut = max(len(parts) - 2, 0) if len(piece) == _PIECE else len(parts)
            parts, rest = parts[:cut], "".join(parts[cut:])
            depth = _depth_after("".join(parts[::2]), depth, source.name)
            parts[::2] = [p.replace("NaN", "null").replace("Infinity", "1e999") for p in parts[::2]]
            yield "".join(parts)


def _depth_after(bare: str, depth: int, place: str) -> int:
    """The depth of nesting after some JSON with no strings. It must stay within the limit."""
    steps = (1 if mark in "[{" else -1 for mark in re.findall(r"[][{}]", bare))
    depths = list(accumulate(steps, initial=depth))
    if max(depths) > DEEPEST:
        raise InputError(f"{place}: lists and objects are nested more than {DEEPEST} deep")
    return depths[-1]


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
