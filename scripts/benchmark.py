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
from functools import partial
from itertools import chain
from operator import truediv
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typer

from .corpora import read_corpus
from .options import Data
from .tables import print_table

CORPORA = {"sentences": ("en-vader-amazon/all", 3708), "reviews": ("en-stars-yelp/all", 4000)}
CLASSIFIER = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
EXPORTED_CLASSIFIER = Path("training/distilbert-8-bit.onnx")

System = Callable[[list[str]], object]


def fresh_pipeline(*exclude: str) -> Any:
    import spacy_syntsent

    nlp = spacy_syntsent.load("en", exclude=exclude)
    if "polarity_tagger" in nlp.pipe_names:  # else it shares its cache with earlier pipelines
        tagger = nlp.get_pipe("polarity_tagger")
        tagger.from_bytes(tagger.to_bytes())
    return nlp


def ours(*exclude: str) -> System:
    nlp = fresh_pipeline(*exclude)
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


def distilbert_onnx() -> System:
    from transformers import AutoTokenizer

    from spacy_syntsent.parser.networks.onnx_session import Session

    if not EXPORTED_CLASSIFIER.exists():
        export_classifier()
    tokenizer = AutoTokenizer.from_pretrained(CLASSIFIER)
    session = Session(EXPORTED_CLASSIFIER.read_bytes())
    # One text at a time needs no padding and no mask.
    return lambda texts: [
        session.run(None, {"ids": [ids]}) for ids in tokenizer(texts, truncation=True)["input_ids"]
    ]


def export_classifier() -> None:
    """Write DistilBERT as ONNX, with ONNX Runtime's usual dynamic quantisation to 8 bits."""
    import torch
    from onnxruntime.quantization import quantize_dynamic
    from transformers import AutoModelForSequenceClassification

    model = AutoModelForSequenceClassification.from_pretrained(
        CLASSIFIER, attn_implementation="eager"
    )
    EXPORTED_CLASSIFIER.parent.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder:
        floats, axes = Path(folder, "floats.onnx"), {"ids": {1: "pieces"}}
        sample = (torch.tensor([[101, 2204, 102]]),)
        torch.onnx.export(
            model, sample, floats, input_names=["ids"], dynamic_axes=axes, dynamo=False
        )
        quantize_dynamic(floats, EXPORTED_CLASSIFIER)


# Each system, and about how many words it reads: the slow ones read an even sample.
SYSTEMS: dict[str, tuple[Callable[[], System], int]] = {
    "spacy_syntsent": (ours, 10**9),
    "spacy_syntsent, rules alone": (partial(ours, "polarity_tagger"), 10**9),
    "vaderSentiment": (vader, 10**9),
    "en_core_web_sm, no NER": (spacy_sm, 30_000),
    "DistilBERT classifier": (distilbert, 3_000),
    "DistilBERT, 8-bit ONNX": (distilbert_onnx, 10_000),
}


def stage_shares(texts: list[str]) -> dict[str, float]:
    nlp = fresh_pipeline()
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
        name: system for name, system in SYSTEMS.items() if classifier or "DistilBERT" not in name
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
            rows[-1].append(f"{statistics.median(speeds[name, kind]):,.0f}")
            for setting in list(systems)[:2]:
                ratios = map(truediv, speeds[setting, kind], speeds[name, kind])
                rows[-1].append(f"{statistics.median(ratios):.2f}")
    titles = [(f"{kind}, words/s", "default ÷ this", "rules alone ÷ this") for kind in corpora]
    print_table(["System", *chain(*titles)], rows)
    shares = [stage_shares(texts[:2000]) for texts in corpora.values()]
    print_table(
        ["Stage", *corpora],
        [[name, *(f"{share[name]:.0%}" for share in shares)] for name in shares[0]],
    )


if __name__ == "__main__":
    typer.run(main)
