"""Read Docs from any parser as the plain lists that the rules work on."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from spacy.attrs import DEP, HEAD, IDX, LEMMA, MORPH, ORTH, POS, SENT_START, SPACY
from spacy.tokens import Doc

from ..memo import TypeCache
from ..parser.repair import START
from ..parser.token_batch import TokenBatch
from ..sentiment.tables.words import Word
from ..sentiment.tree import Tree
from . import clear_labels

_ATTRS = [ORTH, LEMMA, POS, HEAD, DEP, MORPH, SPACY, SENT_START, IDX]

_relations = TypeCache(lambda label: label.partition(":")[0].lower())
_features = TypeCache(str)


class TreeBatch(NamedTuple):
    tree: Tree
    tokens: TokenBatch
    places: np.ndarray  # each word's place among the tokens, which include whitespace


def read_trees(docs: Sequence[Doc], words: TypeCache[Word]) -> TreeBatch:
    """`words` makes a Word of a token's text, lemma and part of speech."""
    tokens = TokenBatch(docs, _ATTRS)
    strings = tokens.strings
    known, types = words.by_type(strings, tokens[ORTH], tokens[LEMMA], tokens[POS])
    blank = np.array([word.text.isspace() for word in known], bool)[types]
    breaks = blank.copy()
    breaks[blank] = ["\n" in known[number].text for number in types[blank].tolist()]
    places, numbers = np.flatnonzero(~blank), np.cumsum(~blank) - 1
    heads = places + tokens[HEAD][places].astype(np.int64)
    heads = numbers[np.where(blank[heads], places, heads)]
    starts = np.diff(np.cumsum(tokens.sentence_starts() == START)[places], prepend=0) > 0
    types = types[places]
    tree = Tree(
        words=np.fromiter(known, object, len(known))[types].tolist(),
        word_types=known,
        types=types,
        heads=heads.tolist(),
        relations=_relations(strings, tokens[DEP][places]),
        features=_features(strings, tokens[MORPH][places]),
        spaced=(tokens[SPACY].astype(bool) | np.roll(blank, -1))[places].tolist(),
        sentences=(np.cumsum(starts) - 1).tolist(),
        edges=[*np.flatnonzero(starts).tolist(), len(places)],
        texts=np.searchsorted(places, tokens.edges).tolist(),
        line_ends=np.roll(breaks, -1)[places],
    )
    if not clear_labels.CLEAR_LABELS.isdisjoint(tree.relations):
        for start, stop in pairwise(tree.texts):
            if not clear_labels.CLEAR_LABELS.isdisjoint(tree.relations[start:stop]):
                clear_labels.convert(tree, start, stop)
        heads = np.array(tree.heads)
    tree.index_arcs(heads)
    return TreeBatch(tree, tokens, places)
