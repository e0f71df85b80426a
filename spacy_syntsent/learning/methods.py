"""The methods of `syntsent fit`. Each takes an Analyzer, and gives another with what changed."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..results.metrics import macro_f1
from ..sentiment.analyzer import Analyzer
from ..sentiment.tables.lexicon import RANKS_PER_LEXICON
from ..spelling import fold
from .adaptation import adapt
from .intensifiers import learn_intensifiers
from .rated import Rated
from .titles import title_entries


class Lesson(NamedTuple):
    analyzer: Analyzer
    columns: Sequence[str]
    rows: list[tuple]  # the changes, the most important first


Method = Callable[[Analyzer, Rated], Lesson]


class Trial(NamedTuple):
    lesson: Lesson
    rows_learned: int
    before: np.ndarray  # confusion matrices, on the rows held out
    after: np.ndarray

    @property
    def is_better(self) -> bool:
        return bool(macro_f1(self.after) > macro_f1(self.before))


def learn_values(analyzer: Analyzer, train: Rated) -> Lesson:
    analyzer, fitted, new = adapt(analyzer, train)
    fitted.sort(key=lambda item: -abs(item.after.value - item.before.value) * item.uses**0.25)
    rows = [
        (
            *after[:3],
            after.kind,
            after.of,
            "new" if before in new else before.value,
            count,
            _example(after.term, train.docs[doc]) if doc is not None else "",
        )
        for before, after, count, doc in fitted
    ]
    return Lesson(
        analyzer, ("term", "pos", "value", "kind", "of", "before", "uses", "example"), rows
    )


def _example(term: str, doc: Doc) -> str:
    """The words around the term's first one."""
    first = fold(term.split()[0])
    place = next((token.i for token in doc if first in (fold(token.text), fold(token.lemma_))), 0)
    return " ".join(doc[max(place - 6, 0) : place + 14].text.split())


def learn_titles(
    analyzer: Analyzer, train: Rated, *, titles: Mapping[int, Doc], one_word: bool, least_count: int
) -> Lesson:
    """`titles` are by row. As in the paper, the new words come after the present lexicons."""
    own = [titles[row] for row in train.rows.tolist()]
    found = title_entries(
        own, train.stars, analyzer.grammar, one_word=one_word, least_count=least_count
    )
    last = max((entry.rank for entry in analyzer.entries), default=0) + RANKS_PER_LEXICON
    new = [e._replace(rank=last) for e in found if not analyzer.lexicon.find([fold(e.term)], "")]
    rows: list[tuple] = [entry[:3] for entry in sorted(new, key=lambda e: -abs(e.value))]
    return Lesson(analyzer.with_entries([*analyzer.entries, *new]), ("term", "pos", "value"), rows)


def learn_gins(analyzer: Analyzer, train: Rated, *, seed: int) -> Lesson:
    before = analyzer.grammar.factors
    analyzer = learn_intensifiers(analyzer, train.docs, train.stars, seed)
    rows = [
        (word, *pair, *(round(f, 3) for f in before[word]))
        for word, pair in analyzer.grammar.factors.items()
        if abs(pair[0] - before[word][0]) + abs(pair[1] - before[word][1]) > 0.005
    ]
    rows.sort(key=lambda row: -abs(row[1] - row[3]))  # type: ignore[operator]
    return Lesson(
        analyzer, ("intensifier", "first", "second", "first before", "second before"), rows
    )


def try_method(analyzer: Analyzer, rated: Rated, method: Method, share: float, seed: int) -> Trial:
    train, held = rated.split(share, seed)
    lesson = method(analyzer, train)
    before, after = held.confusion(analyzer), held.confusion(lesson.analyzer)
    return Trial(lesson, len(train.docs), before, after)
