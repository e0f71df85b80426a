"""What each opinion in a text is about, and what is said of one mention."""

from dataclasses import dataclass
from typing import Any

from spacy.tokens import Doc, Span, Token

from ..errors import InputError
from ..sentiment.targets.antecedents import SENTENCES_BACK
from ..sentiment.targets.opinions import TreeOpinion
from .passages import Excerpt, read_excerpt
from .records import DEFAULT_NAME, scored
from .stance import aimed_at, nearby, pooled


@dataclass(frozen=True)
class Opinion:
    target: Span | None
    expression: Span
    polarity: float

    def to_dict(self) -> dict[str, Any]:
        target = self.target.text if self.target else None
        return {"target": target, "expression": self.expression.text, "polarity": self.polarity}


@dataclass(frozen=True)
class Stance:
    polarity: float
    label: str
    opinions: list[Opinion]  # those that it comes from

    def to_dict(self) -> dict[str, Any]:
        found = [opinion.to_dict() for opinion in self.opinions]
        return {"polarity": self.polarity, "label": self.label, "opinions": found}


def opinions(text: Doc | Span, *, extension: str = DEFAULT_NAME) -> list[Opinion]:
    """One opinion for each term and each thing that it is about, in the order of the terms."""
    if not scored(text, extension).terms:
        return []
    excerpt = read_excerpt(text, extension)
    own = excerpt.words(text)
    return [_opinion(excerpt, j) for j in excerpt.analysis.opinions if j.term.node in own]


def toward(mention: Span | Token, *, extension: str = DEFAULT_NAME) -> Stance:
    """The opinions that are aimed at a mention or, if there are none, those of its clause."""
    if isinstance(mention, Token):
        mention = mention.doc[mention.i : mention.i + 1]
    if not isinstance(mention, Span):
        raise InputError(f"toward takes a Span of a scored Doc, not a {type(mention).__name__}")
    excerpt = read_excerpt(mention, extension, SENTENCES_BACK)
    analysis, words = excerpt.analysis, excerpt.words(mention)
    found = (aimed_at(analysis, words) or nearby(analysis, words)) if words else []
    polarity = pooled(found)
    return Stance(polarity, analysis.scale.label(polarity), [_opinion(excerpt, j) for j in found])


def _opinion(excerpt: Excerpt, opinion: TreeOpinion) -> Opinion:
    target = excerpt.span(opinion.target) if opinion.target else None
    expression = excerpt.span(excerpt.analysis.expression(opinion.term))
    return Opinion(target, expression, opinion.polarity)
