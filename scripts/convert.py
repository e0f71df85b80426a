"""Convert a language's treebanks to `.spacy` files of one sentence a Doc."""

from pathlib import Path

import typer
from spacy.tokens import DocBin
from spacy.vocab import Vocab

from .recipe import Recipe, load_recipe
from .treebank import to_doc

# The tagger must read running text ("del") and also treebank words ("de el").
KEEP_SPLIT_EVERY = 4


def convert(recipe: Recipe, assets: Path, output: Path) -> None:
    vocab = Vocab()
    train, dev = DocBin(), DocBin()
    for part in recipe.train:
        for _ in range(part.repeat):
            for number, sentence in enumerate(part.sentences(assets)):
                merge = recipe.merge_multiword_tokens and number % KEEP_SPLIT_EVERY > 0
                doc = to_doc(vocab, sentence, merge=merge)
                for token in doc:
                    if part.tags is not None and token.pos_ not in part.tags:
                        token.pos = 0
                        token.set_morph(None)
                    if token.lower_ in part.determiners and token.head.i > token.i:
                        token.dep_ = "det"
                train.add(doc)
    for sentence in recipe.dev.sentences(assets):
        dev.add(to_doc(vocab, sentence, merge=False))
    output.mkdir(parents=True, exist_ok=True)
    train.to_disk(output / "train.spacy")
    dev.to_disk(output / "dev.spacy")
    print(f"{len(train)} training and {len(dev)} development sentences in {output}")


def main(recipe: Path, assets: Path, output: Path) -> None:
    convert(load_recipe(recipe), assets, output)


if __name__ == "__main__":
    typer.run(main)
