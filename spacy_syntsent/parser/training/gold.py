"""What the tagger should predict for an Example, and the loss of predicting otherwise."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from spacy.attrs import DEP, HEAD, MORPH, ORTH, POS
from spacy.parts_of_speech import NAMES
from spacy.strings import StringStore
from spacy.training import Example

from ...memo import Memo
from ..encodings import UNKNOWN


class Gold(NamedTuple):
    """One item a predicted token. What the reference does not say is UNKNOWN, or empty."""

    heads: list[int]
    relations: list[str]
    tags: list[str]


class GoldReader:
    """Tags are a part of speech and the chosen features: "VERB|Mood=Sub"."""

    def __init__(self, strings: StringStore, features: Sequence[str]) -> None:
        self.strings = strings
        self.features = features
        self._tags: Memo[tuple[int, int], str] = Memo(self._tag)

    def __call__(self, examples: Sequence[Example]) -> Gold:
        """Heads are counted through all the examples, in the predicted tokens."""
        truths = Gold([], [], [])
        for example in examples:
            start = len(truths.heads)
            table = example.reference.to_array([ORTH, HEAD, DEP, POS, MORPH])
            if np.array_equal(table[:, 0], example.predicted.to_array(ORTH)):
                heads = (np.arange(len(table)) + table[:, 1].astype(np.int64)).tolist()
                relations = [self.strings[dep] for dep in table[:, 2].tolist()]
                tags = table[:, 3:].tolist()
            else:
                heads, relations = example.get_aligned_parse(projectivize=False)
                tags = zip(example.get_aligned("POS"), example.get_aligned("MORPH"), strict=True)
            for head, relation in zip(heads, relations, strict=True):
                truths.heads.append(start + head if relation and head is not None else UNKNOWN)
                truths.relations.append(relation or "")
            truths.tags.extend(self._tags[pos, morph] if pos else "" for pos, morph in tags)
        return truths

    def _tag(self, key: tuple[int, int]) -> str:
        pos, morph = key
        features = self.strings[morph].split("|") if morph else []
        return "|".join([NAMES[pos], *(f for f in features if f.split("=")[0] in self.features)])


def cross_entropy(scores: np.ndarray, truth: np.ndarray) -> tuple[float, np.ndarray]:
    """The mean loss a place and its gradient, for (B, T, classes) scores. UNKNOWN costs nothing."""
    gradient = np.exp(np.maximum(scores - scores.max(axis=-1, keepdims=True), -30))
    gradient /= gradient.sum(axis=-1, keepdims=True)
    gradient[truth == UNKNOWN] = 0
    known = np.nonzero(truth != UNKNOWN)
    right = (*known, truth[known])
    loss = -np.log(gradient[right]).sum()
    gradient[right] -= 1
    return float(loss) / truth.size, gradient / np.float32(truth.size)
