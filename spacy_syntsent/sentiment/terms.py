"""A scored expression, and the record of what the rules did to it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from .tables.lexicon import EVENT, Entry

# A value of this size states an opinion, and a smaller one only leans.
CLEAR_OPINION = 0.2
CONTEXT = "context"  # the rule by which the polarity tagger changes a value


class Step(NamedTuple):
    rule: str
    tokens: Sequence[int]
    before: float
    after: float


class Reading(NamedTuple):
    """The label that the polarity tagger gave a sentence, and how sure it was."""

    label: str
    confidence: float


class Boost(NamedTuple):
    tokens: Sequence[int]
    factor: float


@dataclass(slots=True)
class Term:
    start: int
    stop: int
    node: int  # the word that stands for it in the tree
    entry: Entry | None  # None for a term that a rule made
    prior: float
    value: float
    slope: float = 1.0  # how the value moves with the prior, which is what fitting needs
    weight: float = 0.0  # its part in the denominator of a polarity
    names_a_thing: bool = True  # as "fleas" and "small portions" do, and "a gem" does not
    # What rules have found out about it, for later ones. The steps are only for the reader.
    negated: bool = False
    unreal: bool = False  # it is wished for, or under a modal
    settled: bool = False  # no negation or mood can change it, as with a score
    boosts: tuple[Boost, ...] = ()  # its intensifiers, the nearest first
    reading: Reading | None = None  # of its sentence, if the rule `context` changed or made it
    steps: list[Step] = field(default_factory=list)

    @property
    def kind(self) -> str:
        return self.entry.kind if self.entry else EVENT

    @property
    def shifted(self) -> bool:
        return self.value != self.prior

    @property
    def is_from_context(self) -> bool:
        """Whether the tagger made it, for a whole clause."""
        return self.reading is not None and self.entry is None and self.steps[0].rule == CONTEXT

    def has_step(self, *rules: str) -> bool:
        return any(step.rule in rules for step in self.steps)

    def scale(self, rule: str, tokens: Sequence[int], factor: float) -> None:
        self.steps.append(Step(rule, tokens, self.value, self.value * factor))
        self.value *= factor
        self.slope *= factor

    def shift(self, rule: str, tokens: Sequence[int], amount: float) -> None:
        self.steps.append(Step(rule, tokens, self.value, self.value + amount))
        self.value += amount

    def assign(self, rule: str, tokens: Sequence[int], value: float) -> None:
        self.steps.append(Step(rule, tokens, self.value, value))
        self.value, self.slope = value, 0.0


class TreeOpinion(NamedTuple):
    """An opinion, by the numbers of its words in a Tree."""

    term: Term
    polarity: float
    head: int | None  # of its target
    target: range  # empty if it has none
    rival: bool = False  # whether the target is the other side of a comparison
    by_context: bool = False  # whether the polarity tagger gave it, or chose its target


@dataclass(slots=True)
class Trigger:
    """A word or phrase of the grammar's table, such as a negator or an intensifier."""

    key: str
    roles: frozenset[str]
    tokens: range
    node: int
    used: bool = False  # whether it has shifted a term
    gave_value: bool = False  # as "too" does in "too sweet", where it is then no intensifier
