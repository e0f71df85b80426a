"""Write the fixture of a stored format: what users save with the release that is installed.

    python -m tests.formats.write tests/formats/3.zip

Run it once, from the commit that releases the format, and never again for that number.
"""

import csv
import json
import shutil
import subprocess
import sys
from contextlib import chdir
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import spacy
import srsly
from spacy.tokens import Doc, DocBin
from spacy.training import Example

import spacy_syntsent
from scripts.export import build
from scripts.recipe import Recipe

NOUNS = ["rooms", "beds", "meals", "towels", "lifts", "drinks", "views", "tours"]
STARS = {"good": 5, "lovely": 5, "airy": 4, "blue": 3, "bad": 1, "musty": 1, "corked": 2}
LEXICON = "term\tpos\tvalue\ngood\tADJ\t0.5\nlovely\t\t0.8\nbad\t\t-0.6\ncorked\t\t-0.7\n"
LEXICON += "airy\t\t-0.2\ndrive _ mad\t\t-0.7\n'=)\t\t0.4\nhard cheese\t\t0\n"
TINY_TEXTS = [f"The beds are {how}." for how in (*STARS, "not good", "very bad", "not very good")]
DOC_TEXTS = [
    "The room wasn't very clean, but the staff were wonderful. I hate the lift.",
    "The alarm drove my husband crazy!  There was no soap.",
    "The room has a door.",
    "The kitchen must have forgotten that salt exists.",
]


def trees(vocab):
    for noun, adjective, adverbs in product(NOUNS, STARS, ["", "not", "very", "not very"]):
        adverbs = adverbs.split()
        words, top = ["The", noun, "are", *adverbs, adjective, "."], 3 + len(adverbs)
        yield Doc(
            vocab,
            words=words,
            heads=[1] + [top] * (top + 1),
            deps=["det", "nsubj", "cop", *["advmod"] * len(adverbs), "ROOT", "punct"],
            pos=["DET", "NOUN", "AUX", *["ADV"] * len(adverbs), "ADJ", "PUNCT"],
            lemmas=["the", noun[:-1], "be", *words[3:]],
        )


def tiny_pipeline():
    spacy.util.fix_random_seed(0)
    nlp = spacy.blank("en")
    encoder = {"width": 16, "depth": 1, "hidden": 16, "heads": 1}
    nlp.add_pipe("head_tagger", config={"model": {"pair_width": 8, "encoder": encoder}})
    gold = list(trees(nlp.vocab))
    examples = [Example(Doc(nlp.vocab, words=[t.text for t in doc]), doc) for doc in gold]
    optimizer = nlp.initialize(lambda: examples)
    optimizer.learn_rate = 0.02
    for _ in range(60):
        nlp.update(examples, sgd=optimizer)
    recipe = Recipe(lang="en", train=[], dev={"file": ""}, lexicons=["lexicon.tsv"])
    return build(recipe, nlp, gold, [])


def add_tiny_tagger(nlp):
    """Add a random network, with a fitted layer that calls every sentence negative."""
    from transformers import BertConfig, BertModel

    from scripts.polarity.export import export
    from scripts.polarity.network import Tagger, piece_model

    pieces = ["<s>", "<pad>", "</s>", "<unk>", "▁", *"abcdefghijklmnopqrstuvwxyz."]
    shape = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 2}
    encoder = BertModel(BertConfig(vocab_size=len(pieces), intermediate_size=8, **shape))
    scores = [(piece, -1.0) for piece in pieces]
    vocabulary = piece_model({"model": {"vocab": scores}, "normalizer": None})
    layer = np.column_stack([np.zeros((4, 8)), [4, 0, 0, -0.5]]).tolist()
    network = export(Tagger(encoder).eval(), vocabulary, None)
    stored = srsly.msgpack_dumps({"format": 1, "layer": layer, "network": network})
    nlp.add_pipe("polarity_tagger", before="sentiment_rules").from_bytes(stored)


def results(doc):
    return {
        "text": doc.text,
        "polarity": doc._.polarity,
        "label": doc._.polarity_label,
        "stars": doc._.stars,
        "tokens": [token._.polarity for token in doc],
        "heads": [token._.head_label for token in doc],
        "terms": [term.to_dict() for term in spacy_syntsent.explain(doc)],
        "opinions": [opinion.to_dict() for opinion in spacy_syntsent.opinions(doc)],
        "cats": doc.cats,
    }


def write():
    Path("lexicon.tsv").write_text(LEXICON, "utf-8")
    tiny_pipeline().to_disk("saved")
    with open("rated.csv", "w", newline="") as file:
        rows = [
            (f"The {noun} are {very}{adjective}.", STARS[adjective])
            for noun, adjective, very in product(NOUNS, STARS, ["", "very "])
        ]
        csv.writer(file).writerows([("text", "stars"), *rows])
    for name, method in (("fitted", "values"), ("classifier", "classifier")):
        command = f"fit rated.csv --label-column stars --lang en --model saved --method {method}"
        subprocess.check_call(
            [sys.executable, "-m", "spacy_syntsent", *command.split(), "-o", name]
        )
    Path("rated.csv").unlink()
    Path("fitted.bytes").write_bytes(spacy.load("fitted").to_bytes())
    checked = spacy.load("saved")
    checked.replace_pipe("sentiment_rules", "sentiment_rules")  # with the default lexicon
    add_tiny_tagger(checked)
    checked.to_disk("checked")
    expected = {
        name: [results(doc) for doc in spacy.load(name).pipe(TINY_TEXTS)]
        for name in ("saved", "fitted", "classifier", "checked")
    }
    docs = list(spacy_syntsent.load().pipe(DOC_TEXTS))
    DocBin(store_user_data=True, docs=docs).to_disk("docs.spacy")
    expected["docs"] = [results(doc) for doc in docs]
    Path("expected.json").write_text(json.dumps(expected), "utf-8")


if __name__ == "__main__":
    archive = Path(sys.argv[1]).absolute()
    with TemporaryDirectory() as folder:
        with chdir(folder):
            write()
        shutil.make_archive(archive.with_suffix(""), "zip", folder)
