"""Cut labelled text into pieces, and write it as one file of Examples."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import pandas as pd
import typer

from spacy_syntsent.parser.networks.polarity_network import PieceCutter, find_pieces
from spacy_syntsent.parser.windows import MAX_WORDS

from ..corpora import grade_of, read_corpus
from ..evaluate_targets import spans_of
from ..options import Data
from .examples import UNKNOWN, Examples, read_config
from .network import SPECIAL_PIECES, piece_model, read_tokenizer
from .stand_ins import Rows, with_stand_ins

MOST_WORDS = 64  # in a sentence that is taught
# The columns of the tables of labels. `start` and `length` count characters of the row's text.
SENTENCES = ["row", "start", "length", "negative", "positive", "strength"]
WORDS = ["row", "start", "length", "negative", "positive", "target"]
_CHANCES = {"negative": (100, 0), "neutral": (0, 0), "positive": (0, 100)}
_NO_CHANCES = (UNKNOWN, UNKNOWN)


def cut_into_pieces(
    cut: PieceCutter, rows: Rows, sentences: pd.DataFrame, words: pd.DataFrame
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The pieces, the length of each sentence, and the place of each word's first piece, or -1.

    Both tables are in the order of the text. Only the start of a very long sentence is kept.
    """
    spans = sentences[SENTENCES[:3]].to_numpy(np.int64)
    texts = [rows[row]["text"][start : start + length] for row, start, length in spans.tolist()]
    ids, chunks, offsets, edges = cut([text.split() for text in texts])
    row, start = words[WORDS[:2]].to_numpy(np.int64).T
    within = np.searchsorted(spans[:, 0] << 32 | spans[:, 1], row << 32 | start, "right") - 1
    # In all the sentences as one text, each after a space:
    spaces = np.strings.isspace(np.array([" ".join(["", *texts])]).view("U1"))
    chunk_starts = np.flatnonzero(spaces[:-1] & ~spaces[1:]) + 1
    text_starts = np.cumsum([1, *(len(text) + 1 for text in texts)])
    characters = text_starts[within] + start - spans[within, 1]
    chunk = np.searchsorted(chunk_starts, characters, "right") - 1
    places = find_pieces(chunks, offsets, chunk, characters - chunk_starts[chunk])
    kept = np.arange(len(ids)) - np.repeat(edges[:-1], np.diff(edges)) < MAX_WORDS
    found = (places >= 0) & kept[places] & (characters < text_starts[within + 1] - 1)
    places = np.where(found, np.cumsum(kept)[places] - 1, -1)
    return ids[kept], np.diff(edges).clip(max=MAX_WORDS), places


def gold_labels(rows: Rows, source: dict[str, Any]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A corpus's own labels, as the two tables. configs/polarity.toml explains `source`."""
    use, sentences, words = source["use"].split(), [], []
    short = [i for i, row in enumerate(rows) if len(row["text"].split()) <= MOST_WORDS]
    for number in sorted(Random(0).sample(short, min(source.get("rows", len(rows)), len(short)))):
        row = rows[number]
        grade = grade_of(row)
        chances = _NO_CHANCES
        if grade is not None and ("sentences" in use or ("signs" in use and grade != 2)):
            chances = 100 * (grade < 2), 100 * (grade > 2)
        graded = "stars" in row or "score" in row or (grade == 2 and source.get("edge"))
        strength = 50 * (grade - 2) if grade is not None and graded else UNKNOWN
        sentences.append((number, 0, len(row["text"]), *chances, strength))
        for aspect in row.get("aspects", []) if "words" in use else []:
            chances = _CHANCES.get(aspect["polarity"], _NO_CHANCES)
            for start, stop in spans_of(aspect):
                firsts = [start, *(i + 1 for i in range(start, stop - 1) if row["text"][i] == " ")]
                target = 100 if "targets" in use else UNKNOWN
                words += [(number, first, stop - first, *chances, target) for first in firsts]
    return pd.DataFrame(sentences, columns=SENTENCES), pd.DataFrame(words, columns=WORDS)


def _labelled(
    sources: dict[str, Any], labels: Path | None, data: Path
) -> Iterator[tuple[str, Rows, pd.DataFrame, pd.DataFrame, bool]]:
    """Each corpus with its labels, and whether they say which words are targets."""
    for name, source in sources.items():
        rows = read_corpus(data, name)
        yield name, rows, *gold_labels(rows, source), "targets" in source["use"]
    paths = sorted(labels.glob("*-sentences.parquet")) if labels else []
    if labels and not paths:
        raise SystemExit(f"{labels} has no labels: run the step label-polarity")
    for path in paths:
        words = pd.read_parquet(path.with_name(path.name.replace("-sentences", "-words")))
        for corpus, sentences in pd.read_parquet(path).groupby("corpus", observed=True):
            name = str(corpus)
            yield name, read_corpus(data, name), sentences, words[words.corpus == name], True


def pack(
    sources: dict[str, Any], labels: Path | None, data: Path, cut: PieceCutter, as_read: int = 0
) -> Examples:
    names: list[str] = []
    parts: list[Sequence[np.ndarray]] = []
    for name, rows, sentences, words, has_targets in _labelled(sources, labels, data):
        if as_read:
            rows, sentences, words = with_stand_ins(name[:2], rows, sentences, words, as_read)
        pieces, lengths, places = cut_into_pieces(cut, rows, sentences, words)
        by_piece = np.full((len(pieces), 3), UNKNOWN, np.int8)
        by_piece[:, 2] = 0 if has_targets else UNKNOWN
        by_piece[places[places >= 0]] = words[WORDS[3:]].to_numpy(np.int8)[places >= 0]
        stars = np.array([row.get("stars", 0) for row in rows], np.int8)[sentences.row]
        corpus = np.full(len(lengths), len(names), np.int16)
        parts.append(
            (corpus, stars, lengths, sentences[SENTENCES[3:]].to_numpy(np.int8), pieces, by_piece)
        )
        names.append(name)
    return Examples(np.array(names), *map(np.concatenate, zip(*parts, strict=True)))


def main(
    config: Path,
    gold: str,
    tokenizer: str,
    output: Path,
    data: Data,
    labels: Path | None = typer.Option(None, help="A folder of the teacher's labels, to add."),
    vocabulary: Path | None = typer.Option(None, help="Keep only the pieces in use, in this file."),
    as_read: int = typer.Option(0, help="Take so many sentences of a corpus, with stand-ins."),
) -> None:
    """GOLD is a table of corpora in the config. TOKENIZER is a tokenizer.json, or its model."""
    source = read_tokenizer(tokenizer)
    examples = pack(
        read_config(config)["gold"][gold], labels, data, PieceCutter(piece_model(source)), as_read
    )
    if vocabulary:
        used = np.union1d(np.arange(SPECIAL_PIECES), examples.pieces)
        examples.pieces[:] = np.searchsorted(used, examples.pieces)
        source["model"]["vocab"] = [source["model"]["vocab"][piece] for piece in used]
        vocabulary.parent.mkdir(parents=True, exist_ok=True)
        vocabulary.write_text(json.dumps({**source, "added_tokens": []}), encoding="utf-8")
    examples.save(output)
    print(f"{output}: {len(examples.lengths):,} sentences, {len(examples.pieces):,} pieces")


if __name__ == "__main__":
    typer.run(main)
