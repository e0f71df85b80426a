"""Time the pipeline beside its peers, on one core, from text in to polarity out.

Every system is loaded anew in each round, so no cache has seen the texts. The rounds alternate
between the systems, and each figure is a median.
"""

import os
import platform
import re
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import typer

from .corpora import read_corpus
from .options import Data
from .tables import print_table

CORPORA = {"sentences": ("en-vader-amazon/all", 3708), "reviews": ("en-stars-yelp/all", 4000)}
CLASSIFIER = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"

System = Callable[[list[str]], object]


def ours() -> System:
    import spacy_syntsent

    nlp = spacy_syntsent.load("en")
    return lambda texts: [doc._.polarity for doc in nlp.pipe(texts)]


def vader() -> System:
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    analyzer = SentimentIntensityAnalyzer()
    return lambda texts: [analyzer.polarity_scores(text)["compound"] for text in texts]


def spacy_sm() -> System:
    import spacy

    nlp = spacy.load("en_core_web_sm", exclude=["ner"])
    return lambda texts: [len(doc) for doc in nlp.pipe(texts)]


def distilbert() -> System:
    import torch
    from transformers import pipeline

    torch.set_num_threads(1)
    classify = pipeline("text-classification", CLASSIFIER, device="cpu")
    return lambda texts: classify(sorted(texts, key=len), batch_size=8, truncation=True)


# Each system, and about how many words it reads: the slow ones read an even sample.
SYSTEMS: dict[str, tuple[Callable[[], System], int]] = {
    "spacy_syntsent": (ours, 10**9),
    "vaderSentiment": (vader, 10**9),
    "en_core_web_sm, no NER": (spacy_sm, 30_000),
    "DistilBERT classifier": (distilbert, 3_000),
}


def stage_shares(texts: list[str]) -> dict[str, float]:
    import spacy_syntsent

    nlp = spacy_syntsent.load("en")
    nlp("Warm up.")
    marks = [("", time.perf_counter())]
    docs = [nlp.make_doc(text) for text in texts]
    marks.append(("tokenizer", time.perf_counter()))
    for name, pipe in nlp.pipeline:
        docs = list(pipe.pipe(docs, batch_size=nlp.batch_size))
        marks.append((name, time.perf_counter()))
    for doc in docs:
        _ = doc._.polarity
    marks.append(("reading polarity", time.perf_counter()))
    total = marks[-1][1] - marks[0][1]
    return {name: (end - marks[i][1]) / total for i, (name, end) in enumerate(marks[1:])}


def use_one_core() -> None:
    """For this process and those that it starts. It prints which processor that is."""
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ[name] = "1"
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    listing = Path("/proc/cpuinfo")
    text = listing.read_text() if listing.exists() else ""
    names = re.findall(r"(?m)^(?:model name|cpu family)\s*: (.*)", text)[:2]
    vnni = "with" if "vnni" in text else "without"
    print(f"{names[1]}, family {names[0]}, {vnni} VNNI" if names[1:] else platform.processor())


def read_corpora(data: Path) -> dict[str, list[str]]:
    return {
        kind: [row["text"] for row in read_corpus(data, name)[:count]]
        for kind, (name, count) in CORPORA.items()
    }


def main(data: Data, rounds: int = 3, classifier: bool = True) -> None:
    use_one_core()
    corpora = read_corpora(data)
    systems = {
        name: system
        for name, system in SYSTEMS.items()
        if classifier or system[0] is not distilbert
    }
    speeds: dict[tuple[str, str], list[float]] = defaultdict(list)
    for _ in range(rounds):
        for kind, texts in corpora.items():
            for name, (load, most) in systems.items():
                step = max(sum(len(text.split()) for text in texts) // most, 1)
                run, sample = load(), texts[::step]
                run(["Warm up."])
                start = time.perf_counter()
                run(sample)
                seconds = time.perf_counter() - start
                speeds[name, kind].append(sum(len(text.split()) for text in sample) / seconds)
    rows = []
    for name in systems:
        rows.append([name])
        for kind in corpora:
            ratios = [
                a / b
                for a, b in zip(speeds["spacy_syntsent", kind], speeds[name, kind], strict=True)
            ]
            rows[-1] += [
                f"{statistics.median(speeds[name, kind]):,.0f}",
                f"{statistics.median(ratios):.2f}",
            ]
    print_table(
        ["System", *(title for kind in corpora for title in (f"{kind}, words/s", "ours ÷ this"))],
        rows,
    )
    shares = [stage_shares(texts[:2000]) for texts in corpora.values()]
    print_table(
        ["Stage", *corpora],
        [[name, *(f"{share[name]:.0%}" for share in shares)] for name in shares[0]],
    )


if __name__ == "__main__":
    typer.run(main)
