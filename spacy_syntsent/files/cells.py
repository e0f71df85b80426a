"""Values of any type as text."""

from typing import Any

import simplejson


def as_text(value: Any) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return as_json(value) if isinstance(value, dict | list | bool) else str(value)


def as_json(value: Any) -> str:
    return simplejson.dumps(
        value, ensure_ascii=False, ignore_nan=True, encoding=None, default=_isoformat
    )


def _isoformat(value: Any) -> str:
    return value.isoformat() if hasattr(value, "isoformat") else str(value)


def encodable(text: str) -> str:
    """A lone surrogate, which JSON may hold, becomes the escape that it came in as."""
    return text if text.isascii() else text.encode("utf-8", "backslashreplace").decode()
