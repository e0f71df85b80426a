"""The `._` attributes of tokens, spans and Docs. They read records, and hold no lexicon."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from spacy.tokens import Doc, Span, Token

from ..errors import InputError
from ..parser import head_labels  # noqa: F401
from . import records
from .records import DEFAULT_NAME, Record


def _polarity(text: Doc | Span, name: str) -> float:
    return records.polarity(records.stored(text, name))


def _label(text: Doc | Span, name: str) -> str:
    return records.verdict(records.stored(text, name))[1]


def _stars(text: Doc | Span, name: str) -> int:
    return records.verdict(records.stored(text, name))[2]


def _positivity(text: Doc | Span, name: str) -> float:
    return records.leaning(records.stored(text, name), 1)


def _negativity(text: Doc | Span, name: str) -> float:
    return records.leaning(records.stored(text, name), -1)


def _token_value(token: Token, name: str) -> float:
    record = token.doc.user_data.get(("._.", records.storage(name), token.idx, None))
    return Record(*record).value if record else 0.0


@cache
def _getters(name: str) -> list[tuple[Any, str, Callable]]:
    prefix = "" if name == DEFAULT_NAME else f"{name}_"
    of_texts: dict[str, Callable] = {
        name: _polarity,
        f"{name}_label": _label,
        f"{prefix}stars": _stars,
        f"{prefix}positivity": _positivity,
        f"{prefix}negativity": _negativity,
    }
    getters = [(kind, attr, get) for kind in (Doc, Span) for attr, get in of_texts.items()]
    return [
        (k, a, partial(get, name=name)) for k, a, get in [*getters, (Token, name, _token_value)]
    ]


def register_extensions(name: str = DEFAULT_NAME) -> None:
    """Make the attributes readable, as making `sentiment_rules` does, for Docs loaded from disk."""
    for kind, attr, getter in _getters(name):
        found = kind.get_extension(attr)
        if found is None:
            kind.set_extension(attr, getter=getter)
        elif getattr(found[2], "func", None) is not getter.func:  # type: ignore[attr-defined]
            owner = getattr(found[2], "__module__", "").partition(".")[0] or "another package"
            raise InputError(
                f"{kind.__name__}._.{attr} belongs to {owner}: give sentiment_rules a name of its "
                'own, as in spacy_syntsent.load(extension="syntsent")'
            )
    if not Token.has_extension(records.storage(name)):
        Token.set_extension(records.storage(name), default=None)
