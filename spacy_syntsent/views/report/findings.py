"""What a report leads with: what to fix first, what changed, and what stands out."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from ...by_topic.differences import Difference
from ...by_topic.findings import Findings
from ...by_topic.records import COMPLAINT
from ...sentiment.scale import LABELS

_MOST_PROBLEMS, _MOST_TOPICS, _MOST_POINTS, _MOST_SUBJECTS, _MOST_GROUPS = 6, 4, 3, 3, 100


def first_problems(findings: Findings) -> Iterator[dict[str, Any]]:
    """Yield the first problems, each with the `place` of a text, and a `quote` in three parts."""
    problems, opinions, quoted = findings.problems, findings.by_quote, set[int]()
    for problem in problems[~problems.vague].head(_MOST_PROBLEMS).to_dict("records"):
        rows = opinions[opinions.code == problem["subject"]]
        # It is best from a negative text, and one that is not quoted already.
        flaws = rows.flaws + (findings.labels[rows.text] != COMPLAINT) + 2 * rows.text.isin(quoted)
        best = rows.loc[flaws.idxmin()]
        quoted.add(best.text)
        pattern = re.escape(best.words).replace("'", "['’]")
        parts = re.split(f"({pattern})", best.quote, maxsplit=1, flags=re.IGNORECASE)
        yield problem | {"place": best.text, "quote": [*parts, "", ""]}


def first_topics(findings: Findings, label: int) -> Iterator[dict[str, Any]]:
    """Yield the costliest topics, or the most praised, with the commonest `points` of each."""
    topics, points = findings.topics(), findings.commonest()
    topics = topics.assign(texts=topics[LABELS[label]])
    if label != COMPLAINT:
        topics = topics.sort_values("texts", ascending=False, kind="stable")
    for topic in topics[(topics.texts > 0) & ~topics.vague].head(_MOST_TOPICS).to_dict("records"):
        rows = points[(points.topic == topic["subject"]) & (points.label == label)]
        yield topic | {"points": rows[["code", "texts"]].head(_MOST_POINTS).to_numpy().tolist()}


def by_group(differences: Iterable[Difference]) -> list[list[Difference]]:
    """Gather the first differences of each group or period, with those that are worse first."""
    groups: dict[tuple[int, int], list[Difference]] = defaultdict(list)
    for difference in sorted(differences, key=lambda difference: not difference.is_worse):
        groups[difference.split, difference.group].append(difference)
    return [group[:_MOST_SUBJECTS] for group in groups.values()][:_MOST_GROUPS]
