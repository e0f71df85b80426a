"""Words and phrases that the lexicon lacks, and that go with the ratings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from spacy.tokens import Doc

from ..sentiment.analyzer import Analyzer
from ..sentiment.grammar import PEOPLE
from ..sentiment.lexicon import Entry
from ..sentiment.words import Word
from ..spelling import lower
from .parsed import trees

_CONTENT = frozenset({"ADJ", "ADV", "NOUN", "VERB", "INTJ"})
_IN_PHRASES = _CONTENT | {"ADP"}
LEAST_COUNT = 4
# How many standard errors from chance a candidate's ratings must be.
_WORD_EVIDENCE, _PHRASE_EVIDENCE = 1.8, 3.0
_START = 0.01


def find_candidates(analyzer: Analyzer, docs: Sequence[Doc], errors: np.ndarray) -> list[Entry]:
    """`errors` are what the present lexicon leaves unexplained in each rating.

    Names, numbers, words for groups of people and the words that trigger rules are never proposed.
    """
    lexicon = analyzer.lexicon
    people = lexicon.grammar.classes[PEOPLE]
    texts: dict[tuple[str, ...], set[int]] = defaultdict(set)
    inside: dict[tuple[str, ...], float] = {}
    spellings: dict[str, str] = {}
    for batch, numbers in trees(analyzer, docs):
        words, owners = batch.tree.words, numbers.tolist()
        for start, stop in _spans(words, batch.tree.sentences, people, lexicon.grammar.roles):
            key = tuple(word.lemma for word in words[start:stop])
            texts[key].add(owners[start])
            if key not in inside:
                inside[key] = sum(word.entry.value for word in words[start:stop] if word.entry)
            if words[start].form == words[start].lemma:
                spellings.setdefault(key[0], lower(words[start].text))
    scaled = (errors - errors.mean()) / (errors.std() or 1)

    def evidence(key: tuple[str, ...]) -> float:
        return scaled[list(texts[key])].sum() / np.sqrt(len(texts[key])) if texts.get(key) else 0.0

    entries = []
    for key in sorted(key for key, found in texts.items() if len(found) >= LEAST_COUNT):
        own = evidence(key)
        if len(key) == 1:
            chosen = abs(own) >= _WORD_EVIDENCE
        else:  # a phrase must say more than either of its words
            parts = max(evidence((word,)) * np.sign(own) for word in key)
            chosen = abs(own) >= max(_PHRASE_EVIDENCE, parts) and not lexicon.find_phrase(key)
        if chosen:
            value = float(np.clip(inside[key], -1, 1)) or float(np.sign(own)) * _START
            entries.append(
                Entry(" ".join(spellings.get(word, word) for word in key), "", round(value, 2))
            )
    return entries


def _spans(
    words: list[Word], sentences: list[int], people: frozenset[str], roles: dict
) -> Iterator[tuple[int, int]]:
    usable = [
        word.pos in _IN_PHRASES
        and word.lemma.isalpha()
        and not word.is_in(people)
        and roles.get(word.trigger, set()) <= {"decline", "remedy", "hope"}
        for word in words
    ]
    for i, word in enumerate(words):
        if usable[i]:
            if not word.entry and word.pos in _CONTENT:
                yield i, i + 1
            paired = i + 1 < len(words) and usable[i + 1] and sentences[i] == sentences[i + 1]
            if paired and (word.pos in _CONTENT or words[i + 1].pos in _CONTENT):
                yield i, i + 2
