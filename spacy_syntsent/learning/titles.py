"""A lexicon from the titles of rated reviews, as in SELSP."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from spacy.tokens import Doc

from ..sentiment.tables.grammar import PEOPLE, Grammar
from ..sentiment.tables.lexicon import Entry
from ..spelling import fold, lower

MOST_DEVIATION = 0.6  # in stars
_CONTENT = ("ADJ", "ADV", "NOUN", "VERB", "INTJ")


def title_entries(
    titles: Sequence[Doc], stars: np.ndarray, grammar: Grammar, *, one_word: bool, least_count: int
) -> list[Entry]:
    """The words whose titles' ratings agree, at their mean. Negated titles are left out."""
    barred = grammar.roles.keys() | grammar.classes[PEOPLE]
    ratings = defaultdict(list)
    for title, rating in zip(titles, stars.tolist(), strict=True):
        words = [token for token in title if any(map(str.isalnum, token.text))]
        forms = [
            grammar.spellings.get(form, form) for form in (fold(token.text) for token in words)
        ]
        if (one_word and len(words) != 1) or any(
            "negator" in grammar.roles.get(f, ()) for f in forms
        ):
            continue
        lemmas = {
            lower(token.lemma_) for token in words if token.pos_ in _CONTENT or len(words) == 1
        }
        for lemma in lemmas:
            if lemma.isalpha() and fold(lemma) not in barred:
                ratings[lemma].append(rating)
    return [
        Entry(lemma, "", round(float(np.mean(found) - 3) / 2, 2))
        for lemma, found in sorted(ratings.items())
        if len(found) >= least_count and np.std(found, ddof=len(found) > 1) < MOST_DEVIATION
    ]
