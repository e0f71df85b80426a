"""The base of the components that have no model and work on a batch at a time."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from spacy.pipeline import Pipe
from spacy.tokens import Doc

from ..memo import without_collection

# Many short texts make efficient batches, and a few long ones fill them.
MAX_TOKENS = 40_000


def in_batches(
    pipe: Pipe, annotate: Callable[[list[Doc]], None], stream: Iterable[Doc], size: int
) -> Iterator[Doc]:
    for batch in _batches(stream, size):
        try:
            with without_collection():
                annotate(batch)
        except Exception as error:
            pipe.get_error_handler()(pipe.name, pipe, batch, error)
        else:
            yield from batch


def _batches(stream: Iterable[Doc], size: int) -> Iterator[list[Doc]]:
    """The Docs of a batch share a vocabulary."""
    for _, docs in groupby(stream, lambda doc: id(doc.vocab)):
        batch, tokens = [], 0
        for doc in docs:
            batch.append(doc)
            tokens += len(doc)
            if len(batch) >= size or tokens >= MAX_TOKENS:
                yield batch
                batch, tokens = [], 0
        if batch:
            yield batch


class BatchPipe(Pipe):
    name: str

    def annotate(self, docs: list[Doc]) -> None:
        raise NotImplementedError

    def __call__(self, doc: Doc) -> Doc:
        self.annotate([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        return in_batches(self, self.annotate, stream, batch_size)
