"""Make a trained parser into a whole pipeline, with lemmas and the sentiment rules.

A small tagger is converted to ONNX, so that the result runs without torch.
"""

import shutil
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from random import Random
from typing import Any

import spacy
import srsly
import typer
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.util import load_language_data, registry

import spacy_syntsent
from spacy_syntsent import bundled
from spacy_syntsent.parser.batch_windows import BatchWindows
from spacy_syntsent.parser.multiword import Splitter
from spacy_syntsent.parser.networks.onnx_export import export_tagger
from spacy_syntsent.parser.networks.types import Batch
from spacy_syntsent.pipeline.sentiment_rules import RULES
from spacy_syntsent.spelling import lower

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
        batches = (Batch(batch.words[words], trained.vocab.strings) for _, words in batch.runs())
        model = {"@architectures": "spacy_syntsent.OnnxTagger.v1"}
        tagger: Any = nlp.add_pipe("head_tagger", config={"model": model})
        tagger.from_bytes(source.to_bytes(exclude=["vocab", "model"]), exclude=["vocab", "model"])
        tagger.model = export_tagger(source.model, batches)
    else:
        nlp.add_pipe("head_tagger", source=trained)
    nlp.add_pipe("head_decoder")
    lemmatizer: Any = nlp.add_pipe("suffix_lemmatizer")
    extra = listed_lemmas(recipe, [*gold, *taught])
    lemmatizer.initialize(lambda: (Example(doc, doc) for doc in gold), extra=extra)
    nlp.add_pipe(RULES, config={"lexicons": recipe.lexicons, "grammar": recipe.grammar})
    package = srsly.read_json(Path(spacy_syntsent.__file__).with_name("meta.json"))
    nlp.meta.update({key: package[key] for key in ("version", "spacy_version")})
    nlp.meta.update(license="CC BY-SA 4.0", sources=recipe.sources)
    return nlp


def listed_lemmas(recipe: Recipe, docs: list[Doc]) -> dict[str, dict[str, str]]:
    """The lemmas that spacy-lookups-data has for the words in these texts.

    Its list has no parts of speech, so a lemma is believed only if it is seen in the same class.
    """
    if not recipe.listed_lemmas:
        return {}
    lookup = load_language_data(registry.lookups.get(recipe.lang)["lemma_lookup"])
    splitter = Splitter(bundled.read_grammar(recipe.lang, recipe.grammar))
    seen = defaultdict(set)
    for token in (token for doc in docs for token in doc):
        seen[token.pos_].add(lower(token.text))
    lemmas: dict[str, dict[str, str]] = {pos: {} for pos in recipe.listed_lemmas}
    for pos, found in lemmas.items():
        for word in sorted(seen[pos]):
            host = splitter.split(word, pos)[0]
            lemma = lookup.get(host, host if host != word else None)
            if lemma in seen[pos]:
                found[word] = lemma
                found.setdefault(lemma, lemma)
    # A verb has too many forms for any corpus to show, and its commands are among the rarest.
    verbs = set(lemmas.get("VERB", {}).values())
    for word, lemma in lookup.items():
        if lemma in verbs and word not in seen["NOUN"]:
            lemmas["VERB"].setdefault(word, lemma)
    return lemmas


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
    nlp.to_disk(output, exclude=[RULES, "tokenizer", "vocab"] if bundle else [])
    print(f"{output}: {sum(f.stat().st_size for f in output.rglob('*')) / 1e6:.1f} MB")


if __name__ == "__main__":
    typer.run(main)
