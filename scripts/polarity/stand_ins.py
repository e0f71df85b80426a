"""Rewrite labelled sentences as the pipeline shows them to the tagger: with stand-ins for names."""

from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from spacy.attrs import IDX
from spacy.language import Language

from spacy_syntsent import load
from spacy_syntsent.learning.parsed import trees
from spacy_syntsent.pipeline.parsing import parse
from spacy_syntsent.pipeline.sentiment_rules import TAGGER, SentimentRules
from spacy_syntsent.sentiment.stand_ins import as_read

Rows = list[dict[str, Any]]


@cache
def _pipeline(lang: str) -> Language:
    return load(lang, exclude=[TAGGER])


def with_stand_ins(
    lang: str, rows: Rows, sentences: pd.DataFrame, words: pd.DataFrame, most: int
) -> tuple[Rows, pd.DataFrame, pd.DataFrame]:
    """Return a sample of at most `most` sentences, each as a row, with its labels moved to fit."""
    sentences = sentences.sample(min(most, len(sentences)), random_state=0).sort_index()
    spans = sentences[["row", "start", "length"]].to_numpy(np.int64)
    written = [rows[row]["text"][start : start + length] for row, start, length in spans.tolist()]
    texts, moves = _rewrite(_pipeline(lang), written)
    row, start = words[["row", "start"]].to_numpy(np.int64).T
    within = np.searchsorted(spans[:, 0] << 32 | spans[:, 1], row << 32 | start, "right") - 1
    start = np.where(spans[within, 0] == row, start - spans[within, 1], -1)
    places = [moves.get(pair, -1) for pair in zip(within.tolist(), start.tolist(), strict=True)]
    # The words of a name share a place, where the likeliest target is written last.
    words = words.assign(row=within, start=places).query("start >= 0")
    sentences = sentences.assign(row=range(len(texts)), start=0, length=[*map(len, texts)])
    return (
        [rows[row] | {"text": text} for row, text in zip(spans[:, 0], texts, strict=True)],
        sentences[sentences.length > 0],
        words.sort_values(["row", "start", "target"]),
    )


def _rewrite(nlp: Language, texts: list[str]) -> tuple[list[str], dict[tuple[int, int], int]]:
    """Return the new texts, and each kept word's new start by its text's number and old start."""
    analyzer = SentimentRules.of(nlp).analyzer
    moves: dict[tuple[int, int], int] = {}
    new: list[str] = [""] * len(texts)
    for (tree, tokens, places), numbers in trees(analyzer, parse(nlp, texts)):
        read, starts = as_read(tree, analyzer), []
        for first, chunks in zip(tree.edges, read.sentences, strict=False):
            for chunk in chunks:
                new[numbers[first]] += " " * bool(new[numbers[first]])
                starts.append(len(new[numbers[first]]))
                new[numbers[first]] += chunk
        kept = read.chunks >= 0
        old = zip(numbers[kept].tolist(), tokens[IDX][places][kept].tolist(), strict=True)
        moved = np.array(starts, int)[read.chunks[kept]] + read.offsets[kept]
        moves.update(zip(old, moved.tolist(), strict=True))
    return new, moves
