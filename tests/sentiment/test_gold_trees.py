"""The rules on correct trees, whatever the parsers make of these sentences."""

from functools import cache
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc

from spacy_syntsent import explain

LINES = Path(__file__).with_name("trees.tsv").read_text("utf-8").splitlines()
CASES = [line.split("\t") for line in LINES if not line.startswith("#")]


@cache
def rules_alone(lang):
    nlp = spacy.blank(lang)
    nlp.add_pipe("sentiment_rules")
    return nlp


def as_doc(vocab, tree):
    rows = [(word + "/").split("/")[:5] for word in tree.split()]
    texts, pos, heads, deps, morphs = map(list, zip(*rows, strict=True))
    return Doc(
        vocab,
        words=[text.split("=")[0] for text in texts],
        lemmas=[text.split("=")[-1].lower() for text in texts],
        pos=pos,
        heads=[int(head) - 1 if int(head) else i for i, head in enumerate(heads)],
        deps=["ROOT" if dep == "root" else dep for dep in deps],
        morphs=morphs,
    )


@pytest.mark.parametrize(
    ("lang", "label", "rule", "tree"), CASES, ids=[f"{case[0]} {case[2]}" for case in CASES]
)
def test_label_and_rule(lang, label, rule, tree):
    nlp = rules_alone(lang)
    doc = nlp(as_doc(nlp.vocab, tree))
    assert doc._.polarity_label == label
    assert rule in {step.rule for term in explain(doc) for step in term.steps}
