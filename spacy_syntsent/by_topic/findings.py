"""What a tally shows: its topics and problems with their costs, and what changed over time."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ..files.ratings import Ratings
from ..results.metrics import UNSCORED
from ..sentiment.scale import LABELS, NEGATIVE
from ..spelling import fold
from .claims import FAIL
from .costs import losses
from .differences import BEFORE, Difference, find_differences
from .periods import Timeline
from .problems import group_claims, names_of
from .records import COMPLAINT
from .table import OVERALL
from .tally import NO_CODE, Tally

# The most that the chance of a false finding may be: among groups, periods, and new things.
_GROUP_LEVEL, _CHANGE_LEVEL, _NEW_LEVEL = 0.05, 0.02, 0.005
_NEW_RATIO = 5  # times commoner than in the other periods
_LEAST_TEXTS, _MOST_COSTED = 2, 300  # of a problem that is listed, and the problems with a cost
_IDEAL_QUOTE, _SENTENCE = 70, r"[¡¿]?[A-ZÁÉÍÓÚ].*[.!]"  # characters, and a whole one


class Findings:
    """`mentions` and `opinions` have a row for each, with the places of its `text` and `row`.

    A subject is a topic's code, or `whole` for negative texts, or past that a point's code.
    """

    def __init__(
        self, tally: Tally, width: int, ratings: Ratings | None, timelines: Sequence[Timeline]
    ) -> None:
        self.tally, self.labels = tally, np.asarray(tally.columns["text_label"])
        self.whole, self.topic_names = len(tally.topics), pd.Series([*tally.topics], dtype=object)
        self.overall = next((c for n, c in tally.topics.items() if fold(n) == OVERALL), NO_CODE)
        rows = np.arange(len(self.labels)) // width
        self._texts = pd.DataFrame({"row": rows})[self.labels != UNSCORED]
        self.mentions = tally.frame("mention", "text", "topic", "label").join(self._texts, "text")
        self.opinions, self.points = group_claims(tally)
        dated = (np.where(line.codes < len(line.names), line.codes, -1)[rows] for line in timelines)
        self.periods = list(map(self._scored, dated))  # each text's period, or -1, by timeline
        self._add_new_things()
        opinions = self.opinions.join(self.points[["name", "label", "vague"]], "code")
        quotes = pd.Series(tally.quotes, dtype=object).reindex(opinions.index, fill_value="")
        # The best quote is a whole, short sentence, in the words of its point's name.
        flaws = (quotes.map(len) / _IDEAL_QUOTE - 1).abs() + (opinions.words != opinions.name)
        flaws += 100 * (quotes == "") - quotes.str.fullmatch(_SENTENCE).astype(int) - opinions.whole
        self.opinions = opinions.assign(quote=quotes, flaws=flaws).join(self._texts, "text")
        self.scales = ratings.for_losses() if ratings else {}

    def topics(self, groups: Any = 0) -> pd.DataFrame:
        """Count each label by `topic` and by the texts' `groups`, with the costliest first."""
        groups = np.broadcast_to(groups, len(self.labels))
        rows = self.mentions.assign(group=groups[self.mentions.text], subject=self.mentions.topic)
        counts = rows.groupby(["group", "subject", "label"]).size().unstack(fill_value=0)
        table = counts.reindex(columns=range(3), fill_value=0).set_axis(LABELS, axis=1)
        table = table.assign(mentions=table.sum(axis=1), texts=table[NEGATIVE]).reset_index()
        table["name"] = table.subject.map(self.topic_names)
        table["vague"] = table.subject == self.overall
        return self._ranked(table, rows[rows.label == COMPLAINT], groups, "mentions")

    def commonest(self, groups: Any = 0) -> pd.DataFrame:
        """List the points of each group, topic and label by their `texts`, with the vague last."""
        groups_by_text = np.broadcast_to(groups, len(self.labels))
        rows = self.by_quote.assign(group=groups_by_text[self.by_quote.text])
        by_point = rows.groupby(["group", "topic", "label", "code"])
        table = by_point[["name", "vague", "quote"]].first().assign(texts=by_point.text.nunique())
        return table.reset_index().sort_values(["vague", "texts", "name"], ascending=[1, 0, 1])

    @cached_property
    def by_quote(self) -> pd.DataFrame:
        """The opinions, with the best quotes first."""
        return self.opinions.sort_values(["flaws", "quote"])

    @cached_property
    def problems(self) -> pd.DataFrame:
        """List the problems by their codes: the costliest first, and the vague ones last."""
        rows = self.opinions[self.opinions.label == COMPLAINT].assign(group=0)
        sizes = rows.groupby("code").text.nunique()
        table = self.points.join(sizes[sizes >= _LEAST_TEXTS].rename("texts"), how="inner")
        # Its topic is the commonest, and "overall" only if it has no other.
        uses = rows[rows.topic != NO_CODE].value_counts(["code", "topic"]).reset_index(name="n")
        uses = uses.assign(n=uses.n * (uses.topic != self.overall))
        uses = uses.join(self.topic_names.rename("t"), "topic")
        topics = uses.sort_values(["n", "t"]).groupby("code").topic.last()
        table = table.assign(topic=topics.reindex(table.index, fill_value=NO_CODE), group=0)
        costed = table.sort_values(["texts", "name"]).index[-_MOST_COSTED:]
        rows["subject"] = rows.code.where(rows.code.isin(costed), NO_CODE)
        return self._ranked(table.assign(subject=table.index), rows, np.zeros_like(self.labels))

    @cached_property
    def changes(self) -> list[Difference]:
        """List the periods' rises and falls, the surest first."""
        rows = self.opinions[(self.opinions.label == COMPLAINT) & ~self.opinions.vague]
        pairs = np.vstack([self._complaints(), np.c_[rows.text, rows.code + self.whole + 1]])
        changes = find_differences(self.periods, pairs, _CHANGE_LEVEL, in_time=True)
        rising = {(*change[:2], change.subject) for change in changes if change.against == BEFORE}
        return [c for c in changes if c.against == BEFORE or (*c[:2], c.subject) not in rising]

    def main_changes(self) -> list[Difference]:
        """Keep the surest period of a change that lasts. Rises come first, problems leading."""
        surest = {(c.subject, c.is_worse): c for c in reversed(self.changes)}.values()
        return sorted(surest, key=lambda c: (not c.is_worse, c.subject <= self.whole, c.chance))

    def standouts(self, splits: Sequence[np.ndarray]) -> list[Difference]:
        """List the groups that complain more, or less, than the others, the surest first."""
        return find_differences([*map(self._scored, splits)], self._complaints(), _GROUP_LEVEL)

    def _scored(self, codes: np.ndarray) -> np.ndarray:
        return np.where(self.labels == UNSCORED, -1, codes)

    def _complaints(self) -> np.ndarray:
        """Pair texts with subjects. "overall" says that people are unhappy, and not with what."""
        rows = self.mentions[self.mentions.label == COMPLAINT]
        negative = np.flatnonzero(self.labels == COMPLAINT)
        pairs = rows.loc[rows.topic != self.overall, ["text", "topic"]]
        return np.vstack([pairs, np.c_[negative, np.full_like(negative, self.whole)]])

    def _ranked(
        self, table: pd.DataFrame, complaints: pd.DataFrame, groups: np.ndarray, *then: str
    ) -> pd.DataFrame:
        """Add the losses of each group and subject, and sort by them, or else by the texts."""
        texts = self._texts.assign(group=groups[self._texts.index])
        for name, ratings in self.scales.items():
            lost = losses(complaints, texts, ratings).add_prefix(name)
            table = table.join(lost, ["group", "subject"])
            table.loc[table.texts == 0, [*lost]] = 0.0
        measures = -table[[*[*self.scales][-1:], "texts", *then]].fillna(0)
        keys = pd.concat([table[["group", "vague"]], measures, table.name], axis=1)
        return table.loc[keys.sort_values(list(keys)).index]

    def _add_new_things(self) -> None:
        """Make one problem of the complaints near a word that is rare outside a period.

        An outage of one feature is put in many ways, of which none need be common.
        """
        opinions, nouns = self.opinions, [*self.tally.nouns]
        uses = self.tally.frame("noun", "opinion", "code").join(opinions.text, "opinion")
        rises = find_differences(self.periods, uses[["text", "code"]].to_numpy(), _NEW_LEVEL, True)
        for rise in sorted(rises, key=lambda rise: -rise.hits):
            near = opinions.iloc[uses.opinion[uses.code == rise.subject]]
            is_new = rise.hits * rise.other_size >= _NEW_RATIO * rise.other_hits * rise.size
            named = opinions[opinions.code.isin(near.code) & ~opinions.code.map(self.points.vague)]
            rows = named[self.periods[rise.split][named.text] == rise.group]
            shared = rows[rows.index.isin(near.index)].groupby("code").text.nunique()
            if not is_new or (shared >= 0.8 * rise.hits).any():  # it may be one problem already
                continue
            shares = near.code.value_counts() / named.code.value_counts()
            is_taken = opinions.code.isin(shares.index[shares >= 0.5])
            opinions.loc[is_taken | opinions.index.isin(near.index), "code"] = len(self.points)
            near = near[self.periods[rise.split][near.text] == rise.group]
            weights = [1 if nouns[rise.subject] in fold(words) else 0.05 for words in near.words]
            (name,) = names_of(near.assign(code=0, weight=weights))
            self.points.loc[len(self.points)] = COMPLAINT, FAIL, (), name, False
