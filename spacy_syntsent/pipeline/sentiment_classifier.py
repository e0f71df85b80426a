"""An optional trained classifier. It writes `doc.cats`, and leaves `polarity` to the rules."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from itertools import pairwise
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Token
from spacy.training import Example

from ..errors import InputError
from ..learning.stacked_svm import FOLDS, MACHINES, StackedSvm, train
from ..lexicons import read_lexicon
from ..results import records
from ..results.records import StoredTerm
from ..sentiment.tables.words import is_address
from ..spelling import fold, squeeze
from .saved_pipe import SavedPipe
from .sentiment_rules import SentimentRules

_LAUGH = re.compile(r"a?([jh][aeio]){2,}[jh]?")


def normalise(token: Token) -> str:
    """Return a token's lemma, with the accidents of tweets taken out."""
    if is_address(token.text):
        return "@user" if token.text[0] == "@" else "@link"
    word = squeeze(fold(token.lemma_ or token.text)).lstrip("#") or "#"
    return "@number" if token.like_num else "@laugh" if _LAUGH.fullmatch(word) else word


class SentimentClassifier(SavedPipe):
    """A classifier to put after `sentiment_rules`, whose scores are among its features."""

    FORMAT = 1

    def __init__(
        self,
        nlp: Language,
        name: str = "sentiment_classifier",
        *,
        lexicons: Sequence[str] = ("default",),
        bigrams: bool = True,
        machine: str = "svr",
        extension: str = records.DEFAULT_NAME,
    ) -> None:
        if machine not in MACHINES:
            raise InputError(f"unknown machine {machine!r}: choose from {', '.join(MACHINES)}")
        self.nlp = nlp
        self.vocab = nlp.vocab
        self.name = name
        self.lexicons = lexicons
        self.bigrams = bigrams
        self.machine = machine
        self.extension = extension
        self.classes: list[str] = []
        self.values: list[dict[str, float]] = []
        self.negators: set[str] = set()
        self.svm: StackedSvm | None = None

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.classes)

    def fit(self, docs: Sequence[Doc], labels: Sequence[str], seed: int = 0) -> None:
        """Learn from Docs that the components before this one have processed."""
        counts = Counter(labels)
        if len(counts) < 2:
            raise InputError("a classifier needs at least two labels")
        if counts[rarest := min(counts, key=counts.__getitem__)] < FOLDS:
            rows = f"{counts[rarest]} rows to learn from"
            raise InputError(f"the label {rarest!r} has {rows}: each needs {FOLDS}")
        grammar = SentimentRules.of(self.nlp, self.extension).analyzer.grammar
        self.negators = {word for word, roles in grammar.roles.items() if "negator" in roles}
        tables = (read_lexicon(name, self.vocab.lang).rows for name in self.lexicons)
        self.values = [{fold(row.term): row.value for row in rows} for rows in tables]
        self.classes = sorted(counts)
        numbers = np.searchsorted(self.classes, labels)
        self.svm = train(*self._features(docs), numbers, self.machine, seed)

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Learn from the highest of each reference's `cats`."""
        examples = list(get_examples())
        docs: Iterable[Doc] = [example.predicted for example in examples]
        if nlp:
            docs = nlp.pipe(docs, disable=nlp.pipe_names[nlp.pipe_names.index(self.name) :])
        cats = [example.reference.cats for example in examples]
        if not all(cats):
            raise InputError(f"{self.name} needs examples whose references have cats")
        self.fit(list(docs), [max(scores, key=scores.__getitem__) for scores in cats])

    def annotate(self, docs: list[Doc]) -> None:
        if self.svm is None:
            raise InputError(f"{self.name} is not trained: use `syntsent fit --method classifier`")
        for doc, scores in zip(
            docs, self.svm.probabilities(*self._features(docs)).tolist(), strict=True
        ):
            doc.cats.update(zip(self.classes, scores, strict=True))

    def _features(self, docs: Sequence[Doc]) -> tuple[list[list[str]], np.ndarray]:
        texts, dense = [], []
        for doc in docs:
            words = [normalise(token) for token in doc if not token.is_space]
            texts.append(words + [" ".join(pair) for pair in pairwise(words) if self.bigrams])
            results = records.scored(doc, self.extension)
            terms = map(StoredTerm._make, results.terms)
            faces = [term.value for term in terms if term.entry and not term.entry[0].isalnum()]
            sums = [len(words), sum(word in self.negators for word in words)]
            listed = ([table[word] for word in words if word in table] for table in self.values)
            for values in [faces, *listed]:
                sums += [sum(max(sign * value, 0) for value in values) for sign in (1, -1)]  # type: ignore[misc]
            polarity = results.polarity
            sides = results.positivity, results.negativity
            dense.append([*np.log1p(sums), polarity, abs(polarity), *sides])
        return texts, np.array(dense)

    def get_data(self) -> dict[str, Any]:
        fields = asdict(self.svm) if self.svm else {}
        svm = {k: v.tolist() if isinstance(v, np.ndarray) else v for k, v in fields.items()} or None
        negators = sorted(self.negators)
        return {"classes": self.classes, "values": self.values, "negators": negators, "svm": svm}

    def set_data(self, data: dict[str, Any]) -> None:
        self.classes, self.values = data["classes"], data["values"]
        self.negators = set(data["negators"])
        svm = data["svm"]
        if svm:
            for name in ("ngram_weights", "norms", "dense_weights", "top"):
                svm[name] = np.array(svm[name]).reshape(-1, len(self.classes))
        self.svm = StackedSvm(**svm) if svm else None
