"""What each opinion in a text is about, and what is said of one mention."""

from dataclasses import dataclass
from typing import Any

from spacy.tokens import Doc, Span, Token

from ..errors import InputError
from ..sentiment.targets.opinions import TreeOpinion
from .records import DEFAULT_NAME
from .restoring import Restored, restore
from .stance import stance_toward


@dataclass(frozen=True)
class Opinion:
    target: Span | None
    expression: Span
    polarity: float
    by_context: bool = False  # whether the polarity tagger gave it, or chose its target

    def to_dict(self) -> dict[str, Any]:
        """Return it as plain data. Starts and ends count characters."""
        data: dict[str, Any] = {}
        for name, span in (("target", self.target), ("expression", self.expression)):
            values = (span.text, span.start_char, span.end_char) if span else (None,) * 3
            data |= zip((name, f"{name}_start", f"{name}_end"), values, strict=True)
        return {**data, "polarity": self.polarity, "by_context": self.by_context}


@dataclass(frozen=True)
class Stance:
    polarity: float
    label: str
    opinions: list[Opinion]  # those that it comes from
    by_context: bool = False  # whether the polarity tagger decided it

    def to_dict(self) -> dict[str, Any]:
        return {**vars(self), "opinions": [opinion.to_dict() for opinion in self.opinions]}


def opinions(text: Doc | Span, *, extension: str = DEFAULT_NAME) -> list[Opinion]:
    """Return one opinion for each term and each thing that it is about, in the text's order."""
    restored = restore(text, extension)
    words = restored.words(text)
    within = restored.analysis.between(words.start, words.stop)
    return [_with_spans(text.doc, restored, opinion) for opinion in within]


def toward(mention: Span | Token, *, extension: str = DEFAULT_NAME) -> Stance:
    """Return what a text says of a mention: by the opinions aimed at it, or else by its clause."""
    if isinstance(mention, Token):
        mention = mention.doc[mention.i : mention.i + 1]
    if not isinstance(mention, Span):
        raise InputError(f"toward takes a Span of a scored Doc, not a {type(mention).__name__}")
    restored = restore(mention, extension)
    polarity, sources, by_context = stance_toward(restored.analysis, restored.words(mention))
    with_spans = [_with_spans(mention.doc, restored, opinion) for opinion in sources]
    return Stance(polarity, restored.analysis.scale.label(polarity), with_spans, by_context)


def _with_spans(doc: Doc, restored: Restored, opinion: TreeOpinion) -> Opinion:
    target = restored.span(doc, opinion.target) if opinion.target else None
    expression = restored.span(doc, restored.analysis.expression(opinion.term))
    return Opinion(target, expression, opinion.polarity, opinion.by_context)
