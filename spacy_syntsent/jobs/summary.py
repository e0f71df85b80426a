"""What a command read, skipped and scored, in a few lines for standard error."""

import sys
from collections import Counter, defaultdict
from collections.abc import Sequence

from ..files.columns import listed
from ..files.table import Table, counted

_MOST_NAMED = 5


def note(message: str) -> None:
    print(f"syntsent: {message}", file=sys.stderr)


class Summary:
    """Counts a table's rows as they go by. `lacking` is what befalls a row with a problem."""

    def __init__(self, table: Table, lacking: str = "no score") -> None:
        self.table = table
        self.lacking = lacking
        self.rows = self.used = self.written = 0
        self.languages: Counter[str] = Counter()
        self.problems: Counter[str] = Counter()
        self._first_rows: dict[str, list[int]] = defaultdict(list)

    def add_row(self, langs: Sequence[str | None], problems: Sequence[str | None]) -> None:
        """Count a row, by the language and the problem of each of its texts."""
        self.rows += 1
        self.used += None in problems
        for column, lang, problem in zip(self.table.text_columns, langs, problems, strict=True):
            if lang:
                self.languages[lang] += 1
            if problem:
                problem = f"in {listed([column])}, {problem}" if len(langs) > 1 else problem
                self.problems[problem] += 1
                if self.problems[problem] <= _MOST_NAMED:
                    self._first_rows[problem].append(self.table.number_at(self.rows - 1))

    def text(self, outcome: str) -> str:
        """Word the summary. `outcome` is what became of the rows: "wrote 20 to scored.csv"."""
        table = self.table
        origin = f" ({', '.join(table.origin)})" if table.origin else ""
        lines = [f"read {counted(self.rows, 'row')} of {table.name}{origin}, and {outcome}"]
        counts = [f"{lang} {count:,}" for lang, count in self.languages.most_common()]
        languages = f"; languages: {listed(counts, _MOST_NAMED)}" if counts else ""
        title = "text columns" if len(table.text_columns) > 1 else "text column"
        lines.append(f"{title}: {listed(table.text_columns)}{languages}")
        return "\n  ".join([*lines, *self.problem_lines().values(), *table.notes.values()])

    def problem_lines(self) -> dict[str, str]:
        """Word each problem, with the first rows that have it."""
        lines = {}
        for problem, rows in self._first_rows.items():
            count = self.problems[problem]
            rest = f" and {count - len(rows):,} more" if count > len(rows) else ""
            named = f"{', '.join(map(str, rows))}{rest}"
            subject = f"rows {named} have" if count > 1 else f"row {named} has"
            lines[problem] = f"{subject} {self.lacking}: {problem}"
        return lines

    def report(self, outcome: str) -> None:
        sys.stdout.flush()
        note(self.text(outcome))
