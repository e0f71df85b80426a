"""What goes into a tagger model, and what comes out."""

from typing import NamedTuple

import numpy as np
from spacy.strings import StringStore


class Batch(NamedTuple):
    """B windows of at most T words. Only training batches are padded."""

    words: np.ndarray  # (B, T) string ids; 0 is padding
    strings: StringStore
    heads: np.ndarray | None = None  # (B, T) true heads, for the relation to see in training
    # A table of string ids that many batches share, and the (B, T) places of the words in it.
    types: tuple[np.ndarray, np.ndarray] | None = None


class Scores(NamedTuple):
    """Unnormalised scores. A linear output layer has no `arcs`: its labels hold the head's code."""

    labels: np.ndarray  # (B, T, labels)
    tags: np.ndarray  # (B, T, tags)
    arcs: np.ndarray | None = None  # (B, T, T), with roots on the diagonal
