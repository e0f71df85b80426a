"""Read Docs from any parser as the plain lists that the rules work on."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from spacy.attrs import DEP, HEAD, IDX, IS_SPACE, LEMMA, MORPH, ORTH, POS, SENT_START, SPACY
from spacy.parts_of_speech import NAMES
from spacy.strings import StringStore
from spacy.tokens import Doc

from ..memo import Memo
from ..parser.repair import START
from ..parser.token_batch import TokenBatch
from ..sentiment import clear_labels
from ..sentiment.lexicon import Lexicon
from ..sentiment.tree import Tree
from ..sentiment.words import Word, analyse


class TreeBatch(NamedTuple):
    tree: Tree
    tokens: TokenBatch
    places: list[int]  # each word's place among the tokens, which include whitespace
    edges: list[int]  # where each Doc's words start, and where the last one's stop


class TreeReader:
    def __init__(self, strings: StringStore, lexicon: Lexicon) -> None:
        self.strings = strings
        self.lexicon = lexicon
        self._words: Memo[tuple[int, int, int], Word] = Memo(self._word)
        self._relations: Memo[int, str] = Memo(self._relation)
        self._features: Memo[int, str] = Memo(self._string)

    def __call__(self, docs: Sequence[Doc]) -> TreeBatch:
        tokens = TokenBatch(
            docs, [ORTH, LEMMA, POS, HEAD, DEP, MORPH, SPACY, SENT_START, IS_SPACE, IDX]
        )
        blank = tokens[IS_SPACE].astype(bool)
        places = np.flatnonzero(~blank)
        numbers = np.cumsum(~blank) - 1
        heads = places + tokens[HEAD][places].astype(np.int64)
        heads = numbers[np.where(blank[heads], places, heads)]
        starts = np.diff(np.cumsum(tokens.sentence_starts() == START)[places], prepend=0) > 0
        keys = zip(*(tokens[attr][places].tolist() for attr in (ORTH, LEMMA, POS)), strict=True)
        tree = Tree(
            words=list(map(self._words.__getitem__, keys)),
            heads=heads.tolist(),
            relations=list(map(self._relations.__getitem__, tokens[DEP][places].tolist())),
            features=list(map(self._features.__getitem__, tokens[MORPH][places].tolist())),
            spaced=(tokens[SPACY].astype(bool) | np.roll(blank, -1))[places].tolist(),
            sentences=(np.cumsum(starts) - 1).tolist(),
            edges=[*np.flatnonzero(starts).tolist(), len(places)],
        )
        edges = np.searchsorted(places, tokens.edges).tolist()
        if not clear_labels.CLEAR_LABELS.isdisjoint(tree.relations):
            for start, stop in pairwise(edges):
                if not clear_labels.CLEAR_LABELS.isdisjoint(tree.relations[start:stop]):
                    clear_labels.convert(tree, start, stop)
        return TreeBatch(tree, tokens, places.tolist(), edges)

    def _word(self, key: tuple[int, int, int]) -> Word:
        return analyse(self.strings[key[0]], self.strings[key[1]], NAMES[key[2]], self.lexicon)

    def _relation(self, label: int) -> str:
        return self.strings[label].partition(":")[0].lower()

    def _string(self, key: int) -> str:
        return self.strings[key]
