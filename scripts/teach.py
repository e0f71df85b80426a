"""Have a parser make training data for a smaller one.

It parses the recipe's corpora into `taught.spacy`, and fills in the tags that the gold trees lack
in `tagged.spacy`. Each corpus is kept as it is finished, so an interrupted run carries on.
"""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import spacy
import typer
from spacy.cli._util import setup_gpu
from spacy.language import Language
from spacy.tokens import Doc, DocBin

from spacy_syntsent.parser.networks.precision import fast_matmul
from spacy_syntsent.parser.training.corpus import one_sentence
from spacy_syntsent.pipeline.tokenizer import create_tokenizer

from .corpora import sample_corpus
from .options import Data
from .recipe import load_recipe

# Longer sentences are mostly run-ons that the teacher failed to split.
MAX_WORDS = 90


def parse_sentences(teacher: Language, texts: list[str]) -> Iterator[Doc]:
    for doc in teacher.pipe(texts, batch_size=2000):
        for sentence in doc.sents:
            words = [token for token in sentence if not token.is_space]
            places = {token.i: place for place, token in enumerate(words)}
            if 0 < len(words) <= MAX_WORDS and all(token.head.i in places for token in words):
                yield Doc(
                    doc.vocab,
                    words=[token.text for token in words],
                    heads=[places[token.head.i] for token in words],
                    deps=[token.dep_ for token in words],
                    pos=[token.pos_ for token in words],
                    morphs=[str(token.morph) for token in words],
                )


def fill_tags(teacher: Language, docs: list[Doc]) -> None:
    untagged = [doc for doc in docs if not doc.has_annotation("POS", require_complete=True)]
    copies = (one_sentence(doc.vocab, [token.text for token in doc]) for doc in untagged)
    for doc, tagged in zip(untagged, teacher.pipe(copies, batch_size=8000), strict=True):
        for token, guess in zip(doc, tagged, strict=True):
            if not token.pos:
                token.pos, token.morph = guess.pos, guess.morph


def main(
    recipe: Path,
    teacher: Path,
    corpus: Path,
    data: Data,
    gpu: int = -1,
    output: Annotated[Path | None, typer.Option(help="In place of the corpus's folder.")] = None,
    share: Annotated[float, typer.Option(help="Of the words that the recipe lists.")] = 1.0,
) -> None:
    setup_gpu(gpu)
    nlp = spacy.load(
        teacher, exclude=["tokenizer", "suffix_lemmatizer", "polarity_tagger", "sentiment_rules"]
    )
    output = output or corpus
    nlp.tokenizer = create_tokenizer(nlp)
    version = hashlib.sha256(nlp.get_pipe("head_tagger").to_bytes(exclude=["vocab"])).hexdigest()[
        :12
    ]
    parts = output / f"taught-{version}"
    parts.mkdir(parents=True, exist_ok=True)
    taught = DocBin()
    with fast_matmul():
        for name, listed in load_recipe(recipe).teach.items():
            words = round(listed * share)
            part = parts / f"{name.replace('/', '-')}-{words}.spacy"
            if not part.exists():
                texts = [row["text"] for row in sample_corpus(data, name, words)]
                DocBin(docs=parse_sentences(nlp, texts)).to_disk(part.with_suffix(".tmp"))
                part.with_suffix(".tmp").replace(part)
            taught.merge(DocBin().from_disk(part))
            print(f"{name}: {len(taught)} sentences so far")
        gold = list(DocBin().from_disk(corpus / "train.spacy").get_docs(nlp.vocab))
        fill_tags(nlp, gold)
    taught.to_disk(output / "taught.spacy")
    DocBin(docs=gold).to_disk(output / "tagged.spacy")


if __name__ == "__main__":
    typer.run(main)
