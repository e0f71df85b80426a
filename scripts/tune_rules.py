"""Suggest the rules' weights and each language's neutral band, on the Develop sets.

Each weight in turn tries a little more and a little less, and keeps what raises the mean of the
sets' measures. It prints the results, which go by hand beside the rules and into the grammars.
"""

from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

import numpy as np
import typer
from scipy.special import expit
from spacy.tokens import Doc

import spacy_syntsent
from spacy_syntsent.learning.parsed import polarities, terms_of
from spacy_syntsent.pipeline.sentiment_rules import SentimentRules
from spacy_syntsent.sentiment.analyzer import Analyzer
from spacy_syntsent.sentiment.presets import DEFAULT
from spacy_syntsent.sentiment.scale import LABELS

from .corpora import parsed_corpus
from .evaluate_sentiment import listed_sets
from .measures import classes_of
from .options import Data
from .tables import print_table

MOST_WORDS = 50_000
STEP, MOST_STEPS = 1.3, 2
LEAST_GAIN = 0.01  # in points; less than this is noise
# A score this near to a cut counts partly on each side, so that small changes can be seen.
SOFTNESS = 0.02
FIXED = {"clear", "high_praise", "damping", "damping_limit"}


@dataclass
class Sample:
    lang: str
    docs: list[Doc]
    classes: np.ndarray
    measure: str
    weight: float
    scores: np.ndarray
    by_rule: dict[str, set[int]]  # the Docs in which each rule takes a step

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


def read_samples(data: Path) -> tuple[dict[str, Analyzer], list[Sample]]:
    pipelines = {lang: spacy_syntsent.load(lang) for lang in ("en", "es")}
    analyzers = {lang: SentimentRules.of(nlp).analyzer for lang, nlp in pipelines.items()}
    samples = []
    for item in listed_sets("develop"):
        lang = item["corpus"][:2]
        pairs = zip(*parsed_corpus(pipelines[lang], data, item["corpus"], MOST_WORDS), strict=True)
        rows, docs = zip(*(pair for pair in pairs if pair[0].get("label") in LABELS), strict=True)
        by_rule = defaultdict(set)
        for number, term in terms_of(analyzers[lang], docs):
            for step in term.steps:
                by_rule[step.rule].add(number)
        measure, scores = next(iter(item["measures"])), polarities(analyzers[lang], docs)
        weight = item.get("weight", 1)
        samples.append(Sample(lang, list(docs), classes_of(rows), measure, weight, scores, by_rule))
    return analyzers, samples


def mean_merit(samples: list[Sample], scores: list[np.ndarray], bands: dict) -> float:
    merits = [s.merit(own, bands[s.lang]) for s, own in zip(samples, scores, strict=True)]
    return float(np.average(merits, weights=[sample.weight for sample in samples]))


def best_band(samples: list[Sample], lang: str) -> tuple[float, float]:
    own = [sample for sample in samples if sample.lang == lang]
    cuts = np.arange(0.03, 0.2, 0.01).round(2).tolist()
    bands = [(-low, high) for low, high in product(cuts, cuts)]
    return max(bands, key=lambda band: mean_merit(own, [s.scores for s in own], {lang: band}))


def rescored(sample: Sample, analyzer: Analyzer, name: str) -> np.ndarray:
    """Only the Docs in which a rule that has this weight takes a step can change."""
    rules = [part for rule in DEFAULT.rules if name in rule.weights for part in rule.with_parts()]
    numbers = sorted(set().union(*(sample.by_rule[rule.name] for rule in rules)))
    scores = sample.scores.copy()
    scores[numbers] = polarities(analyzer, [sample.docs[number] for number in numbers])
    return scores


def main(data: Data) -> None:
    analyzers, samples = read_samples(data)
    bands = {lang: best_band(samples, lang) for lang in analyzers}
    weights, table = dict(DEFAULT.weights), []
    # The copies share these weights, so that no index is built again for each trial.
    analyzers = {lang: replace(own, weights=weights) for lang, own in analyzers.items()}
    best = start = mean_merit(samples, [sample.scores for sample in samples], bands)
    for name in sorted(weights.keys() - FIXED):
        first, before = weights[name], best
        for factor in (STEP, 1 / STEP):
            for _ in range(MOST_STEPS if first and best == before else 0):
                kept, weights[name] = weights[name], round(weights[name] * factor, 2)
                scores = [rescored(sample, analyzers[sample.lang], name) for sample in samples]
                if (merit := mean_merit(samples, scores, bands)) < best + LEAST_GAIN:
                    weights[name] = kept
                    break
                best = merit
                for sample, own in zip(samples, scores, strict=True):
                    sample.scores = own
        if best > before:
            table.append([name, f"{first:g}", f"{weights[name]:g}", f"{best - before:+.2f}"])
    print_table(["Weight", "Now", "Better", "Gain"], table)
    print(f"\nThe mean goes from {start:.2f} to {best:.2f}.")
    for lang in analyzers:
        print(f"{lang}: neutral = {list(best_band(samples, lang))}")


if __name__ == "__main__":
    typer.run(main)
