"""The words of the pages in each language, from the tables beside this file."""

import csv
from collections.abc import Iterable
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from ..errors import InputError
from ..sentiment.terms import CONTEXT

LANGUAGES = "en", "es"


class Gloss(NamedTuple):
    name: str
    meaning: str


@cache
def read_table(name: str) -> dict[str, dict[str, str]]:
    """Read a table's rows, by their keys."""
    with (Path(__file__).parent / "tables" / f"{name}.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return {row["key"]: row for row in rows}


def step_key(
    rule: str, before: float, after: float, label: str | None = None, sure: float | None = None
) -> str:
    """Return a step's rule and, for a step of the tagger's, what it read and how surely."""
    if rule != CONTEXT or sure is None:
        return rule
    effect = "added" if not before else "outweighed" if after else "dropped"
    return f"{rule}/{effect}/{label}/{min(sure, 0.99)}"


class Phrases:
    def __init__(self, lang: str) -> None:
        if lang not in LANGUAGES:
            raise InputError(f"a page can be in {' or '.join(LANGUAGES)}, and not in {lang!r}")
        self.lang = lang
        self.table = {key: row[lang] for key, row in read_table("phrases").items()}
        self._separators = str.maketrans(",.-", self.table["separators"] + "−")

    @classmethod
    def choose(cls, asked: str | None, of_texts: str | None) -> "Phrases":
        return cls(asked or (of_texts if of_texts and of_texts in LANGUAGES else "en"))

    def __call__(self, key: str, /, **values: Any) -> str:
        """Fill in a phrase. Of "{n} text|{n} texts", the first form is for an `n` of 1."""
        return self._form(key, values).format(**self._spelled(values))

    def markup(self, key: str, /, **values: Any) -> Markup:
        """Fill in a phrase with values of which some are markup."""
        return escape(self._form(key, values)).format(**self._spelled(values))

    def number(self, value: float, spec: str = ",") -> str:
        return format(value, spec).translate(self._separators)

    def numbers(self, values: Iterable[float]) -> str:
        return f"{self.table['comma']} ".join(self.number(value, "g") for value in values)

    def signed(self, value: float, decimals: int = 2) -> str:
        if round(value, decimals):
            return self.number(value, f"+.{decimals}f")
        return self.number(0, f".{decimals}f")

    def percent(self, share: float) -> str:
        is_fine = 0 < share < 0.01 or 0.99 < share < 1
        return self("percent", value=self.number(100 * share, ".1f" if is_fine else ".0f"))

    def rule(self, key: str) -> Gloss:
        """Return the name and the meaning of a rule, or of a `step_key`."""
        name, *reading = key.split("/")
        if reading:
            effect, label = (self.rule(f"{name}.{part}").meaning for part in reading[:2])
            meaning = effect.format(label=label, sure=self.percent(float(reading[2])))
            return self.rule(name)._replace(meaning=meaning)
        row = read_table("rules").get(name, {})
        return Gloss(row.get(f"{self.lang} name") or name.replace("_", " "), row.get(self.lang, ""))

    def option(self, name: str, value: Any) -> str:
        """Word an option as it was given. Users' own names in it stay as they are."""
        values: Iterable[str] = map(str, value if isinstance(value, list) else [value])
        table = self.table
        if name == "lean":
            pairs = (given.rpartition("=") for given in values)
            values = (f"{a}={table.get(f'label.{b.strip().lower()}', b)}" for a, _, b in pairs)
        elif name == "period" or isinstance(value, bool):
            values = [table[f"unit.{value}" if name == "period" else f"option.{value}"]]
        values = map(self.topic, values) if name == "fields" else values
        return f"{table.get(f'option.{name}', name)}={', '.join(values)}"

    def topic(self, name: str) -> str:
        """Translate the name of a shipped topic or field."""
        return read_table("topics").get(name, {}).get(self.lang, name)

    def period(self, name: str) -> str:
        """Spell out a name that `period_of` gives."""
        year, _, rest = name.partition("-")
        if not rest:
            return year
        if rest[0] == "Q":
            return self("period.Q", year=year, number=rest[1:])
        if rest[0] == "W":
            monday = date.fromisocalendar(int(year), int(rest[1:]), 1)
            return self("period.W", day=self.period(monday.isoformat()))
        month = self.table["months"].split()[int(rest[:2]) - 1]
        return f"{rest[3:].lstrip('0')} {month} {year}".strip()

    def _form(self, key: str, values: dict[str, Any]) -> str:
        return self.table[key].split("|")[0 if values.get("n") == 1 else -1]

    def _spelled(self, values: dict[str, Any]) -> dict[str, Any]:
        return {k: self.number(v) if isinstance(v, int) else v for k, v in values.items()}
