"""Write the report: its findings as HTML, and its codes and texts as data for its script."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np

from ...by_topic.differences import Difference, tested_groups
from ...by_topic.findings import Findings
from ...by_topic.periods import Timeline
from ...by_topic.records import COMPLAINT, PRAISE
from ...files.cells import as_text
from ...jobs.facets import NO_GROUP, in_order, is_unknown
from ...results.metrics import UNSCORED
from ..pages import fill
from ..phrases import Phrases
from .contents import Contents
from .findings import by_group, first_problems, first_topics
from .packing import pack
from .quotes import pack_texts
from .sample import ALL_ROWS

_EPOCH = datetime.date(1970, 1, 1)


@dataclass(frozen=True)
class ReportPage:
    contents: Contents
    timelines: Sequence[Timeline]  # the first is the one that the page opens on
    phrases: Phrases
    facts: Mapping[str, Any]  # what `provenance` gives, and the `fields`
    own_topics: bool  # a user's names for topics are not translated

    def html(self) -> str:
        contents, findings = self.contents, self._findings
        texts, (values, columns) = contents.sample.texts(), self._counts()
        return fill(
            "report/page.html",
            self.phrases,
            **values,
            name=contents.name,
            facts=self.facts,
            is_tagged=contents.is_tagged,
            labels=np.bincount(findings.labels, minlength=UNSCORED + 1).tolist(),
            first_problems=list(first_problems(findings)),
            leaders={label: [*first_topics(findings, label)] for label in (COMPLAINT, PRAISE)},
            whole=findings.whole,
            changes=by_group(findings.main_changes()),
            tested=list(map(tested_groups, findings.periods)),
            standouts=self._standouts(),
            source=self._source,
            held=len(texts),
            all_rows=ALL_ROWS,
            counts=pack(values | {"phrases": self.phrases.table, "name": contents.name}, columns),
            texts=pack_texts(texts, self.phrases),
        )

    @cached_property
    def _findings(self) -> Findings:
        contents = self.contents
        width = len(contents.text_columns)
        return Findings(contents.tally, width, contents.facets.ratings, self.timelines)

    def _counts(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        contents, findings, t = self.contents, self._findings, self.phrases
        names = "text_label", "text_mentions", "mention_topic", "mention_label", "text_opinions"
        columns: dict[str, Any] = {name: contents.tally.columns[name] for name in names}
        opinions, points, problems = findings.opinions, findings.points, findings.problems
        columns |= {"opinion_code": opinions.code, "opinion_topic": opinions.topic}
        columns |= {"code_label": points.label, "code_vague": points.vague}
        columns |= {"problem_code": problems.index, "problem_topic": problems.topic}
        columns["text_polarity"] = contents.texts["text_polarity"]
        columns["text_row_step"] = np.diff(contents.texts["text_row"], prepend=0)
        words, word_columns = contents.words.notable()
        columns |= word_columns
        columns |= {f"group{i}": codes for i, (_, _, codes) in enumerate(self._groups)}
        cost = [*findings.scales][-1] if findings.scales else None
        tables = {"topic": findings.topics().set_index("subject"), "opinion": findings.problems}
        values: dict[str, Any] = {
            "topics": self._topic_names(),
            "overall": findings.overall,
            "opinions": findings.points.name.tolist(),
            "cost": cost,
            "costs": cost and {key: rows[cost].dropna().to_dict() for key, rows in tables.items()},
            "words": words,
            "groups": [{"title": title, "names": names} for title, names, _ in self._groups],
            "idColumn": contents.id_column,
            "hasColumns": len(contents.text_columns) > 1,
            "timelines": [
                {"unit": unit, "names": list(map(t.period, names)), "partial": list(partial)}
                for unit, names, _, partial in self.timelines
            ],
            "ratings": None,
        }
        if self.timelines:
            days = [(day - _EPOCH).days if day else 0 for day in contents.facets.dates or ()]
            columns["day"] = self._by_text(days)
            columns |= {f"period{i}": self._by_text(t.codes) for i, t in enumerate(self.timelines)}
        if contents.facets.ratings:
            values["ratings"], codes = self._ratings()
            columns["rating"] = self._by_text(codes)
        return values, columns

    def _by_text(self, by_row: Sequence[int] | np.ndarray) -> np.ndarray:
        return np.repeat(by_row, len(self.contents.text_columns))

    @cached_property
    def _groups(self) -> list[tuple[str, list[str], np.ndarray]]:
        """List each grouping's title, names and codes. Several text columns make one more."""
        groups, columns = [], self.contents.text_columns
        for title, cells in self.contents.facets.groups.items():
            names = sorted(set(cells), key=in_order)
            codes = {name: code for code, name in enumerate(names)}
            shown = [self.phrases("no_group") if name == NO_GROUP else name for name in names]
            groups.append((title, shown, self._by_text([codes[cell] for cell in cells])))
        if len(columns) > 1:
            places = np.arange(len(self.contents.texts["text_row"]))
            groups.append((self.phrases("text_column"), columns, places % len(columns)))
        return groups

    def _standouts(self) -> list[list[Difference]] | None:
        """Compare the groups, if there are some. Texts whose group is not known are left out."""
        cells = self.contents.facets.groups.values()
        unknown = (self._by_text([*map(cache(is_unknown), names)]) for names in cells)
        splits = [np.where(flags, -1, self._groups[i][2]) for i, flags in enumerate(unknown)]
        if not any(sizes := [len(tested_groups(codes)) for codes in splits]):
            return None
        # Of two groups, one is better wherever the other is worse.
        differences = self._findings.standouts(splits)
        return by_group(one for one in differences if one.is_worse or sizes[one.split] != 2)

    def _topic_names(self) -> list[str]:
        """Translate the topics. One from the file may have the name of another's translation."""
        names = self.contents.tally.topics
        translated = names if self.own_topics else map(self.phrases.topic, names)
        pairs = zip(names, translated, strict=True)
        return [f"{new} ({old})" if new != old and new in names else new for old, new in pairs]

    def _ratings(self) -> tuple[dict[str, Any], np.ndarray]:
        """Give the ratings that occur, the worst first, and each row's place among them, or -1."""
        facets, written = self.contents.facets, self.contents.rating_names
        assert facets.ratings
        ratings = facets.ratings
        levels, firsts = np.unique(ratings.levels[ratings.known], return_index=True)
        rows = np.flatnonzero(ratings.known)[firsts]
        names = [self.phrases.number(ratings.values[i], "g") for i in rows]
        names = [as_text(written[i]) for i in rows] if written else names
        table: dict[str, Any] = {"title": facets.rating_column, "names": names}
        table["areStars"] = ratings.are_stars
        table |= {"levels": levels.tolist(), "classes": ratings.classes[rows].tolist()}
        return table, np.where(ratings.known, np.searchsorted(levels, ratings.levels), -1)

    def _source(self, place: int) -> str:
        """Say where a quote comes from."""
        parts = [self.phrases("row", row=str(self.contents.texts["text_row"][place]))]
        parts += [names[codes[place]] for _, names, codes in self._groups]
        dates = self.contents.facets.dates
        day = dates and dates[place // len(self.contents.text_columns)]
        return " · ".join([*parts, *([self.phrases.period(day.isoformat())] if day else [])])
