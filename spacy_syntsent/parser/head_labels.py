"""Where the tagger leaves its results for the decoder.

A label is the token's fine-grained tag, as it would be with spaCy's stock tagger, so it survives
all that a Doc does. Arc scores are large, and lie in `Doc.user_data` only until decoding.
"""

from typing import NamedTuple

import numpy as np
from spacy.strings import StringStore
from spacy.tokens import Doc, Token

from .encodings import offset_code

SCORES_KEY = "spacy_syntsent.arc_scores"


class WindowScores(NamedTuple):
    tokens: np.ndarray  # (T,) places in the Doc
    arcs: np.ndarray  # (T, T)
    relations: np.ndarray  # (T,) the name of the relation that each word has unless it is a root
    first: int  # rows first:last are the ones to use
    last: int


def add_label(strings: StringStore, offset: int | None, relation: str) -> int:
    """A label's string id, which outlives any memory zone."""
    code = "?" if offset is None else offset_code(offset)
    return strings.add(f"{code}@{relation}", allow_transient=False)


def has_head_labels(doc: Doc) -> bool:
    return bool(len(doc)) and "@" in doc[0].tag_


def _get_label(token: Token) -> str:
    return token.tag_ if "@" in token.tag_ else ""


def _set_label(token: Token, label: str) -> None:
    token.tag_ = label


Token.set_extension("head_label", getter=_get_label, setter=_set_label, force=True)
