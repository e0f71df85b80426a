"""Learn the parts of a model in turn, and keep each that gains on rows that it has not seen."""

from collections.abc import Callable

import numpy as np

from ..errors import InputError
from ..results.metrics import confusion, hold_out, macro_f1
from .cuts import best_scale, has_enough
from .rated import LEAST_ROWS, Model, Rated, copies_of, pooled
from .sentence_layer import STRENGTHS, fit_layer

_MOST_FOLDS, _ENOUGH_TESTED = 5, 1500  # rows, after which no more folds are held out
# The least gains in macro F1. A band easily gains by chance. A layer is judged by its log loss,
# which is far steadier: on 400 rows, its gain in macro F1 hardly tells that on other rows.
_LEAST_BY_BAND, _LEAST_BY_LAYER = 0.01, -0.03

Method = Callable[[Model, Rated], Model]


class Trial:
    """A cross-validation. A part that is kept is then learned from all the rows.

    `plain` are plain sentences, rated with the labels that they have now and must keep.
    """

    def __init__(self, model: Model, rated: Rated, plain: Rated, share: float, seed: int) -> None:
        rated.ratings.require(LEAST_ROWS)
        self.model, self.rated, self.plain = model, rated, plain
        classes, copies = rated.ratings.classes, copies_of([doc.text for doc in rated.docs])
        count = min(_MOST_FOLDS, 1.01 / share, np.ceil(_ENOUGH_TESTED / share / len(classes)))
        folds = (hold_out(classes, share, seed, copies, turn) for turn in range(int(count)))
        self.folds = [held for held in folds if held.any() and len(set(classes[~held])) > 1]
        if not self.folds:
            problem = f"there are too few different texts ({copies.max() + 1})"
            raise InputError(f"{problem} to hold {share:.0%} of them out")
        self._models = [model] * len(self.folds)  # each has not seen its fold
        self._sums, self._fits_scale = rated.sums(model), False
        self.before = self.after = self._confusion(self._models, self._sums)
        self.gains: dict[str, tuple[float, bool]] = {}  # in macro F1, and whether it was kept

    def try_layer(self) -> None:
        """Refit the tagger's sentence layer, as freely as gives the least loss on the folds."""
        layer, plain = self.model.layer, self.plain.sentences.states
        assert layer is not None
        splits = [(self.rated[~held].sentences, self.rated[held].sentences) for held in self.folds]
        best: tuple = sum(held.loss(layer)[0] for _, held in splits), None, [layer] * len(splits)
        for strength in reversed(STRENGTHS):
            layers = [fit_layer(layer, train, plain, strength) for train, _ in splits]
            loss = sum(held.loss(new)[0] for new, (_, held) in zip(layers, splits, strict=True))
            if loss >= best[0]:
                break
            best = loss, strength, layers
        pairs = zip(self._models, best[2], strict=True)
        models = [model._replace(layer=new) for model, new in pairs]
        if self._gains("tagger", models, _LEAST_BY_LAYER if best[1] else np.inf):
            layer = fit_layer(layer, self.rated.sentences, plain, best[1])
            self.model = self.model._replace(layer=layer)

    def try_method(self, name: str, learn: Method) -> None:
        """Learn a part of the analyzer. It is kept on a tie, since explanations show it."""
        pairs = zip(self._models, self.folds, strict=True)
        if self._gains(name, [learn(model, self.rated[~held]) for model, held in pairs]):
            self.model = learn(self.model, self.rated)

    def try_scale(self) -> bool:
        """Fit the band and the stars, if there are rows enough. Later parts then get their own."""
        if is_possible := has_enough(self.rated.ratings.classes):
            self._fits_scale = True
            self._fits_scale = self._gains("neutral band", self._models, _LEAST_BY_BAND)
        return is_possible

    @property
    def is_better(self) -> bool:
        return bool(macro_f1(self.after) > macro_f1(self.before))

    def result(self) -> Model:
        """Return the model of the parts that were kept."""
        return self._scaled(self.model, self._sums, np.ones(len(self._sums), bool))

    def _scaled(self, model: Model, sums: np.ndarray, rows: np.ndarray) -> Model:
        """Fit a model's scale to some rows, as models that had not seen them scored them."""
        if not self._fits_scale:
            return model
        plain = self.plain.sums(model), self.plain.ratings.classes
        scale = best_scale(model.analyzer.scale, sums[rows], self.rated.ratings[rows], *plain)
        return model._replace(scale=scale)

    def _gains(self, name: str, models: list[Model], least: float = 0.0) -> bool:
        """Test a model for each fold, and go on from those if they gain at least so much."""
        sums, (first, *others) = self._sums.copy(), self.folds
        if models is not self._models:  # the first also scores the rows that are in no fold
            for model, rows in zip(models, [first | ~np.any(self.folds, 0), *others], strict=True):
                sums[rows] = self.rated[rows].sums(model)
        models = [self._scaled(m, sums, ~held) for m, held in zip(models, self.folds, strict=True)]
        matrix = self._confusion(models, sums)
        gain = float(macro_f1(matrix) - macro_f1(self.after))
        self.gains[name] = gain, (is_kept := gain >= least)
        if is_kept:
            self._models, self._sums, self.after = models, sums, matrix
        return is_kept

    def _confusion(self, models: list[Model], sums: np.ndarray) -> np.ndarray:
        classes, pairs = self.rated.ratings.classes, zip(models, self.folds, strict=True)
        labelled = ((held, m.scale.classes(pooled(sums[held], m.scale))) for m, held in pairs)
        return np.sum([confusion(classes[held], labels) for held, labels in labelled], axis=0)
