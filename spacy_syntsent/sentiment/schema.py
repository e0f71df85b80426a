"""Check a grammar's table against what the rules declare, so that no slip switches a rule off."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from difflib import get_close_matches
from typing import Any, NamedTuple

from ..errors import InputError
from . import retired
from .presets import ALL_RULES
from .rules import lean
from .tables import nouns, words
from .tables.grammar import DEGREE_PARTS, PEOPLE, Grammar
from .targets import opinions

ROLES = frozenset(role for rule in ALL_RULES for role in rule.roles) - set(DEGREE_PARTS)
CLASSES = frozenset(name for rule in ALL_RULES for name in rule.classes).union(
    opinions.CLASSES, lean.CLASSES, nouns.CLASSES, words.CLASSES, [PEOPLE, "also_of_things"]
)


class _Value(NamedTuple):
    wanted: str
    fits: Callable[[Any], bool]


class _Open(NamedTuple):
    """A table whose keys are the language's own."""

    value: _Value
    key: _Value = _Value("a word", lambda key: bool(key.strip()))


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < 1000


def _is_list(value: Any, fits: Callable[[Any], bool], length: int | None = None) -> bool:
    return isinstance(value, list) and all(map(fits, value)) and length in (None, len(value))


def _is_pattern(value: Any) -> bool:
    try:
        return bool(re.compile(value))
    except (re.error, TypeError):
        return False


def _rising(count: int) -> _Value:
    return _Value(
        f"a list of {count} numbers, the least first",
        lambda value: _is_list(value, _is_number, count) and value == sorted(value),
    )


_WORD = _Value("a word in quotes", lambda value: isinstance(value, str))
_WORDS = _Value('a list of words, as in ["one", "two"]', lambda value: _is_list(value, _WORD.fits))
_PATTERN = _Value("a regular expression", _is_pattern)
_FACTOR = _Value(
    "a number or a pair of numbers",
    lambda value: _is_number(value) or _is_list(value, _is_number, 2),
)
_SHAPE = {
    "scale": {
        "smoothing": _Value("a number from 0 up", lambda value: _is_number(value) and value >= 0),
        "neutral": _rising(2),
        "star_cuts": _rising(4),
    },
    "spellings": _Open(_WORD),
    "sounds": _Open(_WORD),
    "stand_ins": _Open(_WORD),
    "numbers": _Open(_Value("a number", _is_number)),
    "commands": _Open(_PATTERN),
    "verbs": {"first_person": _PATTERN, "past": _PATTERN},
    "triggers": dict.fromkeys(ROLES | retired.ROLES, _WORDS),
    "classes": dict.fromkeys(CLASSES | retired.CLASSES, _WORDS),
    "derivations": dict.fromkeys(words.DERIVATIONS, _Open(_WORDS, _PATTERN)),
    **dict.fromkeys(DEGREE_PARTS, _Open(_FACTOR)),
    "contractions": _Open(_WORDS),
    "enclitics": {"host": _PATTERN, "lemma": _WORD, "relations": _Open(_WORD)},
}


def checked_grammar(table: Mapping[str, Any], source: str) -> Grammar:
    for path, problem in problems(table):
        raise InputError(f"{source}: {'.'.join(path)} {problem}")
    return Grammar(table)


def problems(
    value: Any, shape: Any = _SHAPE, path: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], str]]:
    """The keys that lead to each wrong item, and what is wrong with it."""
    if isinstance(shape, _Value):
        if not shape.fits(value):
            yield path, f"must be {shape.wanted}"
    elif not isinstance(value, Mapping):
        yield path, "must be a table"
    else:
        for key, item in value.items():
            if isinstance(shape, _Open):
                yield from problems(key, shape.key, (*path, key))
                yield from problems(item, shape.value, (*path, key))
            elif key in shape:
                yield from problems(item, shape[key], (*path, key))
            else:
                yield (*path, key), f"is read by no rule: {_choices(key, shape)}"


def _choices(key: str, known: Collection[str]) -> str:
    known = set(known) - retired.ROLES - retired.CLASSES
    close = get_close_matches(key, known, 1)
    return f"did you mean {close[0]}?" if close else f"choose from {', '.join(sorted(known))}"
