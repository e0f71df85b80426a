"""Word vectors from the input layer of a pretrained transformer.

They tell the small encoder about words that its training text has seldom or never.
"""

from collections.abc import Sequence

import numpy as np
from transformers import AutoModel, AutoTokenizer

WIDTH = 128


class WordVectors:
    def __init__(self, name: str) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.pieces = AutoModel.from_pretrained(name).get_input_embeddings().weight.detach().numpy()

    def words(self) -> list[str]:
        """The pieces that are whole words, in the model's own order."""
        ids = self.tokenizer.get_vocab()
        words = [piece for piece in sorted(ids, key=ids.__getitem__) if piece.isalpha()]
        pairs = zip(words, self._ids(words), strict=True)
        return [word for word, pieces in pairs if pieces == [ids[word]]]

    def vectors(self, words: Sequence[str]) -> np.ndarray:
        """(words, WIDTH) principal components of each word's mean piece; zeros for an
        empty word.
        """
        ids = self._ids(words)
        known = [i for i, found in enumerate(ids) if found]
        means = np.stack([self.pieces[ids[i]].mean(axis=0) for i in known])
        means -= means.mean(axis=0)
        reduced = means @ np.linalg.eigh(means.T @ means)[1][:, -WIDTH:]
        result = np.zeros((len(words), reduced.shape[1]), dtype=np.float32)
        result[known] = reduced / reduced.std()
        return result

    def _ids(self, words: Sequence[str]) -> list[list[int]]:
        return self.tokenizer(list(words), add_special_tokens=False)["input_ids"]
