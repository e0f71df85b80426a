"""How a rule is declared: its name, its words and its weights stand beside its function."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from .sentence import Sentence, cue_name
from .tables.words import Word
from .terms import CLEAR_OPINION

P = ParamSpec("P")
R = TypeVar("R")
Cue = Callable[[Word, Mapping[str, frozenset[str]]], object]  # it also gets the grammar's classes

CLEAR = {"clear": CLEAR_OPINION}  # a weight that several rules read


@dataclass(frozen=True, eq=False)
class Rule(Generic[P, R]):
    """A pass over a sentence, or a part of one. Called while it is switched off, it gives None."""

    name: str
    apply: Callable[Concatenate[Sentence, P], R]
    triggers: frozenset[str]
    roles: frozenset[str]
    cue: Cue | None
    signs: frozenset[str]
    classes: frozenset[str]
    weights: Mapping[str, float]
    parts: Sequence["Rule"]
    emphasis: bool
    distant: bool

    def __call__(self, sentence: Sentence, *args: P.args, **kwargs: P.kwargs) -> R | None:
        return self.apply(sentence, *args, **kwargs) if self.name in sentence.rules else None

    def with_parts(self) -> Iterator["Rule"]:
        yield self
        for part in self.parts:
            yield from part.with_parts()


def rule(
    name: str,
    *,
    triggers: str = "",
    cues: Sequence[str] = (),
    cue: Cue | None = None,
    signs: str = "",
    roles: str = "",
    classes: str = "",
    weights: Mapping[str, float] | None = None,
    parts: Sequence[Rule[..., Any]] = (),
    emphasis: bool = False,
    distant: bool = False,
) -> Callable[[Callable[Concatenate[Sentence, P], R]], Rule[P, R]]:
    """Declare a rule. Lists of names are separated by spaces.

    triggers: a pass runs only on sentences that have a word in one of these roles.
    cues, cue: or that have a term of these kinds, several terms, or a term with such a word,
        which `Sentence.candidates` then gives.
    signs: or that have, anywhere, a word in one of these classes.
    roles, classes: the other lists of the grammar that it reads.
    weights: the numbers that it reads, with their defaults.
    parts: the rules that it calls, which can be switched off on their own.
    emphasis: it says how much a term matters to the text, and not how the term is meant.
    distant: the words that trigger it are no part of an opinion's expression.
    """
    starters = frozenset([*triggers.split(), *cues, *[cue_name(name)] * bool(cue or signs)])
    words = starters, frozenset(f"{triggers} {roles}".split()), cue, frozenset(signs.split())
    needs = frozenset(f"{signs} {classes}".split()), weights or {}, parts
    return lambda function: Rule(name, function, *words, *needs, emphasis, distant)
