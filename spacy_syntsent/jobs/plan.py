"""What a job is asked for: its unit, its topics, and the question that each column answers."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, cycle
from typing import Any

from .. import bundled
from ..by_topic.discovery import new_topics, nouns_in, sample_of, unnamed_targets
from ..by_topic.table import Topics, read_topics, shipped_topics, with_one_spelling
from ..errors import InputError
from ..files.columns import listed
from ..files.table import Table
from ..sentiment.rules.lean import SIGNS
from .scorer import RowScorer

UNITS = "text", "sentence", "opinion", "topic"
_UNITS_WITH_TOPICS = "opinion", "topic"


@dataclass(frozen=True)
class Plan:
    per: str = "text"
    explain: bool = False
    lean: Mapping[Any, str] = field(default_factory=dict)  # a side, by the name of a column
    topics: Topics = ()

    @classmethod
    def checked(cls, per: str, explain: bool, lean: Any, topics: Any) -> "Plan":
        """Make a plan of a user's choices. `topics` is None, or what `read_topics` takes."""
        if per not in UNITS:
            raise InputError(f"unknown unit {per!r}: choose from {', '.join(UNITS)}")
        if not isinstance(lean or {}, Mapping):
            raise InputError('lean must name a column, as in lean={"cons": "negative"}')
        if topics is not None and per not in _UNITS_WITH_TOPICS:
            raise InputError(f"topics apply to rows per opinion or topic, not per {per}")
        return cls(per, explain, lean or {}, () if topics is None else read_topics(topics))

    def signs(self, table: Table) -> list[int]:
        """Give the sign of the question that each text column answers, or 0."""
        signs = dict.fromkeys(table.text_columns, 0)
        for name, side in self.lean.items():
            if (key := name if name in signs else table.column(str(name))) not in signs:
                raise InputError(f"only a text column can lean: {listed(signs)}, and not {name}")
            if (sign := SIGNS.get(str(side).strip().lower())) is None:
                raise InputError(f"{name} can lean negative or positive, and not {side!r}")
            if signs[key]:
                raise InputError(f"the lean of {name} is given twice")
            signs[key] = sign
        return list(signs.values())

    def with_topics(self, scorer: RowScorer, tables: Iterable[Table]) -> "Plan":
        """Where topics are needed and none were given, add the shipped ones and those that a
        sample of these tables shows.
        """
        if self.topics or self.per not in _UNITS_WITH_TOPICS:
            return self
        pairs = (zip(table.first_texts(), cycle(self.signs(table))) for table in tables)
        sample = sample_of(chain.from_iterable(pairs))
        shipped = tuple(row for lang in bundled.languages() for row in shipped_topics(lang))
        texts, signs = [text for text, _ in sample], [sign for _, sign in sample]
        scorer, targets, nouns = scorer.for_texts(texts), [], Counter[tuple[str, str]]()
        with scorer.lock:
            for text in scorer(texts, signs, remember=True):
                if text.analysis and text.lang:
                    mentions = scorer.mentions(text.analysis, shipped, text.lang)
                    targets.append(set(unnamed_targets(mentions, text.lang)))
                    nouns.update(nouns_in(text.analysis, text.lang))
        return replace(self, topics=with_one_spelling(shipped + new_topics(targets, nouns)))
