"""The polarity tagger's network, run by ONNX Runtime. It needs no torch.

It reads a sentence as chunks, which are what lies between white space, and cuts each chunk into
pieces. The file holds the graph, the vocabulary of pieces and the sentence layer.
"""

import base64
import zlib
from array import array
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from ..windows import cover, labelled, runs
from .onnx_session import Session

START, END = 0, 2  # the pieces around each window
_CACHED_CHUNKS, _CACHED_LENGTH = 50_000, 40
_NOTHING_SAID = np.array([0, 1, 0, 0], np.float32)


class Reading(NamedTuple):
    """What the network says of some sentences. Chunks are numbered through all of them."""

    sentences: np.ndarray  # (n, 4) chances of negative, neutral and positive, and the strength
    states: np.ndarray  # (n, width) what the sentence layer reads
    pieces: np.ndarray  # (p, 4) those chances for the piece's word, and that it is a target
    chunks: np.ndarray  # (p,) the chunk that each piece lies in
    offsets: np.ndarray  # (p,) the character of that chunk at which it starts

    def at(self, chunks: np.ndarray, offsets: np.ndarray) -> np.ndarray:
        """The rows of `pieces` for some characters, each given by its chunk and its place there.

        A chunk of invisible characters has no piece, and is neutral.
        """
        places = find_pieces(self.chunks, self.offsets, chunks, offsets)
        rows = np.tile(_NOTHING_SAID, (len(places), 1))
        rows[places >= 0] = self.pieces[places[places >= 0]]
        return rows


def find_pieces(
    piece_chunks: np.ndarray, piece_offsets: np.ndarray, chunks: np.ndarray, offsets: np.ndarray
) -> np.ndarray:
    """The number of the piece that holds each character, or -1 if its chunk has none."""
    chunks = np.asarray(chunks, np.int64)
    keys = piece_chunks << 32 | piece_offsets
    places = np.searchsorted(keys, chunks << 32 | np.asarray(offsets, np.int64), "right") - 1
    return np.where(places >= np.searchsorted(piece_chunks, chunks), places, -1)


class Pieces(NamedTuple):
    """Some sentences, cut into pieces."""

    ids: np.ndarray
    chunks: np.ndarray  # as in a Reading
    offsets: np.ndarray
    edges: np.ndarray  # (n + 1,) sentence i has the pieces edges[i]:edges[i + 1]


class PieceCutter:
    """Cuts chunks into pieces in lower case, by a serialised SentencePiece model."""

    def __init__(self, model: bytes) -> None:
        from sentencepiece import SentencePieceProcessor

        self._encode = SentencePieceProcessor(model_proto=model).encode
        self._cached = lru_cache(_CACHED_CHUNKS)(self._cut)

    def __call__(self, sentences: Sequence[Sequence[str]]) -> Pieces:
        cached, cut = self._cached, self._cut
        packed = [cached(c) if len(c) <= _CACHED_LENGTH else cut(c) for s in sentences for c in s]
        ids, offsets = np.frombuffer(b"".join(packed), np.int32).reshape(-1, 2).T
        chunks = np.repeat(np.arange(len(packed)), np.fromiter(map(len, packed), np.intp) // 8)
        edges = np.searchsorted(chunks, np.cumsum([0, *map(len, sentences)]))
        return Pieces(ids, chunks, offsets, edges)

    def _cut(self, chunk: str) -> bytes:
        """Each piece's id and offset, as 32-bit integers."""
        lower = chunk.lower()
        pieces = self._encode(lower, return_type="offset_mapping")
        # A word's first piece may be the bare mark of a space. It stands for the first character.
        starts = [0, *(end or 1 for _, end in pieces["offsets"])][:-1]
        if len(lower) != len(chunk):  # "İ" becomes two characters
            edges = [0, *accumulate(len(letter.lower()) for letter in chunk)]
            starts = [bisect_left(edges, start) for start in starts]
        return array("i", chain(*zip(pieces["ids"], starts, strict=True))).tobytes()


def sentence_scores(states: np.ndarray, weight: np.ndarray, bias: np.ndarray) -> np.ndarray:
    """Apply a sentence layer, with the same rounding for any number of rows, unlike BLAS."""
    return _with_chances(np.einsum("nw,kw->nk", states, weight) + bias)


def _with_chances(scores: np.ndarray) -> np.ndarray:
    """Turn the first three columns from logits into chances, in place."""
    odds = np.exp(scores[:, :3] - scores[:, :3].max(axis=1, keepdims=True))
    scores[:, :3] = odds / odds.sum(axis=1, keepdims=True)
    return scores


class PolarityNetwork:
    """An exported network, which is loaded when first used. Threads may share it."""

    def __init__(self, data: bytes) -> None:
        self.data = data

    def __reduce__(self) -> tuple:
        return PolarityNetwork, (self.data,)

    @cached_property
    def _session(self) -> Session:
        return Session(self.data)

    def _stored(self, name: str) -> bytes:
        return zlib.decompress(base64.b64decode(self._session.metadata[name]))

    @cached_property
    def _cut(self) -> PieceCutter:
        return PieceCutter(self._stored("pieces"))

    @cached_property
    def weight(self) -> np.ndarray:
        """The sentence layer's (4, width) weights. `sentence_scores` applies them."""
        return np.frombuffer(self._stored("weight"), "<f4").reshape(4, -1)

    @cached_property
    def bias(self) -> np.ndarray:
        return np.frombuffer(self._stored("bias"), "<f4")

    def read(self, sentences: Sequence[Sequence[str]]) -> Reading:
        """Read sentences, each given as its chunks. No result depends on the other sentences."""
        ids, chunks, offsets, edges = self._cut(sentences)
        states = np.zeros((len(sentences), self.weight.shape[1]), np.float32)
        scores = np.empty((len(ids), 4), np.float32)
        windows, sizes = cover(edges), np.diff(edges)
        # An empty sentence has one window, and any other as many as start inside it.
        counts = np.diff(np.searchsorted(windows[windows[:, 1] > windows[:, 0], 0], edges)).clip(1)
        owners = np.repeat(np.arange(len(sizes)), counts)
        # A long sentence's state is the mean of its windows', by the pieces that each labels.
        shares = (windows[:, 3] - windows[:, 2]).clip(1) / sizes[owners].clip(1)
        for numbers, places in runs(windows):
            given = np.empty((len(places), places.shape[1] + 2), np.int32)
            given[:, 0], given[:, 1:-1], given[:, -1] = START, ids[places], END
            hidden, words = self._session.run(None, {"pieces": given})
            kept = labelled(windows[numbers], places)
            scores[places[kept]] = words[:, 1:-1][kept]
            weighted = hidden.mean(axis=1) * shares[numbers, None].astype(np.float32)
            np.add.at(states, owners[numbers], weighted)
        scores[:, 3] = (1 + np.tanh(scores[:, 3] / 2)) / 2  # the logistic, without overflow
        whole = sentence_scores(states, self.weight, self.bias)
        return Reading(whole, states, _with_chances(scores), chunks, offsets)
