"""Table 5 of GINS: VADER's words alone, with Senti-N-Gram's scores, and with GINS's
coefficients.
"""

from pathlib import Path

import numpy as np
import typer
from spacy.language import Language
from spacy.tokens import Doc

import spacy_syntsent
from spacy_syntsent.jobs.scorer import rules_of
from spacy_syntsent.learning.gins import ngram_scores
from spacy_syntsent.learning.intensifiers import learn_intensifiers, ngram_stars
from spacy_syntsent.learning.parsed import polarities
from spacy_syntsent.sentiment.lexicon import Entry
from spacy_syntsent.sentiment.presets import PRESETS

from ..ablate import polar_texts
from ..corpora import parsed_corpus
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


def starred_reviews(nlp: Language, data: Path) -> tuple[list[Doc], np.ndarray]:
    docs: list[Doc] = []
    stars: list[int] = []
    for name, (words, _) in load_recipe(Path("configs/languages/en.toml")).lexicon.corpora.items():
        if "-stars-" in name:
            rows, parsed = parsed_corpus(nlp, data, name, words)
            docs, stars = docs + parsed, stars + [row["stars"] for row in rows]
    return docs, np.array(stars)


def main(data: Data) -> None:
    nlp = spacy_syntsent.load("en", lexicons=["vader"], preset="gins")
    rules = rules_of(nlp)
    docs, stars = starred_reviews(nlp, data)
    tests = [parsed_corpus(nlp, data, name) for name in TESTS]
    words, grammar = rules.entries, rules.grammar
    scores = ngram_scores(*ngram_stars(nlp, docs, stars), seed=0, fuzzy=False)
    ngrams = [Entry(" ".join(reversed(ngram)), "", score) for ngram, score in scores.items()]
    learned = learn_intensifiers(nlp, docs, stars, seed=0)
    bare, taught = {**grammar, "degree": {}}, rules.grammar
    systems = {
        "VADER's words": (words, bare),
        "Senti-N-Gram": (words + ngrams, bare),
        "GINS": (words, taught),
    }
    systems["GINS on our default lexicon"] = rules.read_lexicons(["default"]), taught
    table = []
    for name, (entries, own_grammar) in systems.items():
        figures = []
        for rows, parsed in tests:
            for preset in ("gins", "gins-vote"):
                rules.preset = PRESETS[preset]
                rules.set_tables(entries=entries, grammar=own_grammar)
                # As in the paper, a tie is negative.
                figures.append(
                    100 * np.mean((polarities(nlp, parsed) > 1e-9) == (classes_of(rows) == 2))
                )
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
        f"{learned['very']} (paper: 2.15, 1.45)."
    )

    nlp = spacy_syntsent.load("en")
    rules, (rows, develop) = rules_of(nlp), polar_texts(nlp, data)
    before = balanced_sign(rows, polarities(nlp, develop), rules.scale)
    learn_intensifiers(nlp, *starred_reviews(nlp, data), seed=0)
    after = balanced_sign(rows, polarities(nlp, develop), rules.scale)
    print(
        f"Default preset, balanced sign on Develop: {before:.2f} with our factors, "
        f"{after:.2f} with learned ones."
    )


if __name__ == "__main__":
    typer.run(main)
