"""What a job is asked for: its unit, its topics, and the question that each column answers."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ..by_topic.discovery import choose_topics, sample_of
from ..by_topic.fields import checked_fields
from ..by_topic.table import Topics, read_topics
from ..errors import InputError
from ..files.cells import as_text
from ..files.cleaning import clean
from ..files.columns import cell_at, listed
from ..files.names import plain
from ..files.table import Row, Table
from ..sentiment.rules.lean import SIGNS
from .scorer import NO_TARGET, Item, RowScorer

UNITS = "text", "sentence", "opinion", "topic"
_UNITS_WITH_TOPICS = "opinion", "topic"


@dataclass(frozen=True)
class Plan:
    per: str = "text"
    explain: bool = False
    lean: Mapping[Any, str] = field(default_factory=dict)  # a side, by text column or question
    topics: Topics = ()
    fields: tuple[str, ...] = ()  # whose shipped topics apply: as asked, or as the texts show

    @classmethod
    def checked(cls, per: str, explain: bool, lean: Any, topics: Any, fields: Any = None) -> "Plan":
        """Make a plan of a user's choices. `topics` is None, or what `read_topics` takes."""
        if per not in UNITS:
            raise InputError(f"unknown unit {per!r}: choose from {', '.join(UNITS)}")
        if not isinstance(lean or {}, Mapping):
            raise InputError('lean must name a column, as in lean={"cons": "negative"}')
        if topics is not None and per not in _UNITS_WITH_TOPICS:
            raise InputError(f"topics apply to rows per opinion or topic, not per {per}")
        if fields and (topics is not None or per not in _UNITS_WITH_TOPICS):
            raise InputError("fields choose among the shipped topics, which are not used here")
        table = () if topics is None else read_topics(topics)
        return cls(per, explain, lean or {}, table, checked_fields(fields))

    def signs(self, table: Table) -> tuple[dict[str, int], dict[str, int]]:
        """Give the sign of each text column or 0, and of each question that leans, made `plain`."""
        columns, questions = dict.fromkeys(table.text_columns, 0), dict[str, int]()
        for name, side in self.lean.items():
            signs, key = columns, name
            if table.question_column and plain(name) not in map(plain, columns):
                signs, key = questions, plain(name)
            elif name not in columns and (key := table.column(str(name))) not in columns:
                raise InputError(f"only a text column can lean: {listed(columns)}, and not {name}")
            if (sign := SIGNS.get(str(side).strip().lower())) is None:
                raise InputError(f"{name} can lean negative or positive, and not {side!r}")
            if signs.get(key):
                raise InputError(f"the lean of {name} is given twice")
            signs[key] = sign
        return columns, questions

    def check(self, table: Table) -> None:
        """Refuse a lean for a question that no row answers, and a target for parts of texts."""
        if table.target_column and self.per != "text":
            raise InputError(f"a target column gives a row per text, and not per {self.per}")
        unseen, asked = set(self.signs(table)[1]), dict[str, None]()
        for row in table.peek() if unseen else ():
            asked[question := _cell(row, table.question_column)] = None
            unseen.discard(plain(question))
            if not unseen:
                return
        for name in (name for name in self.lean if plain(name) in unseen):
            raise InputError(f"no row has the question {name!r}: there are {listed(asked, 10)}")

    def items(self, table: Table, rows: Iterable[Row] | None = None) -> Iterator[tuple[Row, list]]:
        """Yield each row with an Item for each of its texts."""
        columns, questions = self.signs(table)
        for row, texts in table.texts(rows):
            lean = questions.get(plain(_cell(row, table.question_column)), 0) if questions else 0
            name = _cell(row, table.target_column) if table.target_column else None
            pairs, problem = zip(texts, columns.values(), strict=True), NO_TARGET * (name == "")
            yield row, [Item(text, sign or lean, name, problem or None) for text, sign in pairs]

    def with_topics(self, scorer: RowScorer, tables: Iterable[Table]) -> "Plan":
        """Where topics are needed and none were given, fit them to a sample of these tables."""
        if self.topics or self.per not in _UNITS_WITH_TOPICS:
            return self
        rows = (items for table in tables for _, items in self.items(table, table.peek()))
        sample = [Item(*pair) for pair in sample_of(item[:2] for row in rows for item in row)]
        scorer = scorer.for_texts(item.text for item in sample)
        with scorer.lock:
            scored = scorer(sample, remember=True)
            texts = [(text.lang, text.analysis) for text in scored if text.lang and text.analysis]
            topics, fields = choose_topics(texts, scorer.index, self.fields)
        return replace(self, topics=topics, fields=fields)


def _cell(row: Row, column: str | None) -> str:
    """Give a name or a question as text. pandas holds whole numbers as floats beside a gap."""
    cell = cell_at(row, column or "")
    return clean(as_text(int(cell) if isinstance(cell, float) and cell.is_integer() else cell))
