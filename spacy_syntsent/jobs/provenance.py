"""What a result was made with, for those who must cite it."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from .. import __version__
from .job import Job

_FILES = "lexicons", "model", "topics"  # the options that may name files


def provenance(job: Job, options: Mapping[str, Any], langs: Iterable[str] = ()) -> dict[str, Any]:
    """Describe a job that has run, in its languages or these, with the options that were given."""
    used = sorted(set(langs or job.summary.languages) & set(job.scorer.settings.supported))
    given = {name: _plain(value, name in _FILES) for name, value in options.items()}
    return {
        "version": __version__,
        "fingerprints": {lang: job.scorer.fingerprint(lang) for lang in used},
        "text_columns": list(job.table.text_columns),
        "options": {name: value for name, value in given.items() if value not in (None, [])},
    }


def provenance_rows(facts: Mapping[str, Any]) -> list[tuple[str, str]]:
    options = (f"{name}={_joined(value)}" for name, value in facts["options"].items())
    return [
        ("spacy_syntsent", facts["version"]),
        *((f"fingerprint, {lang}", code) for lang, code in facts["fingerprints"].items()),
        ("text column", ", ".join(facts["text_columns"])),
        ("options", "; ".join(options) or "none"),
    ]


def provenance_line(facts: Mapping[str, Any]) -> str:
    return "; ".join(f"{name}: {value}" for name, value in provenance_rows(facts))


def _plain(value: Any, is_file: bool) -> Any:
    """Put a value as JSON can hold it. A file goes by its name, without this computer's folders."""
    if isinstance(value, list | tuple):
        return [_plain(item, is_file) for item in value]
    if isinstance(value, os.PathLike) or (is_file and isinstance(value, str)):
        return os.path.basename(os.path.abspath(value))
    if isinstance(value, Mapping) and not is_file:
        return [f"{name}={item}" for name, item in value.items()]
    is_plain = isinstance(value, bool | int | float | str | None)
    return value if is_plain else f"a {type(value).__name__}"


def _joined(value: Any) -> str:
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)
