"""Train a classifier on any labels, and measure it beside the rules."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import compress
from typing import Any, Protocol

import numpy as np
from spacy.tokens import Doc

from ..errors import InputError
from ..files.cells import as_text
from ..files.ratings import read_ratings
from ..results import records
from ..results.metrics import hold_out
from ..sentiment.scale import LABELS
from .rated import LEAST_ROWS, copies_of

_MOST_CLASSES = 20


class Classifier(Protocol):
    extension: str

    def fit(self, docs: Sequence[Doc], labels: Sequence[str], seed: int) -> None: ...

    def pipe(self, stream: Iterable[Doc]) -> Iterator[Doc]: ...


def class_names(cells: Sequence[Any]) -> np.ndarray:
    """Read any labels. Spellings that differ only in case, or as 4 and 4.0 do, are one label."""
    first: dict[str, str] = {}
    spellings = (as_text(cell).strip().removesuffix(".0") for cell in cells)
    names = [first.setdefault(name.casefold(), name) for name in spellings]
    if len(first) > _MOST_CLASSES:
        limit = f"a classifier takes at most {_MOST_CLASSES}"
        raise InputError(f"there are {len(first)} different labels, and {limit}")
    return np.array(names, dtype=str)


def learn_classifier(
    classifier: Classifier, docs: list[Doc], labels: np.ndarray, share: float, seed: int
) -> list[tuple[str, str, str]]:
    """Train a `sentiment_classifier` on scored Docs. Give its held-out measures and the rules'."""
    if len(docs) < LEAST_ROWS:
        needed = f"at least {LEAST_ROWS} are needed"
        raise InputError(f"only {len(docs)} rows have a text and a label: {needed}")
    held = hold_out(labels, share, seed, copies_of([doc.text for doc in docs]))
    classifier.fit([*compress(docs, ~held)], labels[~held].tolist(), seed)
    tested = list(classifier.pipe(compress(docs, held)))
    after = np.array([max(doc.cats, key=doc.cats.__getitem__) for doc in tested])
    before = None
    with suppress(InputError):  # the rules cannot be compared on labels that are not sentiments
        ratings = read_ratings(labels.tolist(), "stars")
        verdicts = [records.scored(doc, classifier.extension) for doc in tested]
        codes = ratings.grades if ratings.are_stars else ratings.classes
        given = {code: sorted(labels[codes == code]) for code in set(codes.tolist())}
        names = {code: max(set(some), key=some.count) for code, some in given.items()}
        places = (v.stars - 1 if ratings.are_stars else LABELS.index(v.label) for v in verdicts)
        before = np.array([names.get(place, "") for place in places])
    columns = [_measures(labels[held], predicted) for predicted in (before, after)]
    return list(zip(("accuracy", "macro F1"), *columns, strict=True))


def _measures(truth: np.ndarray, predicted: np.ndarray | None) -> tuple[str, str]:
    from sklearn.metrics import f1_score

    if predicted is None:
        return "-", "-"
    f1 = f1_score(truth, predicted, labels=np.unique(truth), average="macro", zero_division=0)
    return f"{100 * np.mean(truth == predicted):.1f}", f"{100 * f1:.1f}"
