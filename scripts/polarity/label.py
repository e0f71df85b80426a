"""Have the teacher label every sentence of some corpora, and their nouns and targets."""

from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd
import typer
from spacy.language import Language

import spacy_syntsent
from spacy_syntsent.parser.networks.polarity_network import PieceCutter

from ..corpora import read_corpus
from ..options import Data
from .examples import device_of, predict, read_config
from .network import Tagger, piece_model, read_tokenizer
from .pack import MOST_WORDS, SENTENCES, WORDS, Rows, cut_into_pieces


def split(nlp: Language, rows: Rows, left_out: set[str]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Where the sentences lie, each cut at MOST_WORDS, and where their words do."""
    sentences, words = [], []
    texts = ((row["text"], n) for n, row in enumerate(rows) if _plain(row["text"]) not in left_out)
    for doc, row in nlp.pipe(texts, as_tuples=True):
        for sentence in doc.sents:
            if tokens := [token for token in sentence if not token.is_space][:MOST_WORDS]:
                start, stop = tokens[0].idx, tokens[-1].idx + len(tokens[-1])
                sentences.append((row, start, stop - start))
                words += [(row, t.idx, len(t), t.pos_ in ("NOUN", "PROPN")) for t in tokens]
    return (
        pd.DataFrame(sentences, columns=SENTENCES[:3], dtype=np.int32),
        pd.DataFrame(words, columns=[*WORDS[:3], "is_noun"], dtype=np.int32),
    )


def _plain(text: str) -> str:
    return " ".join(text.lower().split())


def _percent(rows: np.ndarray) -> np.ndarray:
    return (100 * rows[:, [0, 2, 3]]).round().clip(-127, 127).astype(np.int8)


def main(
    config: Path, teacher: Path, tokenizer: str, output: Path, data: Data, gpu: int = -1
) -> None:
    """Write two tables a language. A row that also occurs in a scored set is left out."""
    settings, device = read_config(config)["label"], device_of(gpu)
    tagger, cut = Tagger.load(teacher), PieceCutter(piece_model(read_tokenizer(tokenizer)))
    folder = data / "corpora"
    paths = {p for pattern in settings["scored"] for p in folder.glob(f"{pattern}.jsonl.gz")}
    names = [path.relative_to(folder).as_posix().removesuffix(".jsonl.gz") for path in paths]
    left_out = {_plain(row["text"]) for name in names for row in read_corpus(data, name)}
    tables = defaultdict(list)
    for name in settings["corpora"]:
        nlp = spacy_syntsent.load(name[:2], exclude=["polarity_tagger", "sentiment_rules"])
        rows = read_corpus(data, name)
        sentences, words = split(nlp, rows, left_out)
        pieces, lengths, places = cut_into_pieces(cut, rows, sentences, words)
        of_sentences, of_pieces = predict(tagger, pieces, lengths, device)
        sentences[SENTENCES[3:]] = _percent(of_sentences)
        words[WORDS[3:]] = _percent(of_pieces[places])
        words = words[(places >= 0) & ((words.is_noun > 0) | (words.target >= 50))][WORDS]
        for kind, table in (("sentences", sentences), ("words", words)):
            tables[f"{name[:2]}-{kind}.parquet"].append(table.assign(corpus=name))
        print(f"{name}: {len(sentences):,} sentences, {len(words):,} words")
    output.mkdir(parents=True, exist_ok=True)
    for file, parts in tables.items():
        pd.concat(parts).astype({"corpus": "category"}).to_parquet(output / file, index=False)


if __name__ == "__main__":
    typer.run(main)
