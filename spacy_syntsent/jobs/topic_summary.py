"""The summary of a table by topic, and by topic within groups and periods."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import chain
from math import isnan
from statistics import fmean
from typing import Any, Self

from ..by_topic.records import MentionRecord, record_of
from ..by_topic.tally import Tally, TopicCount
from ..files.table import Row
from ..sentiment.scale import LABELS, NEGATIVE, POSITIVE
from .facets import Facets
from .job import Job
from .journal import Journal
from .plan import Plan
from .scorer import RowScorer, Scored
from .scoring import new_names

COUNTS: dict[str, type] = {"topic": str} | dict.fromkeys(["mentions", *reversed(LABELS)], int)
COUNTS |= dict.fromkeys(("share_negative", "share_low", "share_high"), float)
WORDS = dict.fromkeys(("complaints", "praise", "negative_quotes", "positive_quotes"), str)
RATINGS = {"complaint_rating": float, "warning": str}
DOUBTFUL = "most complaints come from high ratings: the lexicon may be wrong for this topic"

_SIDES = _COMPLAINT, _PRAISE = LABELS.index(NEGATIVE), LABELS.index(POSITIVE)
_MOST_WORDINGS, _MOST_QUOTES = 5, 3
_LEAST_RATED, _HARDLY_LESS = 5, 0.85

Split = tuple[str, ...]  # the dimensions that counts are kept apart by; () is the whole table


def mention_records(text: Scored, scorer: RowScorer, plan: Plan) -> list[MentionRecord]:
    if not (text.analysis and text.lang):
        return []
    mentions = scorer.mentions(text.analysis, plan.topics, text.lang).by_topic()
    return [record_of(text.analysis, mention, quoted=True) for mention in mentions]


class TopicSummary:
    """A job's tally, as a table for each of the `splits`. The first has words and quotes.

    With `crossed` there is one split, by all the groups and the period at once.
    """

    def __init__(self, job: Job, facets: Facets, period: str, crossed: bool = False) -> None:
        self.job, self.tally, self.width = job, Tally(), len(job.table.text_columns)
        names = new_names(facets.groups, ["period", "column"])
        self._by_row = dict(facets.groups)
        if facets.dates is not None:
            self._by_row[names["period"]] = facets.periods(period)
        self.dimensions = (*self._by_row, *[names["column"]] * (self.width > 1))
        self.splits: list[Split] = [tuple(self._by_row)] if crossed else [(), *zip(self.dimensions)]
        self.ratings: list[Any] = []  # by row, and None where there is none
        if ratings := facets.ratings:
            self.ratings = [None if isnan(value) else value for value in ratings.values.tolist()]
            self._is_high = (ratings.classes == _PRAISE).tolist()

    def mentions(self, journal: Journal | None = None) -> Iterator[tuple[Row, int, MentionRecord]]:
        """Run the job. Yield each mention as it is counted, with its row and its text's place."""
        for number, (row, texts) in enumerate(self.job.run(mention_records, journal)):
            for place, mentions in enumerate(texts, number * self.width):
                self.tally.add(mentions, self.group_of(place, self.splits[0]))
                self.job.summary.written += len(mentions)
                for mention in mentions:
                    yield row, place, mention

    def count(self, journal: Journal | None = None) -> Self:
        """Run the job, for a caller that lists no mentions."""
        deque(self.mentions(journal), maxlen=0)
        return self

    def group_of(self, place: int, split: Split) -> tuple[str, ...]:
        """Give a text's value in each dimension of a split."""
        row, column = divmod(place, self.width)
        by_row, columns = self._by_row, self.job.table.text_columns
        return tuple([by_row[name][row] if name in by_row else columns[column] for name in split])

    def counts(self, split: Split) -> list[tuple[tuple[str, ...], str, TopicCount]]:
        """Count a split: by group, and then with the most mentioned topic first."""
        groups = [self.group_of(i, split) for i in range(len(self.tally.columns["text_mentions"]))]
        counts = self.tally.count(groups, with_wordings=split == self.splits[0])
        rows = [(group, topic, count) for (group, topic), count in counts.items()]
        return sorted(rows, key=lambda row: ([*map(_in_order, row[0])], -row[2].mentions, row[1]))

    def breakdown(self, split: Split) -> tuple[dict[str, type], list[dict[str, Any]]]:
        """Give the columns and the rows of a split's table."""
        has_words, rows = split == self.splits[0], []
        ours = COUNTS | (WORDS if has_words else {}) | (RATINGS if self.ratings else {})
        names = [*split, *new_names(split, ours).values()]
        columns = dict(zip(names, [*[str] * len(split), *ours.values()], strict=True))
        for group, topic, count in self.counts(split):
            cells = [*group, topic, count.mentions, *map(len, reversed(count.texts))]
            cells += [round(float(figure), 4) for figure in count.share_negative]
            cells += self._words(group, count) if has_words else []
            cells += self.complaint_rating(count) if self.ratings else []
            rows.append(dict(zip(columns, cells, strict=True)))
        return columns, rows

    def _words(self, group: tuple[str, ...], count: TopicCount) -> list[str]:
        """List the commonest complaints and praise, and then quote each."""
        lists, quotes = [], []
        for wordings in (count.wordings[side] for side in _SIDES):
            lists.append(", ".join(f"{w.words} ({w.texts})" for w in wordings[:_MOST_WORDINGS]))
            best = (self.tally.quotes[group, w.code] for w in wordings[: 2 * _MOST_QUOTES])
            quotes.append(" | ".join(list(dict.fromkeys(best))[:_MOST_QUOTES]))
        return lists + quotes

    def complaint_rating(self, count: TopicCount) -> list:
        """Give the complaints' mean rating, and a warning if the lexicon is to be doubted.

        Where most ratings are high, so are many of those with a true complaint. It is doubted only
        if a complaint makes a high rating hardly less likely.
        """
        rows = ([place // self.width for place in texts] for texts in count.texts)
        rated = [[row for row in some if self.ratings[row] is not None] for some in rows]
        if not (complaints := rated[_COMPLAINT]):
            return [None, ""]
        high, usual = (fmean(self._is_high[row] for row in r) for r in (complaints, chain(*rated)))
        doubtful = len(complaints) >= _LEAST_RATED and high > max(0.5, _HARDLY_LESS * usual)
        return [round(fmean(self.ratings[row] for row in complaints), 2), DOUBTFUL * doubtful]


def _in_order(name: str) -> tuple:
    """Sort "Store 2" before "Store 10", and "(empty)" last."""
    padded = re.sub(r"\d+", lambda match: match[0].zfill(20), name.casefold())
    return name.startswith("("), padded, name
