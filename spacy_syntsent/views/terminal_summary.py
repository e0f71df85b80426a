"""The summary by topic, for a terminal."""

import re

import numpy as np
import pandas as pd

from ..jobs.topic_summary import CHANGES, DOUBTFUL, PROBLEMS, TOPICS, TopicSummary
from .terminal import console, print_table

_MOST_PROBLEMS, _MOST_CHANGES, _MOST_OF_GROUP = 10, 12, 3  # rows
_NO_CHANGE = "No period's complaints changed by more than chance would explain.\n\n"
_COSTS = {"nps_lost": ("NPS lost", "z.1f"), "stars_lost": ("stars lost", "z.2f")}


def print_summary(summary: TopicSummary, name: str | None = None) -> None:
    """Print the first problems, the main changes and the topics, or else all of one table."""
    findings = summary.findings
    if name in (None, PROBLEMS):
        table = summary.table(PROBLEMS).iloc[: None if name else _MOST_PROBLEMS]
        _print_frame(table[["problem", "topic", "texts"]].assign(**_costs(table)), "problem")
    if name in (None, CHANGES) and summary.timelines:
        changes = findings.changes if name else findings.main_changes()[:_MOST_CHANGES]
        table = summary.changes(changes)
        shown = {"period": table.period.mask(table.partial, table.period + " (part)")}
        subject = table.topic.mask(table.problem != "", "“" + table.problem + "”")
        shown |= {"change": table.change, "in": subject}
        shares = table.filter(like="share").dropna(axis=1, how="all").map("{:.1%}".format, "ignore")
        _print_frame(pd.DataFrame(shown | {"texts": table.texts}).join(shares.fillna("")), "in")
        print("" if len(table) else _NO_CHANGE, end="")
    for split in summary.splits if name in (None, TOPICS) else ():
        table = summary.breakdown(split)
        table = table.groupby([*split]).head(_MOST_OF_GROUP) if split and not name else table
        own = table.drop(columns=[*split]).rename(columns=lambda n: n.removeprefix("syntsent_"))
        is_doubtful = own.get("warning", pd.Series("", own.index)) != ""
        own["topic"] = own.topic.mask(is_doubtful, own.topic + " !")
        shown = {} if split else {"complaints": own.complaints.map(_first_points)}
        own = own[["topic", "mentions", "positive", "negative"]].assign(**_costs(own), **shown)
        _print_frame(pd.concat([table[[*split]], own], axis=1), "complaints", *split)
        print(f"! {DOUBTFUL}\n\n" * bool(is_doubtful.any()), end="")


def _first_points(listed: str) -> str:
    return ", ".join(re.findall(r"(.+?) \(\d+\)(?:, |$)", listed)[: 1 + (console().width >= 100)])


def _costs(table: pd.DataFrame) -> dict[str, list[str]]:
    """Give the column of what each complaint costs, under its title, if there are ratings."""
    for name, (title, spec) in _COSTS.items():
        if name in table:
            cells = table.filter(like=name).to_numpy()
            form = f"{{:{spec}}} ({{:{spec}}} to {{:{spec}}})".format
            return {title: ["" if np.isnan(row[0]) else form(*row) for row in cells]}
    return {}


def _print_frame(table: pd.DataFrame, *wrapped: str) -> None:
    if len(table):
        whole = [place for place, name in enumerate(table) if name not in wrapped]
        print_table([*table], table.itertuples(index=False), whole, tight=True)
