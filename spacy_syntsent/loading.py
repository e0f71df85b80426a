"""Load a pipeline that ships in the package."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike, fspath
from typing import Any

from spacy import util
from spacy.language import Language
from spacy.vocab import Vocab

from . import bundled, factories  # noqa: F401
from .garbage import collector_paused

RULES = "sentiment_rules"


@collector_paused()
def load(
    lang: str = "en",
    *,
    lexicons: Sequence[str | PathLike] | None = None,
    vocab: Vocab | bool = True,
    disable: str | Iterable[str] = (),
    enable: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
    config: Mapping[str, Any] | None = None,
    **settings: Any,
) -> Language:
    """`lexicons` and other `settings` go to `sentiment_rules`; the rest are those of
    `spacy.load`.
    """
    path = bundled.folder(lang) / "pipeline"
    if lexicons is not None:
        names = [lexicons] if isinstance(lexicons, str | PathLike) else lexicons
        settings["lexicons"] = [fspath(name) for name in names]
    overrides = util.dict_to_dot(dict(config or {}), for_overrides=True)
    full = util.load_config(path / "config.cfg", overrides=overrides)
    full["components"][RULES].update(settings)
    exclude = [exclude] if isinstance(exclude, str) else list(exclude)
    choices = {"disable": disable, "enable": enable, "exclude": exclude}
    nlp = util.load_model_from_config(
        full,
        meta=util.get_model_meta(path),
        vocab=vocab,
        **{name: value for name, value in choices.items() if value},
    )
    # The folder leaves out what the package itself supplies: the tables and the tokenizer.
    nlp.from_disk(path, exclude=[*exclude, RULES, "tokenizer", "vocab"], overrides=overrides)
    if RULES in nlp.pipe_names:
        nlp.get_pipe(RULES).prepare()
    return nlp
