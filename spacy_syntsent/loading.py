"""Load a pipeline that ships in the package."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike, fspath
from typing import Any

from spacy import util
from spacy.language import Language
from spacy.vocab import Vocab

from . import bundled, factories  # noqa: F401
from .lexicons.sources import rows_of
from .memo import without_collection
from .pipeline.sentiment_rules import RULES


@without_collection()
def load(
    lang: str = "en",
    *,
    lexicons: Sequence[str | PathLike | Mapping[str, float]] | None = None,
    nouns: Sequence[str | PathLike] | None = None,
    vocab: Vocab | bool = True,
    disable: str | Iterable[str] = (),
    enable: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
    config: Mapping[str, Any] | None = None,
    **settings: Any,
) -> Language:
    """`lexicons`, `nouns` and other `settings` go to `sentiment_rules`, the rest to spaCy."""
    for setting, given in (("lexicons", lexicons), ("nouns", nouns)):
        if given is not None:
            is_one = isinstance(given, str | PathLike | Mapping) or hasattr(given, "columns")
            settings[setting] = list(map(_for_config, [given] if is_one else given))
    if settings.get("grammar"):
        settings["grammar"] = fspath(settings["grammar"])
    overrides = util.dict_to_dot(dict(config or {}), for_overrides=True)
    overrides |= {f"components.{RULES}.{name}": value for name, value in settings.items()}
    exclude = [exclude] if isinstance(exclude, str) else list(exclude)
    nlp = bundled.load_pipeline(
        lang, overrides, exclude, vocab=vocab, disable=disable, enable=enable
    )
    if RULES in nlp.pipe_names:
        with without_collection():  # again, since srsly switches the collector on
            nlp.get_pipe(RULES).initialize()
    return nlp


def _for_config(table: Any) -> Any:
    """Return a path as a string, and a lexicon that is given as a table as plain rows."""
    if isinstance(table, str | PathLike):
        return fspath(table)
    return [row._asdict() for row in rows_of(table, "lexicons")]
