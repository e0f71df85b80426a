"""What a user asks of a job, before it is known which columns a table has."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ..errors import InputError
from ..files.table import Table
from .plan import Plan
from .scorer import RowScorer
from .topic_choice import choose_topics


@dataclass(frozen=True)
class Request:
    plan: Plan
    lean: Mapping[Any, str] = field(default_factory=dict)  # by the column's name
    own_topics: Any = None  # what `read_topics` takes

    def __post_init__(self) -> None:
        if not isinstance(self.lean, Mapping):
            raise InputError('lean must name a column, as in lean={"cons": "negative"}')
        if self.own_topics is not None and not self.plan.needs_topics:
            raise InputError(f"topics apply to rows per opinion or topic, not per {self.plan.per}")

    def with_topics(self, scorer: RowScorer, tables: Iterable[Table]) -> "Request":
        """One table of topics for all of these."""
        texts = (
            pair
            for table in tables
            for pair in self.plan_for(table).with_leans(
                text for _, own in table.texts() for text in own
            )
        )
        return self.with_topics_of(scorer, texts)

    def with_topics_of(self, scorer: RowScorer, texts: Iterable[tuple[str, int]]) -> "Request":
        if not self.plan.needs_topics:
            return self
        topics = choose_topics(scorer, self.own_topics, texts)
        return replace(self, plan=replace(self.plan, topics=topics), own_topics=None)

    def plan_for(self, table: Table) -> Plan:
        return self.plan.for_columns(table.text_columns, self.lean, table.column)
