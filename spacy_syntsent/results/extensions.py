"""The `._` attributes of tokens, spans and Docs. They read records, and hold no lexicon."""

from functools import cache, partial
from typing import Any

from spacy.tokens import Doc, Span, Token

from ..errors import InputError
from ..parser import head_labels  # noqa: F401
from . import records
from .records import DEFAULT_NAME


def _get(text: Doc | Span | Token, name: str, measure: str) -> float | str | None:
    results = records.stored(text, name)
    return None if results is None else getattr(results, measure)


@cache
def _getters(name: str) -> list[tuple[Any, str, partial]]:
    prefix = "" if name == DEFAULT_NAME else f"{name}_"
    measures = {name: "polarity", f"{name}_label": "label"}
    measures |= {prefix + m: m for m in ("stars", "positivity", "negativity", "is_mixed")}
    attributes = [(kind, *item) for kind in (Doc, Span) for item in measures.items()]
    return [
        (kind, attr, partial(_get, name=name, measure=measure))
        for kind, attr, measure in [*attributes, (Token, name, "total")]
    ]


def register_extensions(name: str = DEFAULT_NAME) -> None:
    """Make the attributes readable, as making `sentiment_rules` does, for Docs loaded from disk."""
    for kind, attr, getter in _getters(name):
        found = kind.get_extension(attr)
        if found is None:
            kind.set_extension(attr, getter=getter)
        elif getattr(found[2], "func", None) is not getter.func:
            owner = getattr(found[2], "__module__", "").partition(".")[0] or "another package"
            raise InputError(
                f"{kind.__name__}._.{attr} belongs to {owner}: give sentiment_rules a name of its "
                'own, as in spacy_syntsent.load(extension="syntsent")'
            )
