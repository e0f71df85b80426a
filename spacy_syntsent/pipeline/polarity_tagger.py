"""The component that labels sentences and words as negative, neutral or positive."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, Self

import numpy as np
import srsly
from spacy.language import Language
from spacy.tokens import Doc

from .. import bundled
from ..errors import InputError, check_format
from ..parser.networks.polarity_network import PolarityNetwork, sentence_scores
from ..results.labels import write_labels
from ..results.trees import read_trees
from ..sentiment.analyzer import Analyzer
from ..sentiment.labels import LEVELS, Labels
from ..sentiment.stand_ins import as_read
from ..sentiment.tree import Tree
from .batch_pipe import BatchPipe
from .sentiment_rules import TAGGER, SentimentRules

FORMAT = 1
_LETTER = re.compile(r"[^\W\d_]")  # a sentence with none is left to the rules
_NETWORK_FILE, _SETTINGS_FILE = "polarity_tagger.onnx", "cfg"


@cache
def _shipped_network() -> PolarityNetwork:
    """Load the one network that serves both languages, and every pipeline of the process."""
    return PolarityNetwork((bundled.DATA / _NETWORK_FILE).read_bytes())


class PolarityTagger(BatchPipe):
    """Labels sentences and words for the rule `context`. It sets no polarity itself."""

    def __init__(self, nlp: Language, name: str = TAGGER) -> None:
        if nlp.lang not in bundled.languages():
            raise InputError(f"{name} reads {' and '.join(bundled.languages())}, not {nlp.lang!r}")
        self.nlp = nlp
        self.vocab = nlp.vocab
        self.name = name
        # A fitted sentence layer, in place of the network's: its weights, and then its bias.
        self.fitted_layer: np.ndarray | None = None
        self._network: PolarityNetwork | None = None
        self._spare_rules: SentimentRules | None = None

    @property
    def network(self) -> PolarityNetwork:
        return self._network or _shipped_network()

    @property
    def layer(self) -> np.ndarray:
        """The sentence layer in use, (4, width + 1), whose last column is the bias."""
        if self.fitted_layer is None:
            return np.column_stack([self.network.weight, self.network.bias])
        return self.fitted_layer

    @property
    def fingerprint(self) -> str:
        fitted = b"" if self.fitted_layer is None else self.fitted_layer.astype("<f4").tobytes()
        return sha256(self.network.data + fitted).hexdigest()

    def annotate(self, docs: list[Doc]) -> None:
        if analyzer := self._analyzer():
            write_labels(docs, *self.read(docs, analyzer)[:2])

    def read(self, docs: Sequence[Doc], analyzer: Analyzer) -> tuple[Tree, Labels, np.ndarray]:
        """Return the Docs' tree and labels, and what the sentence layer read: a row a sentence."""
        tree = read_trees(docs, analyzer.words).tree
        sentences, chunks, offsets = as_read(tree, analyzer)
        reading = self.network.read(sentences)
        words = np.rint(reading.at(chunks, offsets) * LEVELS).astype(np.uint8)
        words[chunks < 0] = 0
        scores = reading.sentences
        if (layer := self.fitted_layer) is not None:
            scores = sentence_scores(reading.states, layer[:, :-1], layer[:, -1])
        scores[[not any(map(_LETTER.search, chunks)) for chunks in sentences]] = 0
        return tree, Labels(scores.astype(np.float32), words), reading.states

    def _analyzer(self) -> Analyzer | None:
        """Return the tables that tell names from words, or None if no rules would read a label."""
        readers = [pipe for _, pipe in self.nlp.components if isinstance(pipe, SentimentRules)]
        if not readers:
            readers = [self._spare_rules or SentimentRules(self.nlp, extension="syntsent")]
            self._spare_rules = readers[0]
        return next((rules.analyzer for rules in readers if rules.analyzer.uses_context), None)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps({**self._settings(), "network": self.network.data})

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        data = srsly.msgpack_loads(bytes_data)
        return self._restore(data, data["network"])

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(exist_ok=True)
        srsly.write_json(Path(path, _SETTINGS_FILE), self._settings())
        Path(path, _NETWORK_FILE).write_bytes(self.network.data)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        settings = srsly.read_json(Path(path, _SETTINGS_FILE))
        return self._restore(settings, Path(path, _NETWORK_FILE).read_bytes())

    def _settings(self) -> dict[str, Any]:
        fitted = {} if self.fitted_layer is None else {"layer": self.fitted_layer.tolist()}
        return {"format": FORMAT, **fitted}

    def _restore(self, settings: dict[str, Any], network: bytes) -> Self:
        check_format(self.name, settings["format"], FORMAT)
        self._network = PolarityNetwork(network)
        self.fitted_layer = np.array(settings["layer"], np.float32) if "layer" in settings else None
        return self
