"""What the tree and each rule are worth, on the Develop sets."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import typer
from spacy.language import Language

import spacy_syntsent
from spacy_syntsent.learning.parsed import polarities, trees
from spacy_syntsent.pipeline.sentiment_rules import SentimentRules
from spacy_syntsent.results.metrics import confusion, macro_f1
from spacy_syntsent.sentiment.analyzer import Analyzer
from spacy_syntsent.sentiment.presets import DEFAULT
from spacy_syntsent.sentiment.rules.scope import Scope, negator_in_window
from spacy_syntsent.sentiment.scale import Scale
from spacy_syntsent.spelling import fold

from .corpora import parsed_corpus
from .develop import Sample, best_band, mean_merit, read_samples
from .fit_lexicon import fit_lexicon
from .options import Data
from .recipe import load_recipe
from .tables import print_table

WITH_PARTS = {rule.name for rule in DEFAULT.rules if rule.parts}


def scope_scores(nlp: Language, data: Path) -> list[list[Any]]:
    """Of the sentiment terms, which are negated: by us, and by lying in an annotated negation."""
    rows, docs = parsed_corpus(nlp, data, "es-sfu-neg/all")
    analyzer, table = SentimentRules.of(nlp).analyzer, []
    for name in ("tree", "window of 3"):
        pairs = []
        for batch, numbers in trees(analyzer, docs):
            for sentence in analyzer.sentences(batch.tree):
                number = numbers[sentence.start]
                text, doc = fold(docs[number].text), docs[number]
                scopes = [
                    fold(found["text"])
                    for found in rows[number]["negations"]
                    if found.get("value") != "noneg"
                ]
                if not all(scope in text for scope in scopes):
                    continue
                reach = Scope(sentence)
                first = batch.tokens.edges[batch.tokens.docs.index(doc)]
                for term in sentence.terms.values():
                    # A phrase such as "no volver" has its negation in its value.
                    if not any(
                        word.form in ("no", "ni", "sin", "nunca")
                        for word in batch.tree.words[term.start : term.stop]
                    ):
                        place = doc[batch.places[term.node] - first].idx
                        inside = any(
                            0 <= place - text.index(scope) < len(scope) for scope in scopes
                        )
                        found = (
                            any(not n.implicit for n in reach.over(term))
                            if name == "tree"
                            else negator_in_window(reach.negators, term.start)
                        )
                        pairs.append((inside, bool(found)))
        gold, ours = np.array(pairs).T
        hits = 100 * (gold & ours).sum()
        table.append(
            [
                name,
                int(gold.sum()),
                hits / ours.sum(),
                hits / gold.sum(),
                2 * hits / (gold.sum() + ours.sum()),
            ]
        )
    return table


def sentence_f1(samples: list[Sample], scores: list[np.ndarray]) -> float:
    """The mean macro F1 on the sets of sentences, with the band that suits these scores best."""
    own = [
        replace(sample, scores=given, measure="macro F1")
        for sample, given in zip(samples, scores, strict=True)
        if sample.measure not in ("neutral", "sign", "balanced sign")
    ]
    scale = Scale(0.0, *best_band(own, own[0].lang), ())
    figures = [macro_f1(confusion(sample.classes, scale.classes(sample.scores))) for sample in own]
    return 100 * float(np.average(figures, weights=[sample.weight for sample in own]))


def correlation(samples: list[Sample], scores: list[np.ndarray]) -> float:
    """The mean Pearson r with the classes, in points."""
    pairs = [(s, own) for s, own in zip(samples, scores, strict=True) if s.measure != "neutral"]
    figures = [np.corrcoef(sample.classes, own)[0, 1] for sample, own in pairs]
    return 100 * float(np.average(figures, weights=[sample.weight for sample, _ in pairs]))


def rule_rows(analyzer: Analyzer, samples: list[Sample]) -> Iterator[list[str]]:
    """What is lost without each rule. One that shows no steps is tried on every text."""
    bands = {samples[0].lang: (analyzer.scale.low, analyzer.scale.high)}
    full = mean_merit(samples, [sample.scores for sample in samples], bands)
    full_r = correlation(samples, [sample.scores for sample in samples])
    for name in sorted(DEFAULT.names):
        without = replace(analyzer, disabled=frozenset([name]))
        scores = [
            sample.rescored(without, [name])
            if any(other.by_rule[name] for other in samples) and name not in WITH_PARTS
            else polarities(without, sample.docs)
            for sample in samples
        ]
        changed = np.concatenate([a != s.scores for a, s in zip(scores, samples, strict=True)])
        losses = mean_merit(samples, scores, bands) - full, correlation(samples, scores) - full_r
        yield [name, *(f"{loss:+.2f}" for loss in losses), f"{changed.mean():.1%}"]


def main(recipe: Path, data: Data, rules: bool = True, window: bool = True) -> None:
    loaded = load_recipe(recipe)
    analyzers, samples = read_samples(data, [loaded.lang])
    if rules:
        rows = list(rule_rows(analyzers[loaded.lang], samples))
        print_table(["Without", "Change in the mean", "In correlation", "Texts changed"], rows)
    if not window:
        return
    flat = fit_lexicon(spacy_syntsent.load(loaded.lang, preset="window"), loaded.lexicon, data)
    figures = [
        sentence_f1(samples, [sample.scores for sample in samples]),
        sentence_f1(samples, [polarities(flat, sample.docs) for sample in samples]),
    ]
    print_table(["Macro F1 with the tree", "With a window, refitted"], [figures])
    if loaded.lang == "es":
        print_table(
            ["Scope by", "Negated terms", "Precision", "Recall", "F1"],
            scope_scores(spacy_syntsent.load("es"), data),
        )


if __name__ == "__main__":
    typer.run(main)
