"""The languages that ship in the package, each a folder of tables and weights."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from .errors import InputError

DATA = Path(__file__).parent / "data"


@cache
def languages() -> list[str]:
    return sorted(path.parent.name for path in DATA.glob("*/grammar.toml"))


def folder(lang: str) -> Path:
    if lang not in languages():
        raise InputError(f"unsupported language {lang!r}: choose from {', '.join(languages())}")
    return DATA / lang


def read_grammar(lang: str, path: str | Path | None = None) -> dict[str, Any]:
    """The table in a user's file, or else the language's own."""
    path = Path(path or folder(lang) / "grammar.toml")
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read the grammar {path}: {error}") from error
