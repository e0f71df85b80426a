"""Which rows a job makes of each row of its input: one for its texts, or one for each sentence,
opinion or topic.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from typing import Any, NamedTuple

from ..by_topic.table import Topics
from ..errors import InputError
from ..files.columns import listed
from ..sentiment.rules.lean import SIGNS
from .scorer import RowScorer, Settings
from .units import UNITS, Result, UnitRows


class Outcome(NamedTuple):
    """What became of one row. A journal holds it as JSON."""

    langs: list[str | None]  # one for each text column
    problems: list[str | None]
    results: list[Result]


@dataclass(frozen=True)
class Plan:
    """Called with a scorer and the texts of some rows, row after row, it gives their outcomes."""

    per: str = "text"
    explain: bool = False
    topics: Topics = ()
    text_columns: tuple[str, ...] = ("text",)
    leans: tuple[int, ...] = (0,)
    with_said: bool = False  # whether a topic's row lists what is said, for a summary

    def __post_init__(self) -> None:
        if self.per not in UNITS:
            raise InputError(f"unknown unit {self.per!r}: choose from {', '.join(UNITS)}")

    @property
    def needs_topics(self) -> bool:
        return self.per in ("opinion", "topic")

    def for_columns(
        self, names: Sequence[str], lean: Mapping[Any, str], key_of: Callable[[Any], str] = str
    ) -> "Plan":
        """`lean` says that a column answers a question that is "negative" or "positive"."""
        signs = dict.fromkeys(names, 0)
        for name, side in lean.items():
            if (key := key_of(name)) not in signs:
                raise InputError(f"only a text column can lean: {listed(names)}, and not {name}")
            if (sign := SIGNS.get(str(side).strip().lower())) is None:
                raise InputError(f"{name} can lean negative or positive, and not {side!r}")
            if signs[key]:
                raise InputError(f"the lean of {name} is given twice")
            signs[key] = sign
        return replace(self, text_columns=tuple(signs), leans=tuple(signs.values()))

    def columns(self, settings: Settings) -> dict[str, type]:
        own = UnitRows.columns(self.per, settings, self.explain)
        if self.per != "text":
            return {"column": str, **own}
        return {prefix + name: kind for prefix in self.prefixes for name, kind in own.items()}

    def with_leans(self, texts: Iterable[str]) -> Iterable[tuple[str, int]]:
        return zip(texts, cycle(self.leans))

    def __call__(self, scorer: RowScorer, texts: Sequence[str]) -> list[Outcome]:
        scored = scorer(texts, cycle(self.leans), with_docs=self.explain)
        units = UnitRows(scorer, self.topics, self.explain, self.with_said)
        made = list(map(units.maker(self.per), scored, texts))
        outcomes, width = [], len(self.text_columns)
        for start in range(0, len(texts), width):
            own, rows = scored[start : start + width], made[start : start + width]
            if self.per != "text":
                pairs = zip(self.text_columns, rows, strict=True)
                results = [{"column": name, **row} for name, found in pairs for row in found]
            elif width == 1:
                results = rows[0]
            else:
                pairs = zip(self.prefixes, rows, strict=True)
                results = [{pre + key: v for pre, (row,) in pairs for key, v in row.items()}]
            outcomes.append(Outcome([s.lang for s in own], [s.problem for s in own], results))
        return outcomes

    @property
    def prefixes(self) -> list[str]:
        return [f"{name}_" for name in self.text_columns] if len(self.text_columns) > 1 else [""]
