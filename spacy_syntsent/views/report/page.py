"""Write the report: its findings as HTML, and its codes and texts as data for its script."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from ...by_topic.table import OVERALL
from ...files.cleaning import cell_text
from ...jobs.facets import NO_GROUP
from ...results.metrics import UNSCORED
from ...sentiment.scale import LABELS, NEGATIVE, POSITIVE
from ...spelling import fold
from ..pages import fill
from ..phrases import Phrases
from .contents import Contents
from .findings import Comparison, leaders, standouts
from .packing import pack
from .periods import Timeline
from .quotes import pack_texts
from .sample import ALL_ROWS

_EPOCH = datetime.date(1970, 1, 1)


@dataclass(frozen=True)
class ReportPage:
    contents: Contents
    timeline: Timeline | None
    phrases: Phrases
    facts: Mapping[str, Any]  # what `provenance` gives
    own_topics: bool  # a user's names for topics are not translated

    def html(self) -> str:
        contents = self.contents
        texts, labels = contents.sample.texts(), contents.texts["text_label"]
        values, columns = self._counts()
        sides = [LABELS.index(NEGATIVE), LABELS.index(POSITIVE)]
        return fill(
            "report/page.html",
            self.phrases,
            **values,
            name=contents.name,
            facts=self.facts,
            labels=np.bincount(labels, minlength=UNSCORED + 1).tolist(),
            leaders={label: leaders(contents, texts, label) for label in sides},
            compares=any(len(np.unique(split.codes)) > 1 for split in self._comparisons),
            standouts=standouts(contents, self._comparisons),
            source=self._source,
            held=len(texts),
            all_rows=ALL_ROWS,
            counts=pack(values | {"phrases": self.phrases.table, "name": contents.name}, columns),
            texts=pack_texts(texts, self.phrases),
        )

    def _counts(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        contents, tally, t = self.contents, self.contents.tally, self.phrases
        columns: dict[str, Any] = {**contents.texts, **tally.columns}
        columns["text_row_step"] = np.diff(columns.pop("text_row"), prepend=0)
        del columns["opinion_words"]
        wordings = sorted(w for count in contents.topics.values() for w in chain(*count.wordings))
        words, word_columns = contents.words.notable()
        columns |= word_columns
        columns |= {f"group{i}": codes for i, (_, _, codes) in enumerate(self._groups)}
        folded = [name.casefold() for name in tally.topics]
        values: dict[str, Any] = {
            "topics": self._topic_names(),
            "overall": folded.index(OVERALL) if OVERALL in folded else -1,
            "opinions": [wording.words for wording in wordings],
            "words": words,
            "groups": [{"title": title, "names": names} for title, names, _ in self._groups],
            "idColumn": contents.id_column,
            "hasColumns": len(contents.text_columns) > 1,
            "periods": None,
            "ratings": None,
        }
        columns["code_topic"] = [topic for topic, _, _ in tally.opinions]
        columns["code_label"] = [label for _, label, _ in tally.opinions]
        if self.timeline:
            names = list(map(t.period, self.timeline.names))
            values["periods"] = {"unit": self.timeline.unit, "names": names}
            days = [(day - _EPOCH).days if day else 0 for day in contents.facets.dates or ()]
            columns["period"] = self._by_text(self.timeline.codes)
            columns["day"] = self._by_text(days)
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
            names = sorted(set(cells), key=lambda name: (name == NO_GROUP, fold(name), name))
            codes = {name: code for code, name in enumerate(names)}
            shown = [self.phrases("no_group") if name == NO_GROUP else name for name in names]
            groups.append((title, shown, self._by_text([codes[cell] for cell in cells])))
        if len(columns) > 1:
            places = np.arange(len(self.contents.texts["text_row"]))
            groups.append((self.phrases("text_column"), columns, places % len(columns)))
        return groups

    @cached_property
    def _comparisons(self) -> list[Comparison]:
        splits = [
            Comparison(title, codes, {g: (name, {f"group{i}": g}) for g, name in enumerate(names)})
            for i, (title, names, codes) in enumerate(self._groups)
            if i < len(self.contents.facets.groups)
        ]
        if self.timeline and (last := len(self.timeline.names) - 1) > 0:
            name, codes = self.phrases.period(self.timeline.names[last]), self.timeline.codes
            dated = self._by_text(np.where(codes <= last, codes, -1))
            splits.append(Comparison("", dated, {last: (name, {"from": last, "to": last})}))
        return splits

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
        names = [cell_text(written[i]) for i in rows] if written else names
        table: dict[str, Any] = {"title": facets.rating_column, "names": names}
        table |= {"levels": levels.tolist(), "classes": ratings.classes[rows].tolist()}
        return table, np.where(ratings.known, np.searchsorted(levels, ratings.levels), -1)

    def _source(self, place: int) -> str:
        """Say where a quote comes from."""
        parts = [self.phrases("row", row=str(self.contents.texts["text_row"][place]))]
        parts += [names[codes[place]] for _, names, codes in self._groups]
        dates = self.contents.facets.dates
        day = dates and dates[place // len(self.contents.text_columns)]
        return " · ".join([*parts, *([self.phrases.period(day.isoformat())] if day else [])])
