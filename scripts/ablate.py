"""What the tree and each rule are worth, on the Develop sets."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import typer
from spacy.language import Language

import spacy_syntsent
from spacy_syntsent.learning.parsed import trees
from spacy_syntsent.pipeline.sentiment_rules import TAGGER, SentimentRules
from spacy_syntsent.results.metrics import confusion, macro_f1
from spacy_syntsent.sentiment.analyzer import Analyzer
from spacy_syntsent.sentiment.presets import DEFAULT
from spacy_syntsent.sentiment.rules.scope import Scope, negator_in_window
from spacy_syntsent.sentiment.scale import Scale
from spacy_syntsent.spelling import fold

from .corpora import parsed_corpus, polarities, settings, without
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


def losses(analyzer: Analyzer, samples: list[Sample], names: list[str]) -> list[str]:
    """Return what is lost without some rules, and the share of the texts whose scores change."""
    bands, full = {samples[0].lang: analyzer.scale[1:3]}, [sample.scores for sample in samples]
    shows_steps = all(
        any(s.by_rule[name] for s in samples) and name not in WITH_PARTS for name in names
    )
    other = without(analyzer, names)
    scores = [
        s.rescored(other, names) if shows_steps else polarities(other, s.docs) for s in samples
    ]
    changed = np.concatenate([a != b for a, b in zip(scores, full, strict=True)])
    loss = mean_merit(samples, scores, bands) - mean_merit(samples, full, bands)
    return [f"{loss:+.2f}", f"{changed.mean():.1%}"]


def main(recipe: Path, data: Data, rules: bool = True, window: bool = True, only: str = "") -> None:
    """`--only "wish modal"` switches those rules off together, in place of each in turn."""
    loaded = load_recipe(recipe)
    groups = [only.split()] if only else [[name] for name in sorted(DEFAULT.names)]
    rows = [[" ".join(names)] for names in groups]
    for setting in settings(loaded.lang):
        analyzers, samples = read_samples(data, [loaded.lang], setting)
        for row, names in zip(rows, groups, strict=True) if rules else ():
            row += losses(analyzers[loaded.lang], samples, names)
    if rules:
        print_table(["Without", "Default", "Texts changed", "Rules alone", "Texts changed"], rows)
    if not window:
        return
    flat = fit_lexicon(
        spacy_syntsent.load(loaded.lang, preset="window", exclude=[TAGGER]), loaded.lexicon, data
    )
    figures = [
        sentence_f1(samples, [sample.scores for sample in samples]),
        sentence_f1(samples, [polarities(flat, sample.docs) for sample in samples]),
    ]
    print_table(["Macro F1 with the tree", "With a window, refitted"], [figures])
    if loaded.lang == "es":
        print_table(
            ["Scope by", "Negated terms", "Precision", "Recall", "F1"],
            scope_scores(spacy_syntsent.load("es", exclude=[TAGGER]), data),
        )


if __name__ == "__main__":
    typer.run(main)
