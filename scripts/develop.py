"""The Develop sets, parsed once, so that many Analyzers can be tried on them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np
from scipy.special import expit
from spacy.tokens import Doc

from spacy_syntsent.learning.parsed import terms_of
from spacy_syntsent.sentiment.analyzer import Analyzer
from spacy_syntsent.sentiment.scale import LABELS, NEUTRAL

from .corpora import parsed_corpus, pipeline, polarities, settings
from .evaluate_sentiment import listed_sets
from .measures import classes_of

MOST_WORDS = 50_000
# A score this near to a cut counts partly on each side, so that small changes can be seen.
SOFTNESS = 0.02


@dataclass
class Sample:
    lang: str
    docs: list[Doc]
    classes: np.ndarray
    measure: str
    weight: float
    scores: np.ndarray
    by_rule: dict[str, set[int]]  # the Docs in which each rule takes a step

    def rescored(self, analyzer: Analyzer, rules: Iterable[str]) -> np.ndarray:
        """Under a change to these rules, which touches only the Docs where one takes a step."""
        numbers = sorted(set().union(*(self.by_rule[rule] for rule in rules)))
        scores = self.scores.copy()
        scores[numbers] = polarities(analyzer, [self.docs[number] for number in numbers])
        return scores

    def merit(self, scores: np.ndarray, band: tuple[float, float]) -> float:
        """A soft form of the set's accuracy or balanced sign, or else of its macro F1."""
        low, high = (0.0, 0.0) if "sign" in self.measure else band
        negative, positive = expit((low - scores) / SOFTNESS), expit((scores - high) / SOFTNESS)
        shares = np.stack([negative, 1 - negative - positive, positive], axis=1)
        matrix = np.eye(3)[self.classes].T @ shares
        if self.measure in ("accuracy", "neutral"):
            return 100 * matrix.trace() / matrix.sum()
        if "sign" in self.measure:
            return 50 * (matrix[0, 0] / matrix[0].sum() + matrix[2, 2] / matrix[2].sum())
        return 100 * np.mean(2 * matrix.diagonal() / (matrix.sum(0) + matrix.sum(1)))


def read_samples(
    data: Path, langs: Iterable[str], setting: str = "Default"
) -> tuple[dict[str, Analyzer], list[Sample]]:
    """Read the Develop sets. Those that the tagger's teacher learned from serve the rules alone."""
    analyzers = {lang: settings(lang)[setting] for lang in langs}
    samples = []
    for item in listed_sets("develop"):
        is_taught = len(next(iter(item["measures"].values()))) == 1
        if (lang := item["corpus"][:2]) not in analyzers or (is_taught and setting == "Default"):
            continue
        pairs = zip(*parsed_corpus(pipeline(lang), data, item["corpus"], MOST_WORDS), strict=True)
        rows, docs = zip(*(pair for pair in pairs if pair[0].get("label") in LABELS), strict=True)
        by_rule = defaultdict(set)
        for number, term in terms_of(analyzers[lang], docs):
            for step in term.steps:
                by_rule[step.rule].add(number)
        measure, scores = next(iter(item["measures"])), polarities(analyzers[lang], docs)
        weight = item.get("weight", 1)
        samples.append(Sample(lang, list(docs), classes_of(rows), measure, weight, scores, by_rule))
    return analyzers, samples


def polar_texts(lang: str, data: Path) -> tuple[list[dict[str, str]], list[Doc]]:
    """The labels and Docs of all the texts that are not neutral."""
    pairs = [
        ({"label": LABELS[place]}, doc)
        for sample in read_samples(data, [lang], "Rules alone")[1]
        for place, doc in zip(sample.classes, sample.docs, strict=True)
        if LABELS[place] != NEUTRAL
    ]
    return [row for row, _ in pairs], [doc for _, doc in pairs]


def mean_merit(samples: list[Sample], scores: list[np.ndarray], bands: dict) -> float:
    merits = [s.merit(own, bands[s.lang]) for s, own in zip(samples, scores, strict=True)]
    return float(np.average(merits, weights=[sample.weight for sample in samples]))


def best_band(samples: list[Sample], lang: str) -> tuple[float, float]:
    own = [sample for sample in samples if sample.lang == lang]
    cuts = np.arange(0.03, 0.2, 0.01).round(2).tolist()
    bands = [(-low, high) for low, high in product(cuts, cuts)]
    return max(bands, key=lambda band: mean_merit(own, [s.scores for s in own], {lang: band}))
