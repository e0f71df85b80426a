"""What the polarity tagger says of the sentences and words of a tree."""

from typing import NamedTuple

import numpy as np

LEVELS = 255  # a word's chances are kept as bytes


class Labels(NamedTuple):
    """The first three columns are the chances of negative, neutral and positive.

    A row of zeros stands for a sentence or a word that the tagger has not read.
    """

    sentences: np.ndarray  # (sentences, 4) float32, ending in the strength, from about -1 to 1
    words: np.ndarray  # (words, 4) uint8, ending in the chance that it is an opinion's target

    def forget(self, sentence: int, edges: list[int]) -> None:
        """Leave a sentence and its words to the rules."""
        self.sentences[sentence] = self.words[edges[sentence] : edges[sentence + 1]] = 0

    @classmethod
    def unread(cls, sentences: int, words: int) -> "Labels":
        return cls(np.zeros((sentences, 4), np.float32), np.zeros((words, 4), np.uint8))
