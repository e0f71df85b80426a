"""Base noun phrases in Universal Dependencies.

spaCy's own iterators expect other labels in English, and miss the noun after a copula in Spanish.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from spacy.tokens import Doc, Span, Token

from .head_labels import has_head_labels

Chunks = Iterator[tuple[int, int, int]]

_NOUNS = "NOUN", "PROPN", "PRON"
_BEFORE = frozenset({"amod", "compound", "det", "nmod:desc", "nmod:poss", "nummod"})
_AFTER = frozenset({"amod", "compound", "flat", "nummod"})


@dataclass(frozen=True)
class NounChunks:
    """A vocabulary may be shared with another parser, whose Docs go to `other`."""

    other: Callable[[Doc | Span], Chunks] | None

    def __call__(self, text: Doc | Span) -> Chunks:
        if self.other and not has_head_labels(text.doc):
            yield from self.other(text)
            return
        label, done = text.doc.vocab.strings.add("NP"), 0
        for noun in text:
            if noun.pos_ in _NOUNS and noun.i >= done and not _is_inside_one(noun):
                start, stop = noun.i, noun.i + 1
                for child in reversed(list(noun.lefts)):
                    if child.dep_ != "punct" and not _modifies(child, _BEFORE):
                        break
                    start = start if child.dep_ == "punct" else child.left_edge.i
                for child in noun.rights:
                    if not _modifies(child, _AFTER):
                        break
                    stop = child.i + 1
                yield max(start, done), stop, label
                done = stop


def _modifies(word: Token, relations: frozenset[str]) -> bool:
    return word.dep_ in relations or word.dep_.partition(":")[0] in relations


def _is_inside_one(noun: Token) -> bool:
    """As "hotel" is in "the hotel pool", and "my" in "my room"."""
    if noun.dep_ == "conj" and noun.head.i < noun.i < noun.head.head.i:
        noun = noun.head  # "the food and drink prices"
    inside = noun.head.pos_ in _NOUNS and _modifies(noun, _BEFORE | _AFTER)
    return inside or noun.dep_ in ("fixed", "goeswith", "expl")
