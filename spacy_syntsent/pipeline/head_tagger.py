"""The component that gives each word a relative-head label and a part of speech."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from spacy.attrs import MORPH, POS, TAG
from spacy.language import Language
from spacy.parts_of_speech import IDS, SPACE, SYM
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc, MorphAnalysis
from spacy.training import Example
from spacy.util import minibatch
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer

from ..errors import InputError, check_format
from ..parser.batch_windows import BatchWindows
from ..parser.encodings import ROOT, UNKNOWN, encodings
from ..parser.head_labels import SCORES_KEY, add_label
from ..parser.marks import mark
from ..parser.networks.types import Batch, Scores
from ..parser.training.gold import Gold, GoldReader, cross_entropy
from ..parser.windows import keep_fragments_whole, labelled, runs
from .batch_pipe import in_batches

FORMAT = 1
_NO_OFFSET = 2**40


class Prediction(NamedTuple):
    """Heads, labels and tags have one item a word of the batch."""

    batch: BatchWindows
    heads: np.ndarray
    labels: np.ndarray
    tags: np.ndarray
    arcs: list[np.ndarray | None]  # for each window


class HeadTagger(TrainablePipe):
    """With a pairwise model, `labels` are relations. With a linear one, they are a head's code in
    the chosen encoding and a relation. Either way, tokens get relative labels: "+2@nsubj".
    """

    def __init__(
        self,
        vocab: Vocab,
        model: Model[Batch, Scores],
        name: str = "head_tagger",
        *,
        encoding: str = "relative",
        features: Sequence[str] = (),
        scorer: Callable | None = None,
    ) -> None:
        if model.attrs["pairwise"] and encoding != "relative":
            raise InputError(f"the {encoding} encoding needs spacy_syntsent.LinearTagger.v1")
        self.vocab = vocab
        self.model = model
        self.name = name
        self.scorer = scorer
        self.cfg: dict[str, Any] = {"format": FORMAT, "labels": [], "tags": []}
        self.encoding = encodings.get(encoding)()
        self._read_gold = GoldReader(vocab.strings, features)
        self._index_labels()

    def __reduce__(self) -> tuple:
        arguments = self.vocab, self.model, self.name
        return HeadTagger, arguments, (self.cfg, self.encoding, self._read_gold, self.scorer)

    def __setstate__(self, state: tuple) -> None:
        self.cfg, self.encoding, self._read_gold, self.scorer = state
        self._index_labels()

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.cfg["labels"])

    @property
    def hide_labels(self) -> bool:
        return not self.model.attrs["pairwise"]

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        return in_batches(
            self, lambda docs: self.set_annotations(docs, self.predict(docs)), stream, batch_size
        )

    def predict(self, docs: Iterable[Doc]) -> Prediction:
        batch = BatchWindows(list(docs))
        heads, labels, tags = np.zeros((3, len(batch.words)), dtype=np.intp)
        arcs: list[np.ndarray | None] = [None] * len(batch.windows)
        for numbers, words in runs(batch.windows):
            types = batch.ids, batch.types[words]
            windows = Batch(batch.words[words], batch.tokens.strings, types=types)
            scores = self.model.predict(windows)
            best_labels, best_tags = scores.labels.argmax(axis=-1), scores.tags.argmax(axis=-1)
            if scores.arcs is None:
                best_heads = self._decode(best_labels, best_tags, words)
            else:
                subjects = self._is_subject[best_labels]
                keep_fragments_whole(scores.arcs, batch.are_plain[words], subjects)
                best_heads = scores.arcs.argmax(axis=-1) + words[:, :1]
                for number, matrix in zip(numbers.tolist(), scores.arcs, strict=True):
                    arcs[number] = matrix
            own = labelled(batch.windows[numbers], words)
            chosen = words[own]
            heads[chosen], labels[chosen] = best_heads[own], best_labels[own]
            tags[chosen] = best_tags[own]
        return Prediction(batch, heads, labels, tags, arcs)

    def set_annotations(self, docs: Iterable[Doc], prediction: Prediction) -> None:
        batch, heads, labels, tags, arcs = prediction
        tokens, places = batch.tokens, batch.places
        if not tokens.docs:
            return
        vocab, strings = tokens.docs[0].vocab, tokens.strings
        # Whitespace hangs from the token before it or, at the start of a Doc, the one after.
        label_column = np.full(len(tokens), add_label(strings, -1, "dep"), dtype=np.uint64)
        label_column[tokens.firsts()] = add_label(strings, 1, "dep")
        offsets = np.where(heads == UNKNOWN, _NO_OFFSET, places[heads] - places)
        label_column[places] = self._label_ids(strings, offsets, labels)
        pos_column = np.where(batch.tickers, SYM, SPACE)
        pos_column[places] = self._pos[tags]
        tokens.write({TAG: label_column, POS: pos_column})

        # `from_array` would parse the features of every token anew.
        marked = self._has_features[tags] | (tokens[MORPH][places] != 0)
        morphs = {t: MorphAnalysis(vocab, self._features[t]) for t in set(tags[marked].tolist())}
        doc_numbers = np.searchsorted(tokens.edges, places, side="right") - 1
        in_doc = places - np.array(tokens.edges)[doc_numbers]
        own = (column[marked].tolist() for column in (doc_numbers, in_doc, tags))
        for number, i, tag in zip(*own, strict=True):
            tokens.docs[number][i].morph = morphs[tag]

        relations = self._relation_names[labels]
        for doc in tokens.docs:
            doc.user_data.pop(SCORES_KEY, None)
            mark(doc)
        for (start, stop, first, last), matrix in zip(batch.windows.tolist(), arcs, strict=True):
            if matrix is None:
                break
            # A plain tuple of the fields of WindowScores, which the collector need not follow.
            scores = in_doc[start:stop], matrix, relations[start:stop], first - start, last - start
            tokens.docs[doc_numbers.item(start)].user_data.setdefault(SCORES_KEY, []).append(scores)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Learn from a batch. Dropout is a setting of the encoder, so `drop` is not used."""
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        batch, truths = self._read(list(examples))
        if not truths:
            return losses
        shape = len(truths), max(len(window.heads) for window in truths)
        words = np.zeros(shape, dtype=np.uint64)
        heads, labels, tags = np.full((3, *shape), UNKNOWN)
        for row, ((start, stop, *_), truth) in enumerate(zip(batch.windows, truths, strict=True)):
            place = row, slice(len(truth.heads))
            words[place], heads[place] = batch.words[start:stop], truth.heads
            labels[place] = [self._label_numbers.get(name, UNKNOWN) for name in self._names(truth)]
            tags[place] = [self._tag_numbers.get(tag, UNKNOWN) for tag in truth.tags]
        scores, backprop = self.model.begin_update(Batch(words, self.vocab.strings, heads))
        pairs = zip(scores, (labels, tags, heads), strict=True)
        results = [cross_entropy(given, truth) for given, truth in pairs if given is not None]
        backprop(Scores(*(gradient for _, gradient in results)))
        if sgd:
            self.finish_update(sgd)
        losses[self.name] += sum(loss for loss, _ in results)
        return losses

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        corpus: Callable | None = None,
    ) -> None:
        """Find the labels and the vocabulary, and size the model.

        `spacy train` shows only the first 100 examples of a streamed corpus here, so a config
        that streams passes the whole `corpus` too.
        """
        labels, tags, words = {"dep"} if self.model.attrs["pairwise"] else set(), set(), []
        for examples in minibatch(corpus(nlp) if corpus else get_examples(), 1000):
            batch, truths = self._read(examples)
            words.append(batch.words)
            for truth in truths:
                labels.update(self._names(truth))
                tags.update(truth.tags)
        if not labels - {"", "dep"}:
            raise InputError(f"{self.name} needs examples that have heads and relations")
        self.cfg.update(labels=sorted(labels - {""}), tags=sorted(tags - {""}) or ["X"])
        self._index_labels()
        self.model.set_dim("labels", len(self.cfg["labels"]), force=True)
        self.model.set_dim("tags", len(self.cfg["tags"]), force=True)
        self.model.initialize(X=Batch(np.concatenate(words)[None], self.vocab.strings))

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "HeadTagger":
        super().from_bytes(bytes_data, exclude=exclude)
        self._index_labels()
        return self

    def from_disk(self, path: Any, *, exclude: Iterable[str] = ()) -> "HeadTagger":
        super().from_disk(path, exclude=exclude)
        self._index_labels()
        return self

    def _read(self, examples: list[Example]) -> tuple[BatchWindows, list[Gold]]:
        """The truths of each window, with heads counted from the window's start."""
        batch = BatchWindows([example.predicted for example in examples])
        gold = self._read_gold(examples)
        truths = []
        for start, stop, *_ in batch.windows:
            places = batch.places[start:stop].tolist()
            numbers = {place: number for number, place in enumerate(places)}
            heads = [numbers.get(gold.heads[place], UNKNOWN) for place in places]
            relations = [gold.relations[place] for place in places]
            truths.append(Gold(heads, relations, [gold.tags[place] for place in places]))
        return batch, truths

    def _names(self, truth: Gold) -> list[str]:
        """The label of each word of a window, or "" where it has none to learn."""
        pairs = list(zip(truth.heads, truth.relations, strict=True))
        if self.model.attrs["pairwise"]:
            return ["" if head in (UNKNOWN, i) else name for i, (head, name) in enumerate(pairs)]
        codes = self.encoding.encode(truth.heads, [tag.split("|")[0] for tag in truth.tags])
        return ["" if h == UNKNOWN else f"{c}@{r}" for c, (h, r) in zip(codes, pairs, strict=True)]

    def _decode(self, labels: np.ndarray, tags: np.ndarray, words: np.ndarray) -> np.ndarray:
        """The words that a linear model's (B, T) labels point to."""
        codes = np.array([label.split("@")[0] for label in self.cfg["labels"]])[labels].tolist()
        pos = np.array([tag.split("|")[0] for tag in self.cfg["tags"]])[tags].tolist()
        heads = np.array(list(map(self.encoding.decode, codes, pos)))
        return np.where(heads == UNKNOWN, UNKNOWN, heads + words[:, :1])

    def _index_labels(self) -> None:
        check_format(self.name, self.cfg["format"], FORMAT)
        labels, tags = self.cfg["labels"], self.cfg["tags"]
        self._label_numbers = {label: number for number, label in enumerate(labels)}
        self._tag_numbers = {tag: number for number, tag in enumerate(tags)}
        self._relation_names = np.array([label.split("@")[-1] for label in labels], dtype=str)
        self._is_subject = np.array(["nsubj" in label for label in labels], dtype=bool)
        parts = [tag.partition("|") for tag in tags]
        self._pos = np.array([IDS[pos] for pos, _, _ in parts], dtype=np.uint64)
        self._features = [features for _, _, features in parts]
        self._has_features = np.array(list(map(bool, self._features)), dtype=bool)

    def _label_ids(self, strings: Any, offsets: np.ndarray, labels: np.ndarray) -> np.ndarray:
        """The string id of each word's relative label, which is made once for each that occurs."""
        count = len(self._relation_names)
        keys, types = np.unique(offsets * count + labels, return_inverse=True)
        ids = []
        for key in keys.tolist():
            offset, label = divmod(key, count)
            relation = ROOT if offset == 0 else self._relation_names[label]
            ids.append(add_label(strings, None if offset == _NO_OFFSET else offset, relation))
        return np.array(ids, dtype=np.uint64)[types]
