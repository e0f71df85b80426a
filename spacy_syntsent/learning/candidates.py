"""Words, phrases and words said of a noun that the lexicon lacks, and that go with the ratings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri
from spacy.tokens import Doc

from ..sentiment.analyzer import Analyzer
from ..sentiment.tables.grammar import PEOPLE
from ..sentiment.tables.lexicon import Entry
from ..sentiment.tree import Tree
from ..spelling import lower
from .parsed import trees

_CONTENT = frozenset({"ADJ", "ADV", "NOUN", "VERB", "INTJ"})
_IN_PHRASES = _CONTENT | {"ADP"}
# A trigger is left to its rule, unless that rule needs other words to fire.
_ALSO_WORDS = frozenset({"decline", "remedy", "removal", "hope", "up", "down", "size", "mend"})
LEAST_COUNT = 5
# About this many of all the candidates may pass by chance.
_BY_CHANCE = 0.3
# How many times the file's odds for its sign must hold in the texts that have it.
_LEAST_ODDS = 3.0
_TEXTS_A_LENGTH = 300
_START = 0.01
CLEAR = 0.25  # a word this strong gives a label by itself
_SURE = 0.9  # a word starts as clear if this share of its texts have its sign


class _Key(NamedTuple):
    words: tuple[str, ...]
    of: str = ""


def find_candidates(
    analyzer: Analyzer, docs: Sequence[Doc], errors: np.ndarray, classes: np.ndarray
) -> list[Entry]:
    """Propose new entries. `errors` are what the present lexicon leaves unexplained in a rating.

    Never proposed are names, numbers, stop words, words for groups of people, the words that
    trigger rules, and a noun of the table of nouns by itself, which is a topic.
    """
    texts: dict[_Key, dict[int, int]] = defaultdict(dict)  # each has -1 if it negates the words
    present: dict[_Key, float] = {}  # the value that its words have now
    proposed: set[_Key] = set()
    spellings: dict[str, str] = {}
    for batch, numbers in trees(analyzer, docs):
        words, owners = batch.tree.words, numbers.tolist()
        negated, lemmas = _negated(analyzer, batch.tree), [word.lemma for word in words]
        for start, stop, noun, is_new in _places(analyzer, batch.tree):
            key = _Key(tuple(lemmas[start:stop]), "" if noun is None else lemmas[noun])
            if key not in present:
                present[key] = sum(word.entry.value for word in words[start:stop] if word.entry)
            texts[key][owners[start]] = -1 if start in negated else 1
            if is_new:
                proposed.add(key)
            if key.words[0] not in spellings and words[start].form == key.words[0]:
                spellings[key.words[0]] = lower(words[start].text)
    scaled = _standardised(errors, docs)
    frequent = sorted(key for key in proposed if len(texts[key]) >= LEAST_COUNT)
    enough = -ndtri(_BY_CHANCE / 2 / max(len(frequent), 15))  # in standard errors

    def evidence(key: _Key) -> float:
        uses = texts.get(key, {})
        return scaled[list(uses)] @ list(uses.values()) / np.sqrt(len(uses)) if uses else 0.0

    entries, vocab = [], docs[0].vocab
    for key in frequent:
        strength = evidence(key)
        sign, least = int(np.sign(strength)), enough
        if key.of or len(key.words) > 1:  # a pair must say more than either of its words
            parts = (evidence(_Key((word,))) * sign for word in (*key.words, key.of))
            least = max(enough, *parts)
        term = " ".join(spellings.get(word, word) for word in key.words)
        plain = all(vocab[word].is_stop for word in term.split())
        if abs(strength) >= least and not plain and _leans(classes, texts[key], sign):
            start_value = round(float(np.clip(present[key], -1, 1)), 2)
            value = start_value if start_value * sign > 0 else sign * _START
            signs = (classes[list(texts[key])] - 1) * list(texts[key].values())
            is_sure = bool(np.mean(signs == sign) >= _SURE and abs(value) < CLEAR)
            value, of = sign * CLEAR if is_sure else value, spellings.get(key.of, key.of)
            entries.append(Entry(term, "", value, of=of, by_user=is_sure))
    return entries


def _standardised(errors: np.ndarray, docs: Sequence[Doc]) -> np.ndarray:
    """Standardise errors by length of text: complaints run long, so every word leans their way."""
    lengths = np.array([len(doc) for doc in docs])
    count = min(len(docs) // _TEXTS_A_LENGTH, 10) + 1
    bands = np.searchsorted(np.quantile(lengths, np.arange(1, count) / count), lengths)
    scaled = np.zeros(len(docs))
    for band in np.unique(bands):
        alike = errors[bands == band]
        scaled[bands == band] = (alike - alike.mean()) / (alike.std() or 1)
    return scaled


def _negated(analyzer: Analyzer, tree: Tree) -> set[int]:
    """Guess which words are negated. A value is later fitted through the rules themselves."""
    negators = {word for word, roles in analyzer.grammar.roles.items() if "negator" in roles}
    places = [i for i, word in enumerate(tree.words) if word.trigger in negators]
    return {i + ahead for i in places for ahead in (1, 2, 3) if tree.form(i, ahead)}


def _leans(classes: np.ndarray, texts: dict[int, int], sign: int) -> bool:
    """Tell whether a word takes a side. "Overall" has errors of one sign, but takes none."""
    everywhere = np.bincount(classes, minlength=3) + 1.0
    sides = 1 + (classes[list(texts)] - 1) * list(texts.values())
    among = np.bincount(sides, minlength=3) + 2 * everywhere / everywhere.sum()
    odds, usual = (n[1 + sign] / (n.sum() - n[1 + sign]) for n in (among, everywhere))
    return bool(odds >= _LEAST_ODDS * usual)


def _places(analyzer: Analyzer, tree: Tree) -> Iterator[tuple[int, int, int | None, bool]]:
    """Yield the start, stop and noun of each word and pair, and whether it could be new."""
    words, lexicon, nouns = tree.words, analyzer.lexicon, analyzer.noun_index
    people, roles = analyzer.grammar.classes[PEOPLE], analyzer.grammar.roles
    is_usable = [
        word.pos in _IN_PHRASES
        and word.lemma.isalpha()
        and not word.is_in(people)
        and _ALSO_WORDS.issuperset(roles.get(word.trigger, ()))
        for word in tree.word_types
    ]
    usable = np.array(is_usable)[tree.types].tolist()
    for i, word in enumerate(words):
        if not usable[i]:
            continue
        if word.pos in _CONTENT:
            is_topic = word.pos == "NOUN" and nouns.find(tree, i)
            yield i, i + 1, None, not (word.entry or word.tied or word.trigger or is_topic)
        noun = next(nouns.said_of(tree, i), None) if word.pos in ("ADJ", "VERB") else None
        if noun is not None and usable[noun] and words[noun].pos == "NOUN":
            yield i, i + 1, noun, not word.trigger
        if tree.form(i, 1) and usable[i + 1] and noun != i + 1 and tree.relations[i + 1] != "amod":
            pair = words[i : i + 2]
            if any(part.pos in ("VERB", "ADJ", "ADV") for part in pair):
                yield i, i + 2, None, not lexicon.find_phrase([part.lemma for part in pair])
