"""Suggest the rules' weights and each language's neutral band, on the Develop sets.

Each weight in turn tries a little more and a little less, and keeps what raises the mean of the
sets' measures. It prints the results, which go by hand beside the rules and into the grammars.
"""

from dataclasses import replace

import typer

from spacy_syntsent.sentiment.presets import DEFAULT

from .develop import best_band, mean_merit, read_samples
from .options import Data
from .tables import print_table

STEP, MOST_STEPS = 1.3, 2
LEAST_GAIN = 0.01  # in points; less than this is noise
FIXED = {"clear", "high_praise", "damping", "damping_limit"}


def main(data: Data) -> None:
    analyzers, samples = read_samples(data, ("en", "es"))
    bands = {lang: best_band(samples, lang) for lang in analyzers}
    weights, table = dict(DEFAULT.weights), []
    # The copies share these weights, so that no index is built again for each trial.
    analyzers = {lang: replace(own, weights=weights) for lang, own in analyzers.items()}
    best = start = mean_merit(samples, [sample.scores for sample in samples], bands)
    for name in sorted(weights.keys() - FIXED):
        first, before = weights[name], best
        owners = (rule for rule in DEFAULT.rules if name in rule.weights)
        rules = [part.name for rule in owners for part in rule.with_parts()]
        for factor in (STEP, 1 / STEP):
            for _ in range(MOST_STEPS if first and best == before else 0):
                kept, weights[name] = weights[name], round(weights[name] * factor, 2)
                scores = [sample.rescored(analyzers[sample.lang], rules) for sample in samples]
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
