"""The values of cells: their text, their size, and the errors that spreadsheets leave in them."""

import re
from typing import Any

import simplejson

# As Excel, Google Sheets and LibreOffice write them, in English and Spanish.
_ERROR_VALUE = re.compile(
    r"'?#[¡¿]?(N/[AD]|(NAME|NOMBRE)\?|(DIV/0|VALUE|VALOR|REF|NUM|NULL|NULO|ERROR|SPILL|CALC|FIELD|"
    r"BLOCKED|CONNECT|BUSY|UNKNOWN|DESBORDAMIENTO)!|GETTING_DATA)|Err:5\d\d"
)


def is_error_value(text: str) -> bool:
    """Whether a cell holds only a spreadsheet's error, such as #NAME?."""
    return bool(_ERROR_VALUE.fullmatch(text.strip()))


def size_of(value: Any) -> int:
    """The characters in a cell's texts, however nested. Any other value counts as one."""
    if isinstance(value, dict | list | tuple):
        return sum(map(size_of, value.values() if isinstance(value, dict) else value))
    return len(value) if isinstance(value, str | bytes) else 1


def as_text(value: Any) -> str:
    """A value as a cell of a CSV. None and NaN are empty."""
    if isinstance(value, str):
        return value
    if value is None or (isinstance(value, float) and value != value):
        return ""
    return as_json(value) if isinstance(value, dict | list | bool) else str(value)


def as_json(value: Any) -> str:
    options = {"ensure_ascii": False, "ignore_nan": True, "encoding": None}
    return simplejson.dumps(value, default=_isoformat, **options)


def _isoformat(value: Any) -> str:
    return value.isoformat() if hasattr(value, "isoformat") else str(value)


def encodable(text: str) -> str:
    """Return the text with each lone surrogate, which JSON may hold, as its escape."""
    return text if text.isascii() else text.encode("utf-8", "backslashreplace").decode()
