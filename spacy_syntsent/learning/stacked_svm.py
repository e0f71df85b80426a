"""One-vs-all support vector machines on BM25 weights, under a classifier that picks the label.

This is DeustoTech's system at TASS 2015. Only training needs scikit-learn: a model is plain arrays.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import softmax

from ..errors import InputError

K1, B = 76.0, 0.75  # the paper's
FOLDS = 5
MACHINES = ("svc", "svr")
_COST = 0.3
_DENSE_WEIGHT = 0.25


@dataclass
class StackedSvm:
    machine: str
    ngrams: list[str]
    mean_length: float
    ngram_weights: np.ndarray  # (ngrams, classes), with each class's own BM25 dictionary folded in
    norms: np.ndarray  # (ngrams, classes): that dictionary, squared
    dense_weights: np.ndarray  # (features + 1, classes); the last row is the bias
    top: np.ndarray  # (classes + 1, classes)

    def __post_init__(self) -> None:
        self._columns = {ngram: column for column, ngram in enumerate(self.ngrams)}

    def probabilities(self, texts: Sequence[list[str]], dense: np.ndarray) -> np.ndarray:
        counts = _term_frequencies(texts, self._columns, self.mean_length)
        weights = self.ngram_weights, self.norms, self.dense_weights
        votes = _votes(self.machine, counts, dense, *weights)
        return softmax(_with_bias(votes) @ self.top, axis=1)


def train(
    texts: Sequence[list[str]], dense: np.ndarray, classes: np.ndarray, machine: str, seed: int
) -> StackedSvm:
    """Train on `texts`, which are lists of n-grams, and `classes`, which count from 0.

    The top classifier learns from predictions for rows that the machines did not see.
    """
    try:
        from sklearn.linear_model import LogisticRegression
        from sklearn.model_selection import StratifiedKFold
    except ImportError as error:
        advice = "install this package with its classifier extra"
        raise InputError(f"training needs scikit-learn: {advice}") from error
    uses = Counter(ngram for text in texts for ngram in set(text))
    ngrams = sorted(ngram for ngram, count in uses.items() if count > 1)
    mean_length = max(float(np.mean([len(text) for text in texts])), 1.0)
    counts = _term_frequencies(texts, {ngram: i for i, ngram in enumerate(ngrams)}, mean_length)
    votes = np.zeros((len(texts), classes.max() + 1))
    for seen, unseen in StratifiedKFold(FOLDS, shuffle=True, random_state=seed).split(
        votes, classes
    ):
        machines = _train_machines(machine, counts[seen], dense[seen], classes[seen], seed)
        votes[unseen] = _votes(machine, counts[unseen], dense[unseen], *machines)
    shares = np.bincount(classes) / len(classes)
    top = LogisticRegression(C=10, max_iter=1000)
    top.fit(votes, classes, sample_weight=shares[classes] ** -0.5)
    weights = np.vstack([top.coef_.T, top.intercept_])
    weights = weights if weights.shape[1] > 1 else np.hstack([0 * weights, weights])
    machines = _train_machines(machine, counts, dense, classes, seed)
    return StackedSvm(machine, ngrams, mean_length, *machines, weights)


def _term_frequencies(
    texts: Sequence[list[str]], columns: dict[str, int], mean_length: float
) -> sparse.csr_array:
    rows, places, values = [], [], []
    for row, text in enumerate(texts):
        damping = K1 * (1 - B + B * len(text) / mean_length)
        for ngram, count in Counter(text).items():
            if ngram in columns:
                rows.append(row)
                places.append(columns[ngram])
                values.append(count * (K1 + 1) / (count + damping))
    indices = np.array([rows, places], dtype=np.int32).reshape(2, -1)
    return sparse.csr_array((values, tuple(indices)), shape=(len(texts), len(columns)), dtype=float)


def _idf(counts: sparse.csr_array) -> np.ndarray:
    having = np.bincount(counts.indices, minlength=counts.shape[1])
    return np.log((counts.shape[0] - having + 0.5) / (having + 0.5))


def _train_machines(
    machine: str, counts: sparse.csr_array, dense: np.ndarray, classes: np.ndarray, seed: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A class's dictionary weighs an n-gram by how far its IDF there is from its IDF elsewhere."""
    from sklearn.svm import LinearSVC, LinearSVR

    centre, unit = dense.mean(axis=0), _DENSE_WEIGHT / (dense.std(axis=0) + 1e-3)
    results = []
    for members in (classes == name for name in range(classes.max() + 1)):
        dictionary = np.sqrt(np.abs(_idf(counts[~members]) - _idf(counts[members])) + 0.1)
        lengths = _lengths(counts, dictionary[:, None] ** 2)
        weighted = counts.multiply(dictionary).multiply(1 / lengths)
        features = sparse.hstack([weighted, sparse.csr_array((dense - centre) * unit)], "csr")
        if machine == "svc":
            model = LinearSVC(C=_COST, class_weight="balanced", dual=False)
        else:
            loss = "squared_epsilon_insensitive"
            model = LinearSVR(C=_COST, loss=loss, dual=False, random_state=seed)
        weights = model.fit(features, members.astype(int)).coef_.ravel()
        on_dense = weights[len(dictionary) :] * unit
        bias = model.intercept_[0] - centre @ on_dense
        on_ngrams = weights[: len(dictionary)] * dictionary
        results.append((on_ngrams, dictionary**2, np.append(on_dense, bias)))
    ngram_weights, norms, dense_weights = (np.stack(part, 1) for part in zip(*results, strict=True))
    return ngram_weights, norms, dense_weights


def _lengths(counts: sparse.csr_array, norms: np.ndarray) -> np.ndarray:
    return np.sqrt(counts.power(2) @ norms) + 1e-9


def _votes(
    machine: str,
    counts: sparse.csr_array,
    dense: np.ndarray,
    ngram_weights: np.ndarray,
    norms: np.ndarray,
    dense_weights: np.ndarray,
) -> np.ndarray:
    """Give each machine's vote: yes or no if it classifies, and a number if it regresses."""
    scores = counts @ ngram_weights / _lengths(counts, norms) + _with_bias(dense) @ dense_weights
    return (scores > 0).astype(float) if machine == "svc" else scores


def _with_bias(values: np.ndarray) -> np.ndarray:
    return np.hstack([values, np.ones((len(values), 1))])
