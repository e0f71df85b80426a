"""Where the polarity tagger leaves its labels: on the mark, which every DocBin keeps."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from spacy.tokens import Doc

from ..parser.marks import facts_of, mark
from ..sentiment.labels import Labels
from ..sentiment.tree import Tree

_KEY = "polarity_labels"


def write_labels(docs: Sequence[Doc], tree: Tree, labels: Labels) -> None:
    for doc, (sentences, words) in zip(docs, _places(tree), strict=True):
        mark(doc).attrs[_KEY] = labels.sentences[sentences].tobytes(), labels.words[words].tobytes()


def read_labels(docs: Sequence[Doc], tree: Tree) -> Labels | None:
    """Return the Docs' labels, without any that were made for other words or sentences."""
    stored = [facts_of(doc).get(_KEY) for doc in docs]
    if not any(stored):
        return None
    labels = Labels.unread(len(tree.edges) - 1, len(tree.words))
    for pair, (sentences, words) in zip(stored, _places(tree), strict=True):
        rows = labels.sentences[sentences], labels.words[words]
        if pair and [*map(len, pair)] == [part.nbytes for part in rows]:
            for part, data in zip(rows, pair, strict=True):
                part[:] = np.frombuffer(data, part.dtype).reshape(-1, 4)
    return labels


def _places(tree: Tree) -> Iterator[tuple[slice, slice]]:
    """Yield the sentences and the words of each text."""
    for start, stop in pairwise(tree.texts):
        first, last = bisect_left(tree.edges, start), bisect_left(tree.edges, stop)
        yield slice(first, last), slice(start, stop)
