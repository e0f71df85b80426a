"""A word that denies a term, and how it reaches it."""

from typing import NamedTuple

from ..terms import Trigger


class Negator(NamedTuple):
    trigger: Trigger
    governor: int  # the word that it negates directly
    rule: str  # the name of the step that it makes
    implicit: bool = False  # it is a head that denies its complement, and no negative word
    relief: bool = False  # it is a head that ends a bad thing
    raised: bool = False  # it stands in a clause of belief, above the word
