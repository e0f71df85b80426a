"""Read the rated corpora: gzipped JSON Lines, with `text` and some of `label`, `stars`, `score`."""

import csv
import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import srsly
from spacy.language import Language
from spacy.tokens import Doc, DocBin

import spacy_syntsent
from spacy_syntsent.files.atomic import finished
from spacy_syntsent.files.cleaning import clean
from spacy_syntsent.learning.parsed import analyses
from spacy_syntsent.pipeline.parsing import parse
from spacy_syntsent.pipeline.sentiment_rules import RULES, SentimentRules
from spacy_syntsent.sentiment.analyzer import Analyzer
from spacy_syntsent.sentiment.terms import CONTEXT

PARSED = Path("corpus/parsed")
EVERYDAY = Path("configs/everyday")
# One corpus has "can ' t", as nobody types it.
_SPLIT_CONTRACTION = re.compile(r"(?<=\w) ' (?=(?:t|s|ll|ve|re|m|d)\b)")


@cache
def pipeline(lang: str) -> Language:
    return spacy_syntsent.load(lang)


@cache
def settings(lang: str) -> dict[str, Analyzer]:
    """Return the default Analyzer, and one that leaves the tagger's labels unread."""
    default = SentimentRules.of(pipeline(lang)).analyzer
    return {"Default": default, "Rules alone": without(default, [CONTEXT])}


def without(analyzer: Analyzer, rules: Iterable[str]) -> Analyzer:
    """Return a copy with these rules switched off, which shares the compiled tables."""
    copy = replace(analyzer, disabled=analyzer.disabled.union(rules))
    vars(copy).update(lexicon=analyzer.lexicon, noun_index=analyzer.noun_index)
    return copy


def read_corpus(data: Path, name: str) -> list[dict[str, Any]]:
    """`name` is a corpus and a split, such as "en-sst/train".

    "en-opener/facts-dev" is the sentences of that original split that have no opinion, and
    "en-everyday/dev" is our own model-labelled sentences.
    """
    if "-everyday/" in name:
        path = EVERYDAY / f"{name.replace('-everyday/', '-')}.tsv"
        with path.open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    corpus, _, split = name.partition("/facts-")
    if split:
        sentences: Any = srsly.read_json(data / "corpora" / corpus / "original" / f"{split}.json")
        return [{"text": s["text"], "label": "neutral"} for s in sentences if not s["opinions"]]
    path = data / "corpora" / f"{name}.jsonl.gz"
    if not path.exists():
        raise SystemExit(f"{path} is missing: docs/data.md lists the corpora that you must bring")
    return list(srsly.read_gzip_jsonl(path))


def sample_corpus(data: Path, name: str, words: int) -> list[dict[str, Any]]:
    """The same random rows on every run, up to so many words."""
    rows = read_corpus(data, name)
    Random(0).shuffle(rows)
    for count, row in enumerate(rows):
        words -= len(row["text"].split())
        if words < 0:
            return rows[:count]
    return rows


def grade_of(row: dict[str, Any]) -> int | None:
    """0 to 4, from a row's stars, its five-way score or its label."""
    if "stars" in row:
        return row["stars"] - 1
    if isinstance(row.get("score"), int):
        return row["score"]
    return {"negative": 1, "neutral": 2, "positive": 3}.get(row.get("label", ""))


def parsed_corpus(
    nlp: Language, data: Path, name: str, words: int = 0
) -> tuple[list[dict[str, Any]], list[Doc]]:
    """A corpus, or so many words of it, and its parses. They are kept for as long as
    the parser is.
    """
    rows = sample_corpus(data, name, words) if words else read_corpus(data, name)
    texts = [_SPLIT_CONTRACTION.sub("'", clean(row["text"])) for row in rows]
    digest = hashlib.sha256(_parser_digest(nlp) + "\0".join(texts).encode()).hexdigest()[:16]
    path = PARSED / f"{name.replace('/', '-')}-{digest}.spacy"
    if path.exists():
        return rows, list(DocBin().from_disk(path).get_docs(nlp.vocab))
    docs = parse(nlp, texts)
    PARSED.mkdir(parents=True, exist_ok=True)
    with finished(path) as draft:
        DocBin(["ORTH", "LEMMA", "POS", "MORPH", "HEAD", "DEP"], docs=docs).to_disk(draft)
    return rows, docs


@cache
def _parser_digest(nlp: Language) -> bytes:
    return hashlib.sha256(
        nlp.to_bytes(exclude=["vocab", "meta.json", "config.cfg", RULES])
    ).digest()


def polarities(analyzer: Analyzer, docs: Sequence[Doc]) -> np.ndarray:
    """Return what `doc._.polarity` would be, without the cost of storing the explanations."""
    return np.array([analysis.score.polarity for analysis in analyses(analyzer, docs)])
