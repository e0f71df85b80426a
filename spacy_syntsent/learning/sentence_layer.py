"""Refit the polarity tagger's sentence layer to the ratings of whole texts.

A rating is not that of each sentence: most sentences of a complaint are plain facts. So a text is
taken to be negative or positive by how many of its sentences are, and neutral if all are neutral or
if it has both signs. For a text of one sentence, this is logistic regression.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

STRENGTHS = 5.0, 15.0, 50.0, 150.0  # how firmly the layer can be held towards the present one
_ANCHOR_WEIGHTS = 1.0, 4.0, 16.0  # of a plain sentence, in rows: the least that keeps their labels
_MOST_ITERATIONS = 40


class Sentences(NamedTuple):
    """What the layer reads of some rated texts."""

    states: np.ndarray  # (sentences, width + 1), ending in a 1 for the bias
    texts: np.ndarray  # the number of each sentence's text, in order
    classes: np.ndarray  # each text's place in LABELS

    @classmethod
    def of(cls, states: Sequence[np.ndarray], classes: np.ndarray) -> "Sentences":
        rows = np.pad(np.concatenate(states), ((0, 0), (0, 1)), constant_values=1)
        return cls(rows, np.repeat(np.arange(len(states)), [*map(len, states)]), classes)

    def loss(self, layer: np.ndarray) -> tuple[float, np.ndarray]:
        """Return the weighted log loss of a layer's first three rows, and its gradient."""
        chances = softmax((self.states @ layer[:3].T.astype(np.float32)).astype(float), axis=1)
        negative, neutral, positive = chances.T

        def by_text(values: np.ndarray) -> np.ndarray:
            return np.bincount(self.texts, values, len(self.classes))

        # For each sentence, how many of the others in its text are likely to have each sign.
        blame, praise = (by_text(side)[self.texts] - side for side in (negative, positive))
        silent = np.exp(by_text(np.log(neutral)))
        columns = negative * (1 + blame), negative * praise, positive * (1 + praise)
        odds = np.column_stack([*map(by_text, columns)]) + np.outer(silent, [0, 1, 0]) + 1e-4
        truth, totals = np.eye(3)[self.classes], odds.sum(axis=1, keepdims=True)
        weights = truth.sum(axis=0)[self.classes] ** -0.5  # halfway to counting classes alike
        weights /= weights.mean()
        d_negative, d_neutral, d_positive = (weights * (1 / totals - truth / odds).T)[:, self.texts]
        d_blame = negative * (d_negative * (1 + 2 * blame) + d_neutral * praise)
        d_praise = positive * (d_positive * (1 + 2 * praise) + d_neutral * blame)
        d_logs = np.column_stack([d_blame, d_neutral * silent[self.texts], d_praise])
        d_logits = d_logs - chances * d_logs.sum(axis=1, keepdims=True)
        loss = -weights @ np.log((odds / totals * truth).sum(axis=1))
        return float(loss), d_logits.T.astype(np.float32) @ self.states


def fit_layer(
    layer: np.ndarray, rated: Sentences, plain: np.ndarray, strength: float
) -> np.ndarray:
    """Return a layer for these ratings that reads the `plain` states as this one does."""
    start = layer[:3].astype(float)
    targets = softmax(plain @ start.T, axis=1)

    def objective(flat: np.ndarray, anchor_weight: float) -> tuple[float, np.ndarray]:
        change = flat.reshape(start.shape)
        loss, gradient = rated.loss(start + change)
        chances = softmax(plain @ (start + change).T, axis=1)
        loss += strength * flat @ flat / 2 - anchor_weight * np.sum(targets * np.log(chances))
        d_anchor = anchor_weight * (chances - targets).T @ plain
        return loss, (gradient + strength * change + d_anchor).ravel()

    flat, options = np.zeros(start.size), {"maxiter": _MOST_ITERATIONS}
    for weight in _ANCHOR_WEIGHTS:
        flat = minimize(objective, flat, (weight,), "L-BFGS-B", jac=True, options=options).x
        fitted = start + flat.reshape(start.shape)
        if ((plain @ fitted.T).argmax(axis=1) == targets.argmax(axis=1)).all():
            break
    return np.vstack([fitted, layer[3:]]).astype(np.float32)
