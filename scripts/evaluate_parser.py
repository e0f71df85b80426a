"""Score a pipeline on a recipe's treebanks with the official CoNLL 2018 scorer.

LAS ignores the subtypes of relations. MLAS compares only the features that the tagger predicts.
"""

import io
from pathlib import Path
from typing import Any

import conllu
import spacy
import typer
from spacy.language import Language
from udtools import udeval

import spacy_syntsent
from spacy_syntsent import bundled
from spacy_syntsent.files.conllu import to_conllu
from spacy_syntsent.parser.multiword import Splitter
from spacy_syntsent.parser.training.corpus import one_sentence
from spacy_syntsent.pipeline.sentiment_rules import RULES, TAGGER

from .recipe import load_recipe
from .tables import print_table
from .treebank import words_of

METRICS = "Words", "Sentences", "UPOS", "Lemmas", "UAS", "LAS", "MLAS", "BLEX"
_SENTENCES_PER_TEXT = 10  # in a treebank that marks no paragraphs


def from_gold_words(
    nlp: Language, sentences: list[conllu.TokenList], lower: bool = False
) -> dict[str, float]:
    gold = [
        conllu.TokenList([word.copy() for word in words_of(sentence)]) for sentence in sentences
    ]
    for word in (word for sentence in gold for word in sentence if lower):
        word["form"], word["lemma"] = word["form"].lower(), word["lemma"].lower()
    docs = nlp.pipe(
        (one_sentence(nlp.vocab, [word["form"] for word in s]) for s in gold), batch_size=2000
    )
    return _score(nlp, gold, "".join(to_conllu(doc, "", Splitter({})) for doc in docs))


def from_raw_text(
    nlp: Language, sentences: list[conllu.TokenList], splitter: Splitter
) -> dict[str, float]:
    """Each paragraph is one text, with spaces between its sentences."""
    opens = [any(key.startswith(("newpar", "newdoc")) for key in s.metadata) for s in sentences]
    texts: list[list[str]] = []
    for number, sentence in enumerate(sentences):
        if not texts or (opens[number] if sum(opens) > 1 else number % _SENTENCES_PER_TEXT == 0):
            texts.append([])
        texts[-1].append(sentence.metadata["text"])
    docs = nlp.pipe(map(" ".join, texts), batch_size=1000)
    return _score(nlp, sentences, "".join(to_conllu(doc, "", splitter) for doc in docs))


def _score(nlp: Language, gold: list[conllu.TokenList], predicted: str) -> dict[str, float]:
    features = nlp.config["components"]["head_tagger"]["features"]
    lines = []
    for sentence in gold:
        tokens = [
            token.copy()
            for token in sentence
            if not (isinstance(token["id"], tuple) and token["id"][1] == ".")
        ]
        for token in tokens:
            token["feats"] = {
                k: v for k, v in (token["feats"] or {}).items() if k in features
            } or None
            token["deps"] = None
        lines.append(conllu.TokenList(tokens).serialize())
    loaded = (udeval.load_conllu(io.StringIO(text), "", {}) for text in ("".join(lines), predicted))
    result = udeval.evaluate(*loaded)
    return {name: 100 * result[name].f1 for name in METRICS}


def main(
    recipe: Path,
    assets: Path,
    model: Path | None = typer.Option(None, help="Without it, the pipeline in the package."),
    dev: bool = typer.Option(False, help="Score the development treebank, and not the test ones."),
    quick: bool = typer.Option(False, help="Score from gold words only."),
    floor: float = typer.Option(0, help="Fail if LAS is lower."),
) -> None:
    loaded = load_recipe(recipe)
    nlp = (
        spacy.load(model, exclude=[RULES, TAGGER])
        if model
        else spacy_syntsent.load(loaded.lang, exclude=[RULES, TAGGER])
    )
    splitter = Splitter(bundled.read_grammar(loaded.lang, loaded.grammar))
    rows: list[list[Any]] = []
    for treebank in [loaded.dev] if dev else loaded.test:
        sentences, name = (
            treebank.sentences(assets),
            "/".join(Path(treebank.file).with_suffix("").parts[-2:]),
        )
        rows.append([name, "gold words", *from_gold_words(nlp, sentences).values()])
        if not quick:
            rows.append([name, "lower case", *from_gold_words(nlp, sentences, lower=True).values()])
            rows.append([name, "raw text", *from_raw_text(nlp, sentences, splitter).values()])
    print_table(["Treebank", "Input", *METRICS], rows)
    if min(float(row[2 + METRICS.index("LAS")]) for row in rows) < floor:
        raise SystemExit(f"LAS is below {floor:g}")


if __name__ == "__main__":
    typer.run(main)
