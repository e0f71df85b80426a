"""The small encoder's view of a word: a few features of its spelling, each a row of one table."""

import re
from array import array
from collections.abc import Sequence

import numpy as np
from spacy.lang.lex_attrs import word_shape

from ...memo import TypeCache
from ...spelling import EMOJI, fold, lower, squeeze, straighten
from .types import Batch

FEATURES_PER_WORD = 7
FORM = "w"

_DIGIT = re.compile(r"\d")


def word_features(text: str) -> list[str]:
    """The form, the exact spelling where that differs, three suffixes, a prefix and the shape."""
    if EMOJI.match(text):
        text = "😀"
    elif text.startswith(("http://", "https://", "www.")):
        text = "http://"
    text = text.removeprefix("#") or text
    exact = squeeze(lower(text[:40]))
    exact = exact if exact.isalpha() else _DIGIT.sub("0", exact)
    form = fold(exact).replace("'", "") or exact
    return [
        FORM + form,
        "x" + exact if exact != form else "",
        "2" + exact[-2:],
        "3" + form[-3:],
        "4" + form[-4:] if len(form) > 4 else "",
        "p" + form[:3],
        "s" + _shape(text[:40]),
    ]


def _shape(text: str) -> str:
    if text.isascii() and text.isalpha() and text.islower():  # most words, and much quicker
        return "x" * min(len(text), 4)
    return word_shape(straighten(text))


class FeatureTable:
    """Finds the rows of a word's features. Row 0 stands for padding and for unknown features."""

    def __init__(self, features: Sequence[str]) -> None:
        self.features = features
        self._rows = {feature: row for row, feature in enumerate(features, 1)}
        self._words = TypeCache(self._pack)
        self._last: tuple[np.ndarray | None, np.ndarray] = None, np.empty(0)

    def __call__(self, batch: Batch) -> np.ndarray:
        """(B, T, FEATURES_PER_WORD) rows."""
        ids, places = batch.types or (batch.words.ravel(), np.arange(batch.words.size))
        known, rows = self._last
        if known is not ids:
            packed = b"".join(self._words(batch.strings, ids))
            rows = np.frombuffer(packed, dtype=np.int32).reshape(-1, FEATURES_PER_WORD)
            self._last = ids, rows
        return rows[places.reshape(batch.words.shape)]

    def _pack(self, word: str) -> bytes:
        features = word_features(word) if word else [""] * FEATURES_PER_WORD
        return array("i", [self._rows.get(feature, 0) for feature in features]).tobytes()


def feature_rows(attrs: dict, batch: Batch) -> np.ndarray:
    """Look a batch up in the "features" of a layer's attributes, which loading may replace."""
    table = attrs.get("table")
    if table is None or table.features is not attrs["features"]:
        table = attrs["table"] = FeatureTable(attrs["features"])
    return table(batch)
