"""Fit lexicon values through the rules.

The rules leave each term's value a linear function of its entry's value, and a text's polarity is
a smooth function of its terms. So the values can be fitted by gradient, with the parses and the
rules' decisions held fixed. Ratings are modelled by ordinal logistic regression on the polarity.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from ..sentiment.scale import Damping

_MOST_ITERATIONS = 150


@dataclass
class Occurrences:
    """The terms of some texts, each of the value `slopes * values[entries] + offsets`."""

    texts: np.ndarray
    entries: np.ndarray
    slopes: np.ndarray
    offsets: np.ndarray


@dataclass
class Observations:
    """The ratings of some texts. Each group, such as a corpus, has thresholds of its own."""

    grades: np.ndarray  # 0 to 4, and 2 is neutral
    groups: np.ndarray
    weights: np.ndarray


@dataclass
class Pooling:
    smoothing: float
    damping: Damping

    def __call__(
        self, terms: Occurrences, values: np.ndarray, count: int
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return each text's polarity, and its derivative by the entry of each term."""
        value = terms.slopes * values[terms.entries] + terms.offsets
        divisor = self.smoothing + np.bincount(terms.texts, self.damping.weight(value), count)
        polarity = np.bincount(terms.texts, value, count) / divisor
        d_value = 1 - polarity[terms.texts] * self.damping.slope(value)
        return polarity, terms.slopes * d_value / divisor[terms.texts]


def fit_values(
    terms: Occurrences,
    seen: Observations,
    pooling: Pooling,
    priors: np.ndarray,
    spreads: np.ndarray,
    bounds: np.ndarray,
    bias_spread: float,
) -> np.ndarray:
    """Find the likeliest values, each with a normal prior of its spread and within its bounds.

    A group's thresholds lie evenly around a bias, whose prior has `bias_spread`: a small one keeps
    the middle of the ratings at a polarity of 0.
    """
    used = np.unique(terms.entries)
    entries = np.searchsorted(used, terms.entries)
    terms = Occurrences(terms.texts, entries, terms.slopes, terms.offsets)
    mean, spread = priors[used], spreads[used]
    groups = int(seen.groups.max()) + 1
    # With no neutral rows a group has no neutral band, and with no extremes no outer thresholds.
    has_neutral = np.bincount(seen.groups, seen.grades == 2, groups) > 0
    has_extremes = np.bincount(seen.groups, seen.grades % 4 == 0, groups) > 0
    sign = np.array([-1, -1, -1, 1, 1, 1])
    outer = np.array([0, 1, 0, 0, 1, 0])
    # Each unknown is scaled by its likely error, so that rare and frequent entries converge alike.
    evidence = np.bincount(terms.entries, seen.weights[terms.texts] * terms.slopes**2, len(used))
    unit = 1 / np.sqrt(spread**-2 + evidence)
    group_unit = np.tile(1 / np.sqrt(1 + np.bincount(seen.groups, seen.weights, groups)), 4)

    def objective(x: np.ndarray) -> tuple[float, np.ndarray]:
        values = mean + unit * x[: len(used)]
        log_gain, bias, log_inner, log_gap = (x[len(used) :] * group_unit).reshape(4, groups)
        gain, gap = 6 * np.exp(log_gain), 2 * np.exp(log_gap)
        inner = 0.6 * np.exp(log_inner) * has_neutral
        polarity, d_polarity = pooling(terms, values, len(seen.grades))
        g = seen.groups
        logit = gain[g] * (polarity - bias[g])

        def threshold(place: np.ndarray) -> np.ndarray:
            endless = (place % 5 == 0) | (outer[place] > 0) & ~has_extremes[g]
            return sign[place] * np.where(endless, np.inf, inner[g] + outer[place] * gap[g])

        low, high = seen.grades, seen.grades + 1
        under, over = expit(threshold(low) - logit), expit(threshold(high) - logit)
        likelihood = over - under + 1e-3  # the floor limits the pull of a wrong rating
        d_high = -seen.weights * over * (1 - over) / likelihood
        d_low = seen.weights * under * (1 - under) / likelihood
        d_logit = -d_high - d_low
        strain = (values - mean) / spread
        penalty = (strain @ strain + bias @ bias / bias_spread**2) / 2
        loss = penalty - seen.weights @ np.log(likelihood)
        d_terms = (d_logit * gain[g])[terms.texts] * d_polarity
        d_values = np.bincount(terms.entries, d_terms, len(used))
        by_group = partial(np.bincount, g, minlength=groups)
        d_gain, d_bias = by_group(d_logit * logit), by_group(-d_logit * gain[g])
        d_inner, d_gap = (by_group(d_high * s[high] + d_low * s[low]) for s in (sign, sign * outer))
        d_groups = [d_gain, d_bias + bias / bias_spread**2, d_inner * inner, d_gap * gap]
        d_values = (d_values + strain / spread) * unit
        return loss, np.concatenate([d_values, np.concatenate(d_groups) * group_unit])

    of_groups = np.outer(1 / group_unit, [-3, 3])
    limits = np.concatenate([(bounds[used] - mean[:, None]) / unit[:, None], of_groups])
    start = np.clip(0, limits[:, 0], limits[:, 1])
    options = {"maxiter": _MOST_ITERATIONS}
    result = minimize(objective, start, jac=True, method="L-BFGS-B", bounds=limits, options=options)
    values = priors.copy()
    values[used] = mean + unit * result.x[: len(used)]
    return values


def balancing_weights(grades: np.ndarray) -> np.ndarray:
    """Return weights with a mean of 1 under which both signs count alike."""
    side = np.sign(grades - 2) + 1
    counts = np.bincount(side, minlength=3).astype(float)
    # Neutral keeps its share; a very rare sign is not blown up without limit.
    polar = np.minimum((counts[0] + counts[2]) / 2 / np.maximum(counts, 1), 6)
    weights = np.where(side == 1, 1.0, polar[side])
    return weights / weights.mean()
