"""Make a default lexicon: fit the seed values through the rules, on the recipe's corpora."""

from pathlib import Path

import numpy as np
import typer
from spacy.language import Language
from spacy.tokens import Doc

import spacy_syntsent
from spacy_syntsent.learning.fitting import Observations, balancing_weights
from spacy_syntsent.learning.values import Freedom, fit_entries
from spacy_syntsent.lexicons.rows import COLUMNS, write_table
from spacy_syntsent.pipeline.sentiment_rules import TAGGER, SentimentRules
from spacy_syntsent.sentiment.analyzer import Analyzer
from spacy_syntsent.sentiment.tables.lexicon import Entry

from .corpora import grade_of, parsed_corpus
from .options import Data
from .recipe import LexiconRecipe, load_recipe
from .seeds import seed_entries, seed_rows

SPREAD = 0.12
BIAS_SPREAD = 0.002


def freedom(entry: Entry) -> Freedom:
    """A value keeps its sign and a part of its strength, so that the table stays true
    in general.
    """
    size = abs(entry.value)
    least, most = max(0.6 * size, 0.01), min(size + 0.3, 1.0)
    return Freedom(SPREAD, *((least, most) if entry.value > 0 else (-most, -least)))


def fit_corpora(nlp: Language, recipe: LexiconRecipe, data: Path) -> tuple[list[Doc], Observations]:
    docs, grades, groups, weights = [], [], [], []
    for group, (name, (words, weight)) in enumerate(recipe.corpora.items()):
        rows, parsed = parsed_corpus(nlp, data, name, words)
        rated = [
            (doc, grade)
            for doc, row in zip(parsed, rows, strict=True)
            if (grade := grade_of(row)) is not None
        ]
        own = np.array([grade for _, grade in rated])
        docs += [doc for doc, _ in rated]
        grades.append(own)
        groups.append(np.full(len(own), group))
        weights.append(weight * balancing_weights(own))
    return docs, Observations(*map(np.concatenate, (grades, groups, weights)))


def fit_lexicon(nlp: Language, recipe: LexiconRecipe, data: Path) -> Analyzer:
    analyzer = SentimentRules.of(nlp).analyzer
    seeded = analyzer.with_entries(seed_entries(analyzer, nlp.lang, recipe.priors, data))
    return fit_entries(seeded, *fit_corpora(nlp, recipe, data), freedom, BIAS_SPREAD)[0]


def main(recipe: Path, output: Path, data: Data) -> None:
    loaded = load_recipe(recipe)
    entries = fit_lexicon(
        spacy_syntsent.load(loaded.lang, exclude=[TAGGER]), loaded.lexicon, data
    ).entries
    seeds = {(row.term, row.pos, row.of): row.value for row in seed_rows(loaded.lang)}
    rows = []
    for term, pos, value, _, _, kind, of, _ in entries:
        seed = seeds[term, pos, of]
        rows.append((term, pos, value, kind, of, "" if seed == value else seed))
    write_table(rows, output, (*COLUMNS, "seed"), loaded.lexicon.notes)
    print(f"{len(entries)} entries in {output}")


if __name__ == "__main__":
    typer.run(main)
