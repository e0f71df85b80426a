"""Score the shipped topics against corpora's categories, as configs/categories.toml maps them.

The baseline finds the same keywords, and gives each the label of the whole text.
"""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import typer

from spacy_syntsent.by_topic.discovery import choose_topics
from spacy_syntsent.by_topic.mentions import Mentions
from spacy_syntsent.jobs.scorer import Item, RowScorer
from spacy_syntsent.sentiment.scale import NEGATIVE, NEUTRAL, POSITIVE

from .corpora import read_corpus
from .options import Data
from .tables import print_table

Signs = set[tuple[str, str]]


def signs_of(values: Iterable[tuple[str, float]]) -> Signs:
    """Each category's sign, where its values do not cancel."""
    totals: dict[str, float] = defaultdict(float)
    for category, value in values:
        totals[category] += value
    return {(name, POSITIVE if total > 0 else NEGATIVE) for name, total in totals.items() if total}


def gold_signs(row: Mapping[str, Any], mapping: Mapping[str, Any]) -> Signs:
    values = []
    for item in row.get("categories") or row.get("aspects", ()):
        names = (name for name, own in mapping.items() if re.search(own["gold"], item["category"]))
        if name := next(names, None):
            values.append((name, {POSITIVE: 1, NEGATIVE: -1}.get(item["polarity"], 0)))
    return signs_of(values)


def mentions_of(rows: list[dict], scorer: RowScorer) -> Iterator[tuple[dict, Mentions]]:
    """Each domain is read as a file of its own, which chooses its fields and senses."""
    for domain in sorted({row["domain"] for row in rows}):
        own = [row for row in rows if row["domain"] == domain]
        scored = zip(own, scorer([Item(row["text"]) for row in own]), strict=True)
        pairs = [(row, text.analysis) for row, text in scored if text.analysis]
        topics, _ = choose_topics([("en", analysis) for _, analysis in pairs], scorer.index)
        yield from ((row, scorer.mentions(analysis, topics, "en")) for row, analysis in pairs)


def main(split: str, data: Data, rules_only: bool = False) -> None:
    """SPLIT is dev or test. The measures are of (text, category, sign), over all categories."""
    scorer, table = RowScorer.configure(lang="en", rules_only=rules_only), []
    for corpus, mapping in tomllib.loads(Path("configs/categories.toml").read_text()).items():
        rows = read_corpus(data, f"{corpus}/{split}")
        categories = {topic: name for name, own in mapping.items() for topic in own["topics"]}
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for row, mentions in mentions_of(rows, scorer):
            gold, analysis = gold_signs(row, mapping), mentions.analysis
            label = analysis.scale.label(analysis.score.polarity)
            named = {categories[m.topic] for m in mentions.matches if m.topic in categories}
            systems = {
                "topics": signs_of(
                    (categories[m.topic], m.polarity)
                    for m in mentions.by_topic()
                    if m.topic in categories and analysis.scale.label(m.polarity) != NEUTRAL
                ),
                "keywords": {(name, label) for name in named if label != NEUTRAL},
            }
            for system, found in systems.items():
                counts[system].update(gold=len(gold), found=len(found), right=len(gold & found))
        for system, own in counts.items():
            right, given, gold_count = 100 * own["right"], own["found"], own["gold"]
            figures = right / given, right / gold_count, 2 * right / (given + gold_count)
            table.append([f"{corpus}/{split}", system, gold_count, *figures])
    print_table(["Set", "System", "Gold", "Precision", "Recall", "F1"], table)


if __name__ == "__main__":
    typer.run(main)
