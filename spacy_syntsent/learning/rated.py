"""A user's rated texts, parsed once, and the models that can score them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, pairwise
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..files.ratings import Ratings
from ..parser.networks.polarity_network import sentence_scores
from ..sentiment.analyzer import Analyzer
from ..sentiment.labels import Labels
from ..sentiment.scale import Scale
from ..sentiment.tree import Tree
from .parsed import trees
from .sentence_layer import Sentences

LEAST_ROWS = 50


class Model(NamedTuple):
    """All that `fit` can change in a pipeline."""

    analyzer: Analyzer
    scale: Scale  # in place of the analyzer's
    layer: np.ndarray | None  # the tagger's sentence layer, or None to score by the rules alone
    changes: Sequence[tuple] = ()  # to the analyzer: a header, and the most important row first


class Tagged(NamedTuple):
    """What the polarity tagger read in one text. Its Doc is left without, for the rules alone."""

    labels: Labels
    states: np.ndarray


def by_text(tree: Tree, labels: Labels, states: np.ndarray) -> list[Tagged]:
    """Split what the tagger read in a tree."""
    sentences = pairwise(np.searchsorted(tree.edges, tree.texts))
    return [
        Tagged(Labels(labels.sentences[first:last], labels.words[start:stop]), states[first:last])
        for (first, last), (start, stop) in zip(sentences, pairwise(tree.texts), strict=True)
    ]


def copies_of(texts: Sequence[str]) -> np.ndarray:
    """Give each text a number, which texts with the same words share."""
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault("".join(t.lower().split()), len(numbers)) for t in texts])


def pooled(sums: np.ndarray, scale: Scale) -> np.ndarray:
    """Return the polarities of what `Rated.sums` gives."""
    return np.array([scale.pool([total], [weight]).polarity for total, weight in sums.tolist()])


@dataclass
class Rated:
    docs: list[Doc]
    ratings: Ratings
    rows: np.ndarray  # their places in the user's table
    tagged: list[Tagged]  # empty with no tagger

    def __getitem__(self, chosen: np.ndarray) -> "Rated":
        docs, tagged = [*compress(self.docs, chosen)], [*compress(self.tagged, chosen)]
        return Rated(docs, self.ratings[chosen], self.rows[chosen], tagged)

    @property
    def stars(self) -> np.ndarray:
        return 3 + 2 * self.ratings.levels

    @property
    def sentences(self) -> Sentences:
        return Sentences.of([text.states for text in self.tagged], self.ratings.classes)

    def sums(self, model: Model) -> np.ndarray:
        """Return the sum of each text's values and that of its weights, (texts, 2)."""
        sums = np.zeros((len(self.docs), 2))
        for (tree, *_), numbers in trees(model.analyzer, self.docs):
            if (layer := model.layer) is not None:
                labels, states = zip(*self.tagged[numbers[0] : numbers[-1] + 1], strict=True)
                before, words = map(np.concatenate, zip(*labels, strict=True))
                after = sentence_scores(np.concatenate(states), layer[:, :-1], layer[:, -1])
                tree.labels = Labels(after * before.any(axis=1, keepdims=True), words)
            if terms := model.analyzer.score(tree):
                texts = numbers[[term.node for term in terms]]
                np.add.at(sums, texts, [(term.value, term.weight) for term in terms])
        return sums
