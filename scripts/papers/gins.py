"""Table 5 of GINS: VADER's words alone, with Senti-N-Gram's scores, and with GINS's factors."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import typer
from spacy.language import Language
from spacy.tokens import Doc

import spacy_syntsent
from spacy_syntsent.learning.gins import ngram_scores
from spacy_syntsent.learning.intensifiers import learn_intensifiers, ngram_stars
from spacy_syntsent.lexicons.merging import read_entries_for
from spacy_syntsent.pipeline.sentiment_rules import TAGGER, SentimentRules
from spacy_syntsent.sentiment.tables.lexicon import Entry

from ..corpora import parsed_corpus, polarities
from ..develop import polar_texts
from ..measures import balanced_sign, classes_of
from ..options import Data
from ..recipe import load_recipe
from ..tables import print_table

TESTS = "en-sfu-reviews/all", "en-pang-lee-v2/all"
# For each test set, by the mean of sentences and then by their vote.
PAPER = {
    "VADER's words": (62, 63.5, 63.5, 63.95),
    "Senti-N-Gram": (61.75, 63.75, 63.75, 63.8),
    "GINS": (67.75, 69, 67.05, 66.35),
}
VERY = [2.15, 1.45]  # the paper's coefficients for "very", in first and second position


def starred_reviews(nlp: Language, data: Path) -> tuple[list[Doc], np.ndarray]:
    docs: list[Doc] = []
    stars: list[int] = []
    for name, (words, _) in load_recipe(Path("configs/languages/en.toml")).lexicon.corpora.items():
        if "-stars-" in name:
            rows, parsed = parsed_corpus(nlp, data, name, words)
            docs, stars = docs + parsed, stars + [row["stars"] for row in rows]
    return docs, np.array(stars)


def main(data: Data) -> None:
    nlp = spacy_syntsent.load("en", lexicons=["vader"], preset="gins", exclude=[TAGGER])
    analyzer = SentimentRules.of(nlp).analyzer
    docs, stars = starred_reviews(nlp, data)
    tests = [parsed_corpus(nlp, data, name) for name in TESTS]
    scores = ngram_scores(*ngram_stars(analyzer, docs, stars), seed=0, fuzzy=False)
    ngrams = [Entry(" ".join(reversed(ngram)), "", score) for ngram, score in scores.items()]
    learned = learn_intensifiers(analyzer, docs, stars, seed=0)
    bare = replace(analyzer, grammar=analyzer.grammar.with_parts(degree={}))
    grammar = analyzer.grammar
    printed = {word: VERY for word in grammar.table["degree"] if grammar.factors[word][0] > 1}
    ours = read_entries_for(analyzer, ["default"], "en")
    systems = {
        "VADER's words, without negation": replace(bare, disabled=frozenset({"negation"})),
        "VADER's words": bare,
        "Senti-N-Gram": bare.with_entries([*bare.entries, *ngrams]),
        "GINS": learned,
        "GINS with the printed coefficients": replace(
            bare, grammar=grammar.with_parts(degree=printed)
        ),
        "GINS on our default lexicon": learned.with_entries(ours),
    }
    table = []
    for name, system in systems.items():
        figures = []
        for rows, parsed in tests:
            for preset in ("gins", "gins-vote"):
                found = polarities(system.with_preset(preset), parsed)
                # As in the paper, a tie is negative.
                figures.append(100 * np.mean((found > 1e-9) == (classes_of(rows) == 2)))
        papers = [f" ({figure:g})" for figure in PAPER.get(name, ())] or [""] * len(figures)
        table.append(
            [name, *(f"{ours:.1f}{paper}" for ours, paper in zip(figures, papers, strict=True))]
        )
    print_table(
        ["Ours (paper)", "SFU, mean", "SFU, vote", "Pang and Lee, mean", "Pang and Lee, vote"],
        table,
    )
    print(
        f'\nLearned from {len(docs):,} reviews (paper: 18 million). "very": '
        f"{learned.grammar.factors['very']} (paper: {VERY[0]}, {VERY[1]})."
    )

    nlp = spacy_syntsent.load("en", exclude=[TAGGER])
    analyzer, (rows, develop) = SentimentRules.of(nlp).analyzer, polar_texts("en", data)
    learned = learn_intensifiers(analyzer, *starred_reviews(nlp, data), seed=0)
    before, after = (
        balanced_sign(rows, polarities(system, develop), system.scale)
        for system in (analyzer, learned)
    )
    print(
        f"Default rules, balanced sign on Develop: {before:.2f} with our factors, "
        f"{after:.2f} with learned ones."
    )


if __name__ == "__main__":
    typer.run(main)
