"""The windows of a batch of Docs."""

from collections.abc import Sequence

import numpy as np
from spacy.attrs import MORPH, ORTH, SENT_START
from spacy.tokens import Doc

from ..memo import TypeCache
from .marks import given_starts
from .repair import FREE, START
from .token_batch import TokenBatch
from .windows import ASIDE, SPACE, cover, in_title_case, plain_words, sure_starts, word_kind

_kinds = TypeCache(word_kind)


class BatchWindows:
    """Windows count words, which are the tokens other than whitespace and tickers."""

    def __init__(self, docs: Sequence[Doc]) -> None:
        self.tokens = TokenBatch(docs, [ORTH, SENT_START, MORPH])
        orths = self.tokens[ORTH]
        kinds, types = _kinds.by_type(self.tokens.strings, orths)
        flags = np.array(kinds, dtype=np.uint16)[types]
        self.tickers = flags & ASIDE > 0
        firsts = self.tokens.firsts()
        # What ends one Doc must not bear on the next.
        flags[[first - 1 for first in firsts]] &= SPACE
        given = given_starts(self.tokens)
        stretch = np.cumsum((given == START) | sure_starts(flags) & (given == FREE))
        if (titled := in_title_case(flags, stretch)).any():  # the tagger would take them for names
            vocab, orths = docs[0].vocab, orths.copy()
            orths[titled] = [vocab[orth].lower for orth in orths[titled].tolist()]
            types = np.where(titled, types + len(kinds), types)
            types = (np.cumsum(np.bincount(types) > 0) - 1)[types]
        self.places = np.flatnonzero(flags & SPACE == 0)  # each word's place among the tokens
        self.words = orths[self.places]
        self.types = types[self.places]  # each word's place in `self.ids`
        self.ids = np.empty(types.max(initial=-1) + 1, orths.dtype)
        self.ids[types] = orths
        self.are_plain = plain_words(flags)[self.places]
        edges = np.flatnonzero(np.diff(stretch[self.places], prepend=0))
        self.windows = cover(np.append(edges, len(self.words)))
