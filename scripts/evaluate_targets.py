"""Score opinion targets. A target matches a gold one when its head word lies in the gold span."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np
import typer
from spacy.tokens import Doc

from spacy_syntsent import load, opinions, toward
from spacy_syntsent.pipeline.sentiment_rules import TAGGER
from spacy_syntsent.results.metrics import confusion, macro_f1
from spacy_syntsent.sentiment.scale import LABELS

from .corpora import read_corpus
from .options import Data
from .tables import print_table

SETS = {
    "dev": [
        "en-semeval14-restaurants/train",
        "en-opener/dev",
        "en-semeval14-laptops/train",
        "es-opener/dev",
        "es-semeval2016-restaurants/train",
    ],
    "test": [
        "en-semeval14-restaurants/test",
        "en-opener/test",
        "en-semeval14-laptops/test",
        "es-opener/test",
        "es-semeval2016-restaurants/test",
    ],
}
MENTION_SETS = {
    "dev": [
        "en-semeval14-restaurants/train",
        "en-mams/dev",
        "en-newsmtsc/train",
        "es-semeval2016-restaurants/train",
    ],
    "test": [
        "en-semeval14-restaurants/test",
        "en-mams/test",
        "en-newsmtsc/test",
        "es-semeval2016-restaurants/test",
    ],
}


def spans_of(aspect: dict[str, Any]) -> tuple:
    """In characters. An implied target has none."""
    if "spans" in aspect:
        return tuple(map(tuple, aspect["spans"]))
    return ((aspect["from"], aspect["to"]),) if aspect.get("to") else ()


def gold_targets(row: dict[str, Any]) -> dict[tuple, int]:
    """The sign of each target: 0 where it is neutral, or has opinions of both signs."""
    signs = defaultdict(set)
    for aspect in row["aspects"]:
        if spans := spans_of(aspect):
            signs[spans].add({"positive": 1, "negative": -1}.get(aspect["polarity"], 0))
    return {spans: found.pop() if len(found) == 1 else 0 for spans, found in signs.items()}


def count(doc: Doc, gold: dict[tuple, int]) -> Counter[str]:
    found: dict[int, float] = defaultdict(float)  # by the place of the head word
    for opinion in opinions(doc):
        if opinion.target:
            found[opinion.target.root.idx] += opinion.polarity
    matches = {
        spans: [place for place in found if any(a <= place < b for a, b in spans)] for spans in gold
    }
    counts = Counter(
        predicted=len(found),
        matched=len({place for places in matches.values() for place in places}),
    )
    for spans, sign in gold.items():
        counts["gold"] += bool(sign)
        if sign and matches[spans]:
            right = sum(found[place] for place in matches[spans]) * sign > 0
            counts.update(found=1, right=right)
            if {1, -1} <= set(gold.values()):
                counts.update(mixed=1, mixed_right=right)
    return counts


def mention_figures(rows: list[dict[str, Any]], docs: Iterable[Doc]) -> list:
    """Accuracy and macro F1 on the gold mentions: of `toward`, and of the whole text's label."""
    labels = []
    for row, doc in zip(rows, docs, strict=True):
        for aspect in row["aspects"]:
            if (spans := spans_of(aspect)) and aspect["polarity"] in LABELS:
                span = doc.char_span(spans[0][0], spans[-1][1], alignment_mode="expand")
                found = aspect["polarity"], toward(span).label, doc._.polarity_label
                labels.append(list(map(LABELS.index, found)))
    truth, *systems = np.array(labels).T
    figures: list = [len(truth)]
    for system in systems:
        figures += [100 * np.mean(truth == system), 100 * float(macro_f1(confusion(truth, system)))]
    return figures


def main(split: str, data: Data, rules_only: bool = False) -> None:
    """SPLIT is dev or test. Precision counts every sentence, with or without gold targets."""
    pipelines = {lang: load(lang, exclude=[TAGGER] * rules_only) for lang in ("en", "es")}
    table = []
    for name in SETS[split]:
        rows, counts = read_corpus(data, name), Counter[str]()
        for row, doc in zip(
            rows, pipelines[name[:2]].pipe(row["text"] for row in rows), strict=True
        ):
            counts.update(count(doc, gold_targets(row)))
        ratios = (
            ("found", "gold"),
            ("matched", "predicted"),
            ("right", "found"),
            ("mixed_right", "mixed"),
        )
        table.append(
            [
                name,
                counts["gold"],
                *(100 * counts[a] / counts[b] for a, b in ratios),
                counts["mixed"],
            ]
        )
    print_table(
        ["Set", "Gold", "Recall", "Precision", "Right sign", "Where signs are mixed", "of"], table
    )
    table = []
    for name in MENTION_SETS[split]:
        rows = read_corpus(data, name)
        docs = pipelines[name[:2]].pipe(row["text"] for row in rows)
        table.append([name, *mention_figures(rows, docs)])
    print_table(["Set", "Mentions", "Accuracy", "Macro F1", "Text's label: accuracy", "F1"], table)


if __name__ == "__main__":
    typer.run(main)
