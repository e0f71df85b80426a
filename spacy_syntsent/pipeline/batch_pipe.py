"""The base of the components that have no model and work on a batch at a time."""

from collections.abc import Callable, Iterable, Iterator

from spacy.pipeline import Pipe
from spacy.tokens import Doc

from ..garbage import collector_paused

# Many short texts make efficient batches, and a few long ones fill them.
MAX_TOKENS = 30_000


def in_batches(
    pipe: Pipe, annotate: Callable[[list[Doc]], None], stream: Iterable[Doc], size: int
) -> Iterator[Doc]:
    docs = iter(stream)
    for first in docs:
        batch, tokens = [first], len(first)
        while len(batch) < size and tokens < MAX_TOKENS and (doc := next(docs, None)) is not None:
            batch.append(doc)
            tokens += len(doc)
        try:
            with collector_paused():
                annotate(batch)
        except Exception as error:
            pipe.get_error_handler()(pipe.name, pipe, batch, error)
        else:
            yield from batch


class BatchPipe(Pipe):
    name: str

    def annotate(self, docs: list[Doc]) -> None:
        raise NotImplementedError

    def __call__(self, doc: Doc) -> Doc:
        self.annotate([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        return in_batches(self, self.annotate, stream, batch_size)
