"""Training and development examples from `.spacy` files of parsed sentences."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from random import Random, random, shuffle

import numpy as np
from spacy.attrs import DEP, HEAD, MORPH, ORTH, POS, SENT_START
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.util import minibatch
from spacy.vocab import Vocab

from ..repair import INSIDE, START
from ..windows import MAX_WORDS, sure_starts, word_kind
from .augment import GoldWord, retype

# How many sentences in a row make a passage, so that the tagger learns to find boundaries.
_PASSAGE_LENGTHS = [1] * 12 + [2] * 4 + [3, 5]


class TypedCorpus:
    """Each call is one epoch, shuffled and retyped anew. List a path twice to double its weight.

    The files hold one sentence a Doc, in the order of their texts.
    """

    def __init__(self, paths: list[Path], augment: float) -> None:
        self.paths = paths
        self.augment = augment
        self._sentences: list[np.ndarray] = []

    def __call__(self, nlp: Language) -> Iterator[Example]:
        vocab, chance = nlp.vocab, Random(random())
        if not self._sentences:
            files = {path: _read_tables(path, vocab) for path in set(self.paths)}
            self._sentences = [table for path in self.paths for table in files[path]]
        passages, start = [], 0
        while start < len(self._sentences):
            length = chance.choice(_PASSAGE_LENGTHS) if self.augment else 1
            passages.append(self._sentences[start : start + length])
            start += len(passages[-1])
        chance.shuffle(passages)
        discourse = vocab.strings.add("discourse")
        for tables in passages:
            passage = [
                [GoldWord(vocab.strings[orth], *rest) for orth, *rest in table.tolist()]
                for table in tables
            ]
            for words in _join(retype(passage, chance, self.augment, discourse)):
                yield _example(vocab, words)


def _read_tables(path: Path, vocab: Vocab) -> list[np.ndarray]:
    docs = DocBin().from_disk(path).get_docs(vocab)
    return [doc.to_array([ORTH, HEAD, DEP, POS, MORPH]) for doc in docs]


def _join(sentences: list[list[GoldWord]]) -> Iterator[list[GoldWord]]:
    """Run sentences together where the tagger would read them in one window."""
    joined = sentences[0]
    for words in sentences[1:]:
        seam = np.array([word_kind(word.text) for word in [*joined[-2:], words[0]]])
        if sure_starts(seam)[-1] or len(joined) + len(words) > MAX_WORDS:
            yield joined
            joined = words
        else:
            joined = joined + words
    yield joined


def _example(vocab: Vocab, words: list[GoldWord]) -> Example:
    texts = [word.text for word in words]
    table = np.array([(word.offset % 2**64, *word[2:]) for word in words], dtype=np.uint64)
    reference = Doc(vocab, words=texts).from_array([HEAD, DEP, POS, MORPH], table)
    # One window, whatever punctuation it holds. The tagger is not told where its roots are.
    return Example(one_sentence(vocab, texts), reference)


def one_sentence(vocab: Vocab, words: list[str]) -> Doc:
    """A Doc that the pipeline will not split into sentences."""
    starts = np.array([START] + [INSIDE] * (len(words) - 1)).astype(np.uint64)
    return Doc(vocab, words=words).from_array([SENT_START], starts)


def gold_sentences(nlp: Language, *, path: Path, limit: int | None) -> Iterator[Example]:
    """Examples whose words and sentence boundaries are given."""
    for doc in islice(DocBin().from_disk(path).get_docs(nlp.vocab), limit):
        yield Example(one_sentence(nlp.vocab, [token.text for token in doc]), doc)


def batch_by_length(examples: Iterable[Example], *, words: int, pool: int) -> Iterator[list]:
    """Batches of like lengths, of about `words` with their padding, in random order."""
    for group in minibatch(examples, pool):
        batches: list[list[Example]] = [[]]
        for example in sorted(group, key=len):
            if batches[-1] and (len(batches[-1]) + 1) * len(example) > words:
                batches.append([])
            batches[-1].append(example)
        shuffle(batches)
        yield from batches
