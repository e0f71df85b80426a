"""What the tree and each rule are worth, on the Develop sets."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import typer
from spacy.language import Language
from spacy.tokens import Doc

import spacy_syntsent
from spacy_syntsent.learning.parsed import polarities, trees
from spacy_syntsent.pipeline.sentiment_rules import SentimentRules
from spacy_syntsent.sentiment.analyzer import Analyzer
from spacy_syntsent.sentiment.presets import DEFAULT
from spacy_syntsent.sentiment.rules.scope import Scope, negator_in_window
from spacy_syntsent.spelling import fold

from .corpora import parsed_corpus
from .evaluate_sentiment import listed_sets
from .fit_lexicon import fit_lexicon
from .measures import balanced_sign
from .options import Data
from .recipe import load_recipe
from .tables import print_table

MOST_WORDS = 80_000


def polar_texts(nlp: Language, data: Path) -> tuple[list[dict[str, Any]], list[Doc]]:
    pairs = []
    for item in listed_sets("develop"):
        if item["corpus"][:2] == nlp.lang:
            rows, docs = parsed_corpus(nlp, data, item["corpus"], MOST_WORDS)
            pairs += [
                pair
                for pair in zip(rows, docs, strict=True)
                if pair[0].get("label") in ("negative", "positive")
            ]
    return [row for row, _ in pairs], [doc for _, doc in pairs]


def has_shifter(analyzer: Analyzer, docs: list[Doc]) -> np.ndarray:
    """Whether each text has a negator or a word of contrast."""
    found = np.zeros(len(docs), dtype=bool)
    for batch, numbers in trees(analyzer, docs):
        for sentence in analyzer.sentences(batch.tree):
            found[numbers[sentence.start]] |= bool(sentence.roles & {"negator", "contrast"})
    return found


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
                            any(not n.implicit for n in reach.over(term.start, term.node))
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


def main(recipe: Path, data: Data) -> None:
    loaded = load_recipe(recipe)
    nlp = spacy_syntsent.load(loaded.lang)
    analyzer = SentimentRules.of(nlp).analyzer
    rows, docs = polar_texts(nlp, data)
    shifted = has_shifter(analyzer, docs)
    subset = [row for row, keep in zip(rows, shifted, strict=True) if keep]

    def measure(scores: np.ndarray) -> np.ndarray:
        return np.array(
            [
                balanced_sign(rows, scores, analyzer.scale),
                balanced_sign(subset, scores[shifted], analyzer.scale),
            ]
        )

    scores = polarities(analyzer, docs)
    full = measure(scores)
    table = [["none", *full.tolist(), ""]]
    window = fit_lexicon(spacy_syntsent.load(loaded.lang, preset="window"), loaded.lexicon, data)
    windowed = measure(polarities(window, docs)) - full
    table.append(["the tree (a window, refitted)", *(f"{d:+.1f}" for d in windowed), ""])
    for rule in sorted(DEFAULT.names):
        changed = polarities(replace(analyzer, disabled=frozenset([rule])), docs)
        table.append(
            [
                rule,
                *(f"{d:+.1f}" for d in measure(changed) - full),
                f"{np.mean(changed != scores):.1%}",
            ]
        )
    print_table(
        [
            "Without",
            f"All {len(rows)} texts",
            f"The {len(subset)} with negation or contrast",
            "Texts changed",
        ],
        table,
    )
    if loaded.lang == "es":
        print_table(
            ["Scope by", "Negated terms", "Precision", "Recall", "F1"],
            scope_scores(spacy_syntsent.load("es"), data),
        )


if __name__ == "__main__":
    typer.run(main)
