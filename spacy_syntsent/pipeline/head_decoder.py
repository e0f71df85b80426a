"""The component that makes sentences and dependency trees of relative-head labels."""

from bisect import bisect_right
from collections.abc import Callable, Iterator

import numpy as np
from spacy.attrs import DEP, HEAD, SENT_START, TAG
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..memo import TypeCache
from ..parser.encodings import ROOT, UNKNOWN, read_label
from ..parser.head_labels import SCORES_KEY, WindowScores, add_label
from ..parser.marks import given_starts, note_first_parse
from ..parser.noun_chunks import NounChunks
from ..parser.repair import label_scores, repair
from ..parser.token_batch import TokenBatch
from .batch_pipe import BatchPipe

_labels = TypeCache(read_label)
_NO_OFFSET = -(2**40)  # points outside any batch


class HeadDecoder(BatchPipe):
    """Any tags at all give valid trees. A label that had to change is rewritten to match."""

    def __init__(
        self, vocab: Vocab, name: str = "head_decoder", *, scorer: Callable | None = None
    ) -> None:
        self.vocab = vocab
        self.name = name
        self.scorer = scorer
        _use_our_noun_chunks(vocab)

    def annotate(self, docs: list[Doc]) -> None:
        # With no tagger there is nothing to decode, and made-up trees would hide that.
        docs = [doc for doc in docs if doc.has_annotation(TAG)]
        tokens = TokenBatch(docs, [TAG, SENT_START])
        strings, tags, starts = tokens.strings, tokens[TAG], given_starts(tokens)
        labels, types = _labels.by_type(strings, tags)
        offsets = [_NO_OFFSET if offset is None else offset for offset, _ in labels]
        ids = [strings.add(relation, allow_transient=False) for _, relation in labels]
        places = np.arange(len(tokens))
        proposed = places + np.array(offsets, np.int64)[types]
        scores = _ArcScores(tokens, proposed)
        heads = repair(proposed, starts, scores)

        root = np.uint64(strings.add(ROOT, allow_transient=False))
        relations = np.where(heads == places, root, np.array(ids, np.uint64)[types])
        for place in np.flatnonzero((heads != places) & (relations == root)).tolist():
            relations[place] = strings.add(scores.relation(place) or "dep", allow_transient=False)
        for place in np.flatnonzero(heads != proposed).tolist():
            if "@" in strings[tags[place]]:
                tags[place] = add_label(strings, heads[place] - place, strings[relations[place]])
        tokens.write({HEAD: heads - places, DEP: relations, TAG: tags})
        note_first_parse(tokens, starts)
        for doc in docs:
            if not isinstance(doc.noun_chunks_iterator, NounChunks):
                doc.noun_chunks_iterator = _use_our_noun_chunks(doc.vocab)


def _use_our_noun_chunks(vocab: Vocab) -> NounChunks:
    """The vocabulary has them too, for Docs that are loaded or come from other processes."""
    if not isinstance(vocab.get_noun_chunks, NounChunks):
        vocab.get_noun_chunks = NounChunks(vocab.get_noun_chunks)
    return vocab.get_noun_chunks


class _ArcScores:
    """The tagger's scores where it left any, which are taken off the Docs, over bare labels."""

    def __init__(self, tokens: TokenBatch, proposed: np.ndarray) -> None:
        self.edges = tokens.edges
        self.proposed = proposed
        self.windows = [doc.user_data.pop(SCORES_KEY, ()) for doc in tokens.docs]

    def __call__(self, start: int, stop: int) -> np.ndarray:
        scores = None
        for places, window in self._overlapping(start, stop):
            first, last = start - places.item(0), stop - places.item(0)
            unbroken = places.item(-1) - places.item(0) + 1 == len(places)
            if unbroken and window.first <= first and last <= window.last:
                return window.arcs[first:last, first:last]
            inside = (places >= start) & (places < stop)
            if scores is None:
                scores = self._bare(start, stop)
            columns = np.flatnonzero(inside)
            rows = columns[(columns >= window.first) & (columns < window.last)]
            block = window.arcs[rows][:, columns]
            scores[places[rows, None] - start, places[columns] - start] = block
        return self._bare(start, stop) if scores is None else scores

    def relation(self, place: int) -> str | None:
        """The relation that the tagger would give a root that is not to be one."""
        for places, window in self._overlapping(place, place + 1):
            for relation in window.relations[places == place].tolist():
                return relation
        return None

    def _bare(self, start: int, stop: int) -> np.ndarray:
        return label_scores(np.maximum(self.proposed[start:stop] - start, UNKNOWN))

    def _overlapping(self, start: int, stop: int) -> Iterator[tuple[np.ndarray, WindowScores]]:
        """Windows are in order, and a stretch to repair lies within one Doc."""
        number = bisect_right(self.edges, start) - 1
        offset, windows = self.edges[number], self.windows[number]
        first = bisect_right(windows, start - offset - 1, key=lambda window: window[0][-1])
        for i in range(first, len(windows)):
            window = WindowScores(*windows[i])
            if window.tokens[0] + offset >= stop:
                break
            yield window.tokens + offset, window
