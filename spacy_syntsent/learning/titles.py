"""A lexicon from the titles of rated reviews, as in SELSP."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from spacy.tokens import Doc

from ..sentiment.tables.grammar import PEOPLE, Grammar
from ..sentiment.tables.lexicon import RANKS_PER_LEXICON, Entry
from ..spelling import fold, lower
from .adaptation import protected
from .rated import Model, Rated

MOST_DEVIATION = 0.6  # in stars
_CONTENT = ("ADJ", "ADV", "NOUN", "VERB", "INTJ")


def learn_titles(model: Model, train: Rated, *, titles: Mapping[int, Doc], **choices: Any) -> Model:
    """Add the words of titles, which are given by row, after the present lexicons."""
    analyzer, docs = model.analyzer, [titles[row] for row in train.rows.tolist()]
    entries = title_entries(docs, train.stars, analyzer.grammar, **choices)
    last = max((entry.rank for entry in analyzer.entries), default=0) + RANKS_PER_LEXICON
    unlisted = (entry for entry in entries if not analyzer.lexicon.find([fold(entry.term)], ""))
    new = [protected(entry._replace(rank=last)) for entry in unlisted]
    rows = [entry[:3] for entry in sorted(new, key=lambda entry: -abs(entry.value))]
    analyzer = analyzer.with_entries([*analyzer.entries, *new])
    return model._replace(analyzer=analyzer, changes=[("term", "pos", "value"), *rows])


def title_entries(
    titles: Sequence[Doc], stars: np.ndarray, grammar: Grammar, *, one_word: bool, least_count: int
) -> list[Entry]:
    """Return the words whose titles' ratings agree, at their mean. Negated titles are left out."""
    barred = grammar.roles.keys() | grammar.classes[PEOPLE]
    ratings = defaultdict(list)
    for title, rating in zip(titles, stars.tolist(), strict=True):
        words = [token for token in title if any(map(str.isalnum, token.text))]
        forms = [grammar.spellings.get(form := fold(token.text), form) for token in words]
        is_negated = any("negator" in grammar.roles.get(form, ()) for form in forms)
        if is_negated or (one_word and len(words) != 1):
            continue
        lemmas = {lower(word.lemma_) for word in words if word.pos_ in _CONTENT or len(words) == 1}
        for lemma in lemmas:
            if lemma.isalpha() and fold(lemma) not in barred:
                ratings[lemma].append(rating)
    return [
        Entry(lemma, "", round(float(np.mean(given) - 3) / 2, 2))
        for lemma, given in sorted(ratings.items())
        if len(given) >= least_count and np.std(given, ddof=len(given) > 1) < MOST_DEVIATION
    ]
