"""Read CoNLL-U treebanks."""

from collections.abc import Iterator
from pathlib import Path

import conllu
from spacy.tokens import Doc
from spacy.vocab import Vocab


def read_sentences(path: Path) -> Iterator[conllu.TokenList]:
    with path.open(encoding="utf-8") as lines:
        yield from conllu.parse_incr(lines)


def words_of(sentence: conllu.TokenList) -> list[conllu.Token]:
    """The syntactic words: no multiword tokens, and no empty nodes."""
    return [token for token in sentence if isinstance(token["id"], int)]


def to_doc(vocab: Vocab, sentence: conllu.TokenList, *, merge: bool) -> Doc:
    """With `merge`, a multiword token stays whole ("del"), and is annotated as its top word."""
    words = {word["id"]: word for word in words_of(sentence)}

    def depth(word: conllu.Token) -> int:
        steps = 0
        while word["head"]:
            word, steps = words[word["head"]], steps + 1
        return steps

    ranges = [t for t in sentence if merge and isinstance(t["id"], tuple) and t["id"][1] == "-"]
    merged = {token["id"][0]: token for token in ranges}
    texts: list[str] = []
    tops, places, first = [], {}, 1
    while first in words:
        last = merged[first]["id"][2] if first in merged else first
        places.update(dict.fromkeys(range(first, last + 1), len(texts)))
        texts.append(merged.get(first, words[first])["form"])
        tops.append(min((words[i] for i in range(first, last + 1)), key=depth))
        first = last + 1
    return Doc(
        vocab,
        words=texts,
        heads=[places.get(word["head"], i) for i, word in enumerate(tops)],
        deps=[word["deprel"] if word["head"] else "ROOT" for word in tops],
        pos=[word["upos"].strip("_") for word in tops],
        morphs=["|".join(f"{k}={v}" for k, v in (word["feats"] or {}).items()) for word in tops],
        lemmas=["" if word["lemma"] == "_" else word["lemma"] for word in tops],
    )
