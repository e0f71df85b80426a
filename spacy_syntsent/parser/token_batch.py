"""The tokens of many Docs as one array, so that numpy's overhead is paid once a batch."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

import numpy as np
from spacy.attrs import SENT_START
from spacy.strings import StringStore
from spacy.tokens import Doc, Span

from .repair import START


class TokenBatch:
    """The Docs share a vocabulary, which need not be that of the component that reads them."""

    def __init__(self, docs: Sequence[Doc | Span], attrs: list[int]) -> None:
        self.docs = docs
        self.strings = docs[0].vocab.strings if docs else StringStore()
        self.edges = [0, *accumulate(map(len, docs))]
        arrays = [doc.to_array(attrs).reshape(-1, len(attrs)) for doc in docs]
        table = np.concatenate(arrays) if docs else np.zeros((0, len(attrs)), dtype=np.uint64)
        self.columns = dict(zip(attrs, table.T, strict=True))

    def __len__(self) -> int:
        return self.edges[-1]

    def __getitem__(self, attr: int) -> np.ndarray:
        return self.columns[attr]

    def spans(self) -> Iterator[tuple[Doc, int, int]]:
        """Each Doc that has tokens, and where they lie in the batch."""
        for doc, (start, stop) in zip(self.docs, pairwise(self.edges), strict=True):
            if stop > start:
                yield doc, start, stop

    def firsts(self) -> list[int]:
        """The place of each Doc's first token."""
        return [start for start, stop in pairwise(self.edges) if stop > start]

    def sentence_starts(self) -> np.ndarray:
        """SENT_START as signed numbers, with a start at each Doc."""
        starts = self[SENT_START].astype(np.int8)
        starts[self.firsts()] = START
        return starts

    def write(self, columns: dict[int, np.ndarray]) -> None:
        """Set attributes. Columns are cast one by one: stacking mixed types would make floats."""
        table = np.stack([column.astype(np.uint64) for column in columns.values()], axis=1)
        attrs = list(columns)
        for doc, start, stop in self.spans():
            doc.from_array(attrs, table[start:stop])
