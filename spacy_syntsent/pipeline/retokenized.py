"""Docs whose tokens have been merged or split.

The tree inside a merged token is gone, and no guess at it would give the same score. So the rules
read a fresh parse of the text. Results are stored by character, and fit either tokenization.
"""

from collections.abc import Callable, Sequence

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..parser.marks import is_retokenized
from ..sentiment.tree import Tree

# What the components assign that the rules need, or that those components need in turn.
_PARSE = {f"token.{name}" for name in ("tag", "pos", "morph", "lemma", "dep", "is_sent_start")}
_PARSE |= {"doc.tensor", "doc._.trf_data"}
_ALSO_NEEDED = "attribute_ruler", "polarity_tagger"


def find_retokenized(docs: Sequence[Doc], tree: Tree) -> list[int]:
    """List the Docs that were retokenized after our parser, or that have a phrase as a token."""
    texts = (word.text for word in tree.word_types)
    is_phrase = [not text.isalpha() and len(text.split(None, 1)) > 1 for text in texts]
    phrases = np.flatnonzero(np.array(is_phrase, bool)[tree.types])
    merged = set((np.searchsorted(tree.texts, phrases, "right") - 1).tolist())
    return [number for number, doc in enumerate(docs) if number in merged or is_retokenized(doc)]


def has_parser(nlp: Language) -> bool:
    return any("token.dep" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names)


def parse_afresh(nlp: Language, docs: Sequence[Doc]) -> list[Doc]:
    """With the parsing components alone: others may merge again, or do things once a text."""
    steps: list[Callable[[Doc], Doc]] = []
    for name, component in nlp.pipeline:
        meta = nlp.get_pipe_meta(name)
        parses = _PARSE.intersection(meta.assigns) or meta.factory in _ALSO_NEEDED
        if parses and not meta.retokenizes:
            steps.append(component)
    vocab, docs = docs[0].vocab, [nlp.make_doc(doc.text) for doc in docs]
    for step in steps:
        docs = list(step.pipe(docs) if hasattr(step, "pipe") else map(step, docs))
    # The Docs of a batch share a vocabulary.
    return [doc if doc.vocab is vocab else Doc(vocab).from_bytes(doc.to_bytes()) for doc in docs]
