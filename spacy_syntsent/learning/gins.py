"""Intensifier coefficients by position, learned from stars as in GINS (equations 1 to 13).

An n-gram is a sentiment word and the intensifiers before it, nearest first: ("good", "very").
Two choices are ours, where the paper is silent or its data were far larger:

- Stars are centred on 3 before they are divided. Raw stars would make "very" weaken "bad".
- Each average is shrunk towards a prior, by the number of occurrences behind it.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

NGram = tuple[str, ...]

CENTRE = 3.0
LEAST_COUNT = 5
# A ratio to a mean this near the centre would be noise.
LEAST_LEAN = 0.3
PRIOR_COUNT = 50
_MOST_RATIO = 3.0


def fuzzy_mean(stars: Sequence[float], count: int, random: np.random.Generator) -> float:
    """Equations 1 and 2: top the ratings up to `count` from their Gaussian, kept within 1 to 5."""
    drawn = random.normal(np.mean(stars), np.std(stars), max(count - len(stars), 0))
    return float(np.concatenate([stars, drawn.clip(1, 5)]).mean())


def ngram_scores(
    stars: Mapping[NGram, Sequence[float]],
    values: Mapping[str, float],
    seed: int,
    fuzzy: bool = True,
) -> dict[NGram, float]:
    """Equations 3 to 6: a score for each bigram and trigram that is seen often enough.

    Without `fuzzy`, these are the scores of Senti-N-Gram.
    """
    random = np.random.default_rng(seed)
    means: dict[NGram, float] = {}
    scores: dict[NGram, float] = {}
    for ngram in sorted(stars, key=lambda ngram: (len(ngram), ngram)):
        ratings, shorter = stars[ngram], ngram[:-1]
        if len(ratings) < LEAST_COUNT or (shorter and shorter not in scores):
            continue
        count = len(stars[ngram[:1]]) if fuzzy else 0
        means[ngram] = fuzzy_mean(ratings, count, random) - CENTRE
        if not shorter:
            scores[ngram] = values[ngram[0]]
        elif means[shorter] * np.sign(values[ngram[0]]) >= LEAST_LEAN and scores[shorter]:
            ratio = float(np.clip(means[ngram] / means[shorter], -_MOST_RATIO, _MOST_RATIO))
            scores[ngram] = ratio * scores[shorter]
    return {ngram: score for ngram, score in scores.items() if len(ngram) > 1}


def coefficients(
    stars: Mapping[NGram, Sequence[float]],
    values: Mapping[str, float],
    priors: Mapping[str, tuple[float, float]],
    seed: int,
) -> dict[str, tuple[float, float]]:
    """Equations 7 to 10: each intensifier's coefficient in first and in second position."""
    scores = ngram_scores(stars, values, seed)
    learned: list[dict[str, float]] = []
    for position in (0, 1):
        ratios = defaultdict(list)
        for ngram, score in scores.items():
            if len(ngram) == position + 2:
                base = values[ngram[0]] * (learned[0][ngram[1]] if position else 1)
                ratios[ngram[-1]].append((score / base, len(stars[ngram])))
        learned.append({})
        for word, prior in priors.items():
            mean = np.mean([ratio for ratio, _ in ratios[word]] or [0])
            count = sum(count for _, count in ratios[word])
            total = count * mean + PRIOR_COUNT * prior[position]
            learned[position][word] = float(total / (count + PRIOR_COUNT))
    return {word: (round(learned[0][word], 3), round(learned[1][word], 3)) for word in priors}
