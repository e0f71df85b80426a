"""The summary of a table: by topic, by topic within groups and periods, by problem, and changes."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd

from ..by_topic.differences import BEFORE, Difference, tested_groups
from ..by_topic.findings import Findings
from ..by_topic.periods import timeline
from ..by_topic.records import COMPLAINT, PRAISE, MentionRecord, TextRecord, record_of
from ..by_topic.tally import Tally
from ..errors import InputError
from ..files.table import Row, counted
from ..results.metrics import proportion
from ..sentiment.scale import LABELS
from .facets import Facets, in_order
from .job import Job
from .journal import Journal
from .plan import Plan
from .scorer import RowScorer, Scored
from .scoring import new_names

TABLES = TOPICS, PROBLEMS, CHANGES = "topics", "problems", "changes"
SHARES = "share_negative", "share_low", "share_high"
COUNTS = "topic", "mentions", *reversed(LABELS), *SHARES
CHANGE_COLUMNS = {"period": str, "topic": str, "problem": str, "change": str, "texts": int}
CHANGE_COLUMNS |= {"period_texts": int, "share": float, "share_before": float, "share_after": float}
CHANGE_COLUMNS |= {"partial": bool, "p_value": float}
NEGATIVE_TEXTS = "(negative texts)"  # the subject of a change in the labels of whole texts
DOUBTFUL = "most complaints come from high ratings: the lexicon may be wrong for this topic"
ASSOCIATION = "what the mean would gain without those complaints, as an association and no proof"

_MOST_POINTS, _MOST_QUOTES, _MOST_ROWS = 5, 3, 1000
_KINDS = {"i": int, "f": float, "b": bool}  # by the kind of a dtype
_LEAST_RATED, _HARDLY_LESS = 5, 0.85

Split = tuple[str, ...]  # the dimensions that counts are kept apart by; () is the whole table


def text_record(text: Scored, scorer: RowScorer, plan: Plan) -> TextRecord:
    if not (text.analysis and text.lang):
        return TextRecord()
    mentions = scorer.mentions(text.analysis, plan.topics, text.lang)
    return record_of(mentions, mentions.by_topic(), text.lang)


class TopicSummary:
    """A job's tally as tables: one of topics for each of the `splits`, the first with quotes.

    With `crossed` there is one split, by all the groups and the period at once.
    """

    def __init__(self, job: Job, facets: Facets, period: str, crossed: bool = False) -> None:
        self.job, self.tally, self.width = job, Tally(), len(job.table.text_columns)
        names = new_names(facets.groups, ["period", "column"])
        self._by_row, self.ratings, self.timelines = dict(facets.groups), facets.ratings, []
        if facets.dates is not None:
            self._by_row[names["period"]] = facets.periods(period)
            self.timelines = [timeline(facets.dates, period)]
        self.dimensions = (*self._by_row, *[names["column"]] * (self.width > 1))
        self.splits: list[Split] = [tuple(self._by_row)] if crossed else [(), *zip(self.dimensions)]
        self.tables = TABLES if self.timelines else TABLES[:2]

    def mentions(self, journal: Journal | None = None) -> Iterator[tuple[Row, int, MentionRecord]]:
        """Run the job. Yield each mention as it is counted, with its row and its text's place."""
        for number, (row, texts) in enumerate(self.job.run(text_record, journal)):
            for place, record in enumerate(texts, number * self.width):
                self.tally.add(record, self.group_of(place, self.splits[0]))
                self.job.summary.written += len(record.mentions)
                for mention in record.mentions:
                    yield row, place, mention
        self.findings = Findings(self.tally, self.width, self.ratings, self.timelines)
        if self.ratings:
            self.job.table.notes["stars_lost"] = f"stars lost: {ASSOCIATION}"
        if self.timelines:
            self.job.table.notes["changes"] = self._tested()

    def count(self, journal: Journal | None = None) -> Self:
        """Run the job, for a caller that lists no mentions."""
        deque(self.mentions(journal), maxlen=0)
        return self

    def check(self, table: str) -> None:
        """Refuse the name of a table that this summary will not have."""
        if table not in self.tables:
            choices = f"choose from {', '.join(TABLES)}; changes needs a column of dates"
            raise InputError(f"there is no table {table!r}: {choices}")

    def table(self, name: str) -> pd.DataFrame:
        if name == TOPICS:
            return self.breakdown(self.splits[0])
        return self.changes(self.findings.changes) if name == CHANGES else self._problems()

    def group_of(self, place: int, split: Split) -> tuple[str, ...]:
        """Give a text's value in each dimension of a split."""
        row, column = divmod(place, self.width)
        by_row, columns = self._by_row, self.job.table.text_columns
        return tuple([by_row[name][row] if name in by_row else columns[column] for name in split])

    def breakdown(self, split: Split) -> pd.DataFrame:
        """Give a split's table of topics: by group, and then with the costliest first."""
        by_text = [self.group_of(place, split) for place in range(len(self.findings.labels))]
        groups = sorted(set(by_text), key=lambda group: [*map(in_order, group)])
        places = {group: place for place, group in enumerate(groups)}
        codes = np.array([places[group] for group in by_text], int)
        table = self.findings.topics(codes).rename(columns={"name": "topic"})
        shares = [[*proportion(*pair)] for pair in zip(table.texts, table.mentions, strict=True)]
        table[[*SHARES]] = np.reshape(shares, (-1, 3)).round(4)
        table = table.set_index(["group", "subject"])
        parts = [table[[*COUNTS]], table.filter(like="_lost")]
        parts += self._words(codes) if split == self.splits[0] else []
        parts += self._complaint_ratings(codes) if self.ratings else []
        table = pd.concat([part.reindex(table.index) for part in parts], axis=1)
        texts = table.filter(regex="^complaints|praise|quotes|warning")
        table[[*texts]] = texts.astype(object).where(texts.notna(), "")
        own = pd.DataFrame([groups[group] for group, _ in table.index], table.index, split, object)
        return pd.concat([own, table.rename(columns=new_names(split, table))], axis=1)

    def changes(self, changes: Sequence[Difference]) -> pd.DataFrame:
        findings, (periods,), rows = self.findings, self.timelines, []
        topics = [*self.tally.topics, NEGATIVE_TEXTS, ""]
        for change in sorted(changes, key=lambda change: change.group):
            code, other = change.subject - findings.whole - 1, change.other_hits / change.other_size
            topic = topics[findings.problems.topic[code] if code >= 0 else change.subject]
            kind = "fall" if not change.is_worse else "rise" if other else "new"
            is_over_time = change.against == BEFORE
            kind, *others = (kind, other, None) if is_over_time else ("high", None, other)
            row = [periods.names[change.group], topic, findings.points.name.get(code, ""), kind]
            row += [change.hits, change.size, change.hits / change.size, *others]
            rows.append([*row, change.group in periods.partial, float(f"{change.chance:.2g}")])
        table = pd.DataFrame(rows, columns=[*CHANGE_COLUMNS]).astype(CHANGE_COLUMNS)
        return table.round(dict.fromkeys(table.filter(like="share"), 4))

    def _words(self, groups: np.ndarray) -> list[pd.Series]:
        """List each topic's commonest complaints and praise, and then quote each."""
        points, lists, quotes = self.findings.commonest(groups), [], []
        points["listed"] = [*map("{} ({})".format, points.name, points.texts)]
        for label, name in ((COMPLAINT, "complaints"), (PRAISE, "praise")):
            rows = points[points.label == label].groupby(["group", "topic"])
            joined = rows.listed.agg(lambda some: ", ".join(some.iloc[:_MOST_POINTS]))
            lists.append(joined.rename(name))
            quotes.append(rows.quote.agg(_quotes).rename(f"{LABELS[label]}_quotes"))
        return lists + quotes

    def _complaint_ratings(self, groups: np.ndarray) -> list[pd.Series]:
        """Give the complaints' mean rating, and a warning if the lexicon is to be doubted.

        Where most ratings are high, so are many of those with a true complaint. It is doubted only
        if a complaint makes a high rating hardly less likely.
        """
        assert self.ratings
        rows, ratings = self.findings.mentions, self.ratings[self.findings.mentions.row.to_numpy()]
        high = ratings.classes == PRAISE
        rows = rows.assign(group=groups[rows.text], value=ratings.values, high=high)
        rated, keys = rows[ratings.known], ["group", "topic"]
        own = rated[rated.label == COMPLAINT].groupby(keys)
        least = (_HARDLY_LESS * rated.groupby(keys).high.mean()).clip(0.5)
        is_enough = own.size().ge(_LEAST_RATED).reindex(least.index, fill_value=False)
        is_doubtful = own.high.mean().gt(least) & is_enough
        warnings = is_doubtful.map({True: DOUBTFUL, False: ""}).rename("warning")
        return [own.value.mean().round(2).rename("complaint_rating"), warnings]

    def _problems(self) -> pd.DataFrame:
        problems, opinions = self.findings.problems, self.findings.by_quote
        rows = opinions[opinions.code.isin(problems.index)].groupby("code")
        table = pd.DataFrame({"problem": problems.name})
        table["topic"] = np.array([*self.tally.topics, ""], object)[problems.topic]
        table["texts"] = problems.texts
        table["share"] = (problems.texts / self.job.summary.used).round(4)
        table = table.join(problems.filter(like="_lost")).assign(vague=problems.vague)
        quotes, numbers = rows.quote.agg(_quotes), rows.row.agg(self._numbers)
        return table.join([quotes.rename("quotes"), numbers.rename("rows")])

    def _numbers(self, rows: pd.Series) -> str:
        places = np.unique(rows).tolist()
        numbers = (str(self.job.table.number_at(place)) for place in places[:_MOST_ROWS])
        return ", ".join(numbers) + ", …" * (len(places) > _MOST_ROWS)

    def _tested(self) -> str:
        """Say which periods were tested for changes, and which the file only partly covers."""
        unit, names, _, partial = self.timelines[0]
        tested = tested_groups(self.findings.periods[0])
        span = f", {names[tested[0]]} to {names[tested[-1]]}" if tested else ""
        rest = "".join(f"; {names[i]} is only partly covered" for i in sorted(partial))
        return f"changes: {len(tested)} of {counted(len(names), unit)} tested{span}{rest}"


def as_rows(table: pd.DataFrame) -> tuple[dict[str, type], list[dict[str, Any]]]:
    """Give the types of a table's columns, and its rows with None for a missing value."""
    columns = {name: _KINDS.get(dtype.kind, str) for name, dtype in table.dtypes.items()}
    return columns, table.astype(object).where(table.notna(), None).to_dict("records")


def _quotes(quotes: pd.Series) -> str:
    return " | ".join([*filter(None, quotes.unique()[:_MOST_QUOTES])])
