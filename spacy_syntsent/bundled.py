"""The languages that ship in the package, each a folder of tables and weights."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .errors import InputError

if TYPE_CHECKING:
    from spacy.language import Language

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


def load_pipeline(
    lang: str,
    overrides: Mapping[str, Any] | None = None,
    exclude: Sequence[str] = (),
    **choices: Any,
) -> "Language":
    """`overrides` have dotted keys, and `choices` are those of `spacy.load`."""
    from spacy import util

    path, overrides = folder(lang) / "pipeline", dict(overrides or {})
    config = util.load_config(path / "config.cfg", overrides=overrides)
    choices = {name: value for name, value in {**choices, "exclude": exclude}.items() if value}
    nlp = util.load_model_from_config(config, meta=util.get_model_meta(path), **choices)
    # The folder leaves out what the package itself supplies: the network, tables and tokenizer.
    supplied = ["polarity_tagger", "sentiment_rules", "tokenizer", "vocab"]
    return nlp.from_disk(path, exclude=[*exclude, *supplied], overrides=overrides)
