"""Make a trained parser into a whole pipeline, with lemmas and sentiment.

A small tagger is converted to ONNX, so that the result runs without torch.
"""

import shutil
from collections.abc import Iterable
from pathlib import Path
from random import Random
from typing import Any

import spacy
import srsly
import typer
from spacy.language import Language
from spacy.tokens import Doc, DocBin

import spacy_syntsent
from spacy_syntsent import bundled
from spacy_syntsent.parser.batch_windows import BatchWindows
from spacy_syntsent.parser.networks.types import Batch
from spacy_syntsent.parser.windows import runs
from spacy_syntsent.pipeline.sentiment_rules import RULES, TAGGER

from .lemmas import teach_lemmas
from .onnx_export import export_tagger
from .recipe import Recipe, load_recipe

SAMPLE_SENTENCES = 2000


def build(recipe: Recipe, trained: Language, gold: list[Doc], taught: Iterable[Doc]) -> Language:
    config = {"nlp": {"tokenizer": {"@tokenizers": "spacy_syntsent.Tokenizer.v1"}}}
    nlp = spacy.blank(recipe.lang, config=config)
    nlp.batch_size = nlp.config["nlp"]["batch_size"] = 1000
    source: Any = trained.get_pipe("head_tagger")
    if source.model.layers[0].name == "small_encoder":
        sample = Random(0).sample(gold, min(len(gold), SAMPLE_SENTENCES))
        batch = BatchWindows(sample)
        batches = (
            Batch(batch.words[words], trained.vocab.strings) for _, words in runs(batch.windows)
        )
        model = {"@architectures": "spacy_syntsent.OnnxTagger.v1"}
        tagger: Any = nlp.add_pipe("head_tagger", config={"model": model})
        tagger.from_bytes(source.to_bytes(exclude=["vocab", "model"]), exclude=["vocab", "model"])
        tagger.model = export_tagger(source.model, batches)
    else:
        nlp.add_pipe("head_tagger", source=trained)
    nlp.add_pipe("head_decoder")
    teach_lemmas(nlp.add_pipe("suffix_lemmatizer"), recipe, gold, taught)
    if recipe.lang in bundled.languages() and "default" in recipe.lexicons:
        nlp.add_pipe(TAGGER)
    nlp.add_pipe(RULES, config={"lexicons": recipe.lexicons, "grammar": recipe.grammar})
    package = srsly.read_json(Path(spacy_syntsent.__file__).with_name("meta.json"))
    nlp.meta.update({key: package[key] for key in ("version", "spacy_version")})
    nlp.meta.update(license="CC BY-SA 4.0", sources=recipe.sources)
    return nlp


def main(
    recipe: Path,
    trained: Path,
    corpus: Path,
    output: Path,
    name: str = "syntsent_sm",
    bundle: bool = typer.Option(False, help="Leave out what the package itself supplies."),
) -> None:
    source = spacy.load(trained)

    def read(file: str) -> list[Doc]:
        path = corpus / file
        return list(DocBin().from_disk(path).get_docs(source.vocab)) if path.exists() else []

    loaded = load_recipe(recipe)
    nlp = build(
        loaded, source, read("train.spacy"), read("taught.spacy") if loaded.listed_lemmas else []
    )
    nlp.meta["name"] = name
    shutil.rmtree(output, ignore_errors=True)
    output.parent.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(output, exclude=[TAGGER, RULES, "tokenizer", "vocab"] if bundle else [])
    print(f"{output}: {sum(f.stat().st_size for f in output.rglob('*')) / 1e6:.1f} MB")


if __name__ == "__main__":
    typer.run(main)
