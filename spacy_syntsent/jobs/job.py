"""The one loop from a table to an Analysis for each text, with workers and resuming."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from tqdm import tqdm

from ..errors import InputError
from ..files.table import Row, Table, counted
from .journal import Journal, digest
from .plan import Plan
from .scorer import Item, RowScorer, Scored, stamp
from .summary import Summary
from .workers import Chunk, chunks, run_chunks

T = TypeVar("T")
# It takes what a job needs from one scored text. It is a function of a module, and its result
# is made of plain values and NamedTuples, so that workers and the journal can carry them.
Reader = Callable[[Scored, RowScorer, Plan], T]
Outcome = tuple[str | None, str | None, Any]  # a text's language, its problem and what was read
_Items = Iterable[tuple[Row, list[Item]]]


@dataclass
class _Task:
    plan: Plan
    read: Reader

    def __call__(self, scorer: RowScorer, items: Sequence[Item]) -> list[Outcome]:
        with scorer.lock:
            scored = scorer(items, with_docs=self.plan.explain)
            return [(one.lang, one.problem, self.read(one, scorer, self.plan)) for one in scored]


class Job:
    """A table to score by a plan. With `workers` as None, they start where they save time."""

    def __init__(
        self,
        table: Table,
        scorer: RowScorer,
        plan: Plan,
        workers: int | None = 1,
        is_part: bool = False,  # of a larger table, against which the plan has been checked
    ) -> None:
        self.table, self.plan = table, plan
        self.scorer = scorer.for_texts(table.first_texts())
        self.workers = workers if table.rereadable else workers or 1  # a pipe may be slow
        self.summary = Summary(table)
        self.shows_progress = table.format != "frame"
        self.may_grow = False  # whether the caller keeps nothing from another pass over the file
        if not is_part:
            plan.check(table)
        self._file = Path(table.name) if Path(table.name).is_file() else None
        self._stamp = self._file and stamp(self._file)

    def run(
        self, read: Reader[T], journal: Journal | None = None, items: _Items | None = None
    ) -> Iterator[tuple[Row, Sequence[T]]]:
        """Yield each row in order, with what `read` takes from each of its texts.

        `items` replace those that the plan makes of the table.
        """
        self.plan = self.plan.with_topics(self.scorer, [self.table])
        if self.plan.fields:
            self.table.notes["fields"] = f"topics for the fields: {', '.join(self.plan.fields)}"
        width, summary, barren = len(self.table.text_columns), self.summary, 0
        task, work = _Task(self.plan, read), chunks(items or self.plan.items(self.table))
        stream = getattr(sys.stderr, "unguarded", sys.stderr)
        hidden = None if self.shows_progress else True  # with None it shows only on a terminal
        with tqdm(unit=" rows", file=stream, disable=hidden, leave=False, delay=0.2) as counter:
            for chunk, outcomes in self._outcomes(task, work, journal):
                self._check_file()
                langs, problems, results = zip(*outcomes, strict=True)
                for start, row in zip(range(0, len(results), width), chunk.rows, strict=True):
                    part = slice(start, start + width)
                    summary.add_row(langs[part], problems[part])
                    if self.plan.per != "text" and None in problems[part]:
                        barren += not any(results[part])
                    yield row, results[part]
                counter.update(len(chunk.rows))
                sys.stdout.flush()
        self._check_file()
        if barren:
            note = f"no {self.plan.per} was found in {counted(barren, 'row')}"
            self.table.notes["without"] = note

    def _outcomes(
        self, task: _Task, work: Iterator[Chunk], journal: Journal | None
    ) -> Iterator[tuple[Chunk, list]]:
        """Yield each chunk with its outcomes: from the journal, and from its end on afresh."""
        job = journal and digest(self.scorer.settings, task.plan, task.read.__name__)
        for chunk in work if journal else ():
            if not (outcomes := journal and journal.recall(digest(job, chunk.items))):
                work = chain([chunk], work)
                break
            yield chunk, outcomes
        for chunk, outcomes in run_chunks(self.scorer, work, self.workers, task):
            if journal:
                journal.add(digest(job, chunk.items), outcomes)
            yield chunk, outcomes

    def _check_file(self) -> None:
        if self._file and not self.may_grow and stamp(self._file) != self._stamp:
            raise InputError(f"{self._file} changed while it was read: run again when it is whole")
