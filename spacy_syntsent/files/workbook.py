"""The sheets and cells of an xlsx file, streamed from its XML.

Neither openpyxl's streaming reader nor python-calamine tells which rows and columns are hidden.
openpyxl also rejects a workbook for one odd style, and calamine holds a whole sheet in memory and
gives no number formats. Dates and formats are still worked out by openpyxl.
"""

import posixpath
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, ParseError, XMLPullParser
from zipfile import BadZipFile, ZipFile

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils import coordinate_to_tuple, range_boundaries
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel, from_ISO8601
from openpyxl.utils.escape import unescape

from ..errors import InputError
from .limits import LONGEST_ROW, too_long
from .source import Source

_BLOCK = 1 << 16
_MOST_ROWS = 1_048_576
_BAD_ZIP = BadZipFile, zlib.error, EOFError, NotImplementedError
_TRUE = "1", "true"
# A large or long-used workbook has so many of these that the limit on size must apply to each.
_LISTED = {"row", "xf", "dxf", "cellStyle", "definedName", "hyperlink", "cfRule", "dataValidation"}


class Formula(str):
    """The text of a formula whose value the workbook does not hold."""


class Line(NamedTuple):
    """A row of a sheet."""

    values: list[Any]
    number_formats: dict[int, str]  # by the place of the cell
    hidden: bool = False


class Workbook:
    def __init__(self, source: Source) -> None:
        self.name = source.name
        with self._reading():
            self.archive = ZipFile(source.binary())
            main = {kind: path for _, kind, path in self._links("")}["officeDocument"]
            links = list(self._links(main))
            paths = {key: path for key, kind, path in links if kind == "worksheet"}
            parts = {kind: path for _, kind, path in links}
            self.sheets: dict[str, str] = {}  # the path of each in the archive
            self.hidden_sheets: set[str] = set()
            self.epoch = WINDOWS_EPOCH
            for element in self._elements(main, "sheet", "workbookPr"):
                link = next((v for key, v in element.items() if key.endswith("}id")), "")
                if element.get("date1904") in _TRUE:
                    self.epoch = MAC_EPOCH
                elif link in paths:
                    self.sheets[element.attrib["name"]] = paths[link]
                    if element.get("state", "visible") != "visible":
                        self.hidden_sheets.add(element.attrib["name"])
            self.strings = list(map(_text, self._elements(parts.get("sharedStrings"), "si")))
            self.formats = self._number_formats(parts.get("styles"))
            self.dated = set(filter(is_date_format, self.formats.values()))

    def lines(self, title: str) -> Iterator[Line]:
        """Every row from the first, the empty ones too."""
        number = 0
        with self._reading():
            for row in self._elements(self.sheets[title], "row"):
                before, number = number, int(float(row.get("r", number + 1)))
                if number > _MOST_ROWS:
                    raise ValueError(f"it has a row {number}")
                yield from [Line([], {})] * (number - before - 1)
                line = Line([], {}, _is_hidden(row))
                for cell in row:
                    if reference := cell.get("r"):
                        column = coordinate_to_tuple(reference)[1]
                        line.values.extend([None] * (column - 1 - len(line.values)))
                    if number_format := self.formats.get(cell.get("s", "0")):
                        line.number_formats[len(line.values)] = number_format
                    line.values.append(self._value(cell, number_format))
                yield line

    def layout(self, title: str) -> tuple[list[range], dict[tuple[int, int], int]]:
        """The places of the hidden columns, and the last row of each cell that is merged
        downwards, by the number of its first row and the place of its column.
        """
        hidden, merged = [], {}
        with self._reading():
            for element in self._elements(self.sheets[title], "col", "mergeCell"):
                if reference := element.get("ref"):
                    left, top, _, bottom = range_boundaries(reference)
                    merged[top, left - 1] = bottom
                elif _is_hidden(element):
                    hidden.append(range(int(element.attrib["min"]) - 1, int(element.attrib["max"])))
        return hidden, merged

    def _value(self, cell: Element, number_format: str | None) -> Any:
        parts = {part.tag: part for part in cell}
        kind, saved = cell.get("t", "n"), parts["v"].text if "v" in parts else None
        if "is" in parts:
            return _text(parts["is"])
        if not saved:
            return Formula(f"={parts['f'].text or ''}") if "f" in parts and kind != "str" else None
        if kind == "s":
            return self.strings[int(saved)]
        if kind == "b":
            return saved in _TRUE
        if kind != "n":
            return from_ISO8601(saved) if kind == "d" else unescape(saved)
        number = int(saved) if re.fullmatch(r"-?\d+", saved) else float(saved)
        if number_format in self.dated:
            with suppress(OverflowError, ValueError):  # a number that no date has stays a number
                return from_excel(number, self.epoch, is_timedelta_format(number_format))
        return number

    def _number_formats(self, path: str | None) -> dict[str, str]:
        """The number format of each style that has one."""
        codes = {str(key): code for key, code in BUILTIN_FORMATS.items() if key}
        styles: list[str] = []
        for element in self._elements(path, "numFmts", "cellXfs"):
            if element.tag == "numFmts":
                codes |= {f.get("numFmtId", ""): f.get("formatCode", "") for f in element}
            else:
                styles = [style.get("numFmtId", "") for style in element]
        return {str(place): codes[key] for place, key in enumerate(styles) if key in codes}

    def _links(self, path: str) -> Iterator[tuple[str, str, str]]:
        """The id, kind and path of each part that a part refers to."""
        folder, name = posixpath.split(path)
        for link in self._elements(posixpath.join(folder, f"_rels/{name}.rels"), "Relationship"):
            target = posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/")
            if target in self.archive.namelist():
                yield link.attrib["Id"], posixpath.basename(link.attrib["Type"]), target

    def _elements(self, path: str | None, *tags: str) -> Iterator[Element]:
        """The elements with these tags. Namespaces are dropped, as Strict Open XML has others."""
        if not path:
            return
        parser: Any = XMLPullParser()
        size = 0
        with self.archive.open(path) as stream:
            while block := stream.read(_BLOCK):
                if (size := size + len(block)) > LONGEST_ROW:
                    raise too_long(self.name)
                parser.feed(block)
                for _, element in parser.read_events():
                    element.tag = tag = element.tag.rpartition("}")[2]
                    if tag in tags:
                        yield element
                    if tag in tags or tag in _LISTED:
                        size = 0
                    if tag in tags or tag == "row":
                        element.clear()
        parser.close()

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except (*_BAD_ZIP, ParseError, LookupError, ValueError, OverflowError) as error:
            raise InputError(f"{self.name} is not an xlsx workbook, or is damaged") from error


def _text(string: Element) -> str:
    """A string's plain or formatted runs, without the phonetic guides."""
    text = unescape("".join(t.text or "" for t in (*string.findall("t"), *string.findall("r/t"))))
    # Some programs escape an emoji as its two surrogates.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")


def _is_hidden(element: Element) -> bool:
    """A row or column is also hidden by a size of 0."""
    return element.get("hidden") in _TRUE or "0" in (element.get("ht"), element.get("width"))
