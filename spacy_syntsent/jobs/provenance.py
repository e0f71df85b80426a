"""What a result was made with, for those who must cite it."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from .. import __version__
from .scorer import RowScorer

_FILES = "lexicons", "model", "topics"  # the options that may name files


def provenance(
    scorer: RowScorer, langs: Iterable[str], columns: Sequence[str], options: Mapping[str, Any]
) -> dict[str, Any]:
    """`options` that were not given are left out."""
    used = sorted(set(langs).intersection(scorer.settings.supported))
    given = {
        name: _plain(value, name in _FILES) for name, value in options.items() if _is_given(value)
    }
    return {
        "version": __version__,
        "fingerprints": {lang: scorer.rules(lang).analyzer.fingerprint for lang in used},
        "text_columns": list(columns),
        "options": given,
    }


def provenance_rows(facts: Mapping[str, Any]) -> list[tuple[str, str]]:
    options = (f"{name}={_joined(value)}" for name, value in facts["options"].items())
    return [
        ("spacy_syntsent", facts["version"]),
        *((f"fingerprint, {lang}", own) for lang, own in facts["fingerprints"].items()),
        ("text column", ", ".join(facts["text_columns"])),
        ("options", "; ".join(options) or "none"),
    ]


def provenance_line(facts: Mapping[str, Any]) -> str:
    return "; ".join(f"{name}: {value}" for name, value in provenance_rows(facts))


def _is_given(value: Any) -> bool:
    is_empty = isinstance(value, list | tuple | dict) and not value
    return value is not None and not is_empty


def _plain(value: Any, is_file: bool) -> Any:
    """As JSON can hold it. A file goes by its name, without the folders of this computer."""
    if isinstance(value, list | tuple):
        return [_plain(own, is_file) for own in value]
    if isinstance(value, os.PathLike) or (is_file and isinstance(value, str)):
        return os.path.basename(os.path.abspath(value))
    if isinstance(value, bool | int | float | str):
        return value
    if (
        isinstance(value, Mapping)
        and not is_file
        and all(isinstance(own, str) for own in value.values())
    ):
        return [f"{name}={own}" for name, own in value.items()]
    return f"a {type(value).__name__}"


def _joined(value: Any) -> str:
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)
