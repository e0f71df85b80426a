"""The text that the polarity tagger reads.

A network learns the prejudices of its teaching text. So it never sees a name, or a word for a
group of people, but a plain stand-in. Nor does it see boilerplate, quote marks or bullets.
"""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from ..spelling import TICKER
from .analyzer import Analyzer
from .matching.boilerplate import MASK
from .rules.names import is_a_name
from .rules.people import OF_PEOPLE, descriptions
from .sentence import Sentence
from .tables.words import Word, is_address
from .tree import Tree

_NAMES = "Alex", "Sam", "Chris"  # in the order of their coming
_HANDLE, _LINK, _MASKED = "@user", "http", "*"
_NOT_NAMES = frozenset({"ADP", "AUX", "CCONJ", "DET", "NUM", "PART", "PRON", "PUNCT", "SCONJ"})
_PARTIES = "nsubj", "obj", "iobj", "obl", "flat", "appos", "vocative"
# Corpora that set these apart have few neutral sentences, so a network takes the space for a sign.
_NO_SPACE_BEFORE = re.compile(r"[.,!?…]+|[;:%)\]]|n['’]t|['’](?:[stdm]|ll|ve|re)", re.I)
_NO_SPACE_AFTER = frozenset("([¿¡")
_QUOTES, _BULLETS = frozenset('"“”«»'), frozenset("-–—•●▪◦·>*")  # it takes these for neutral


class Text(NamedTuple):
    """Sentences as chunks, which lie between white space, and where each word is among them."""

    sentences: list[list[str]]
    chunks: np.ndarray  # counted through all the sentences, and -1 for a word that is left out
    offsets: np.ndarray  # in the chunk


def as_read(tree: Tree, analyzer: Analyzer) -> Text:
    """Return the sentences of a tree as the tagger is to read them."""
    texts = ["" if word.text in _QUOTES else word.text for word in tree.words]
    for first in tree.edges[:-1]:
        texts[first] = "" if texts[first] in _BULLETS else texts[first]
    stand_ins = analyzer.grammar.stand_ins
    parts: dict[int, int] = {}  # the first word of the name that each later word is in
    is_candidate = [_may_be_replaced(word) or word.form in stand_ins for word in tree.word_types]
    candidates = np.flatnonzero(np.array(is_candidate, bool)[tree.types]).tolist()
    for words, group in groupby(candidates, tree.sentence):
        sentence, nodes = analyzer.sentence(tree, words.start, words.stop), list(group)
        has_people = any(not OF_PEOPLE.isdisjoint(tree.words[node].classes) for node in nodes)
        replaced = dict(_for_people(sentence, analyzer)) if has_people else {}
        names: dict[str, str] = {}
        for node in nodes:
            word = tree.words[node]
            if node in replaced or word.form in stand_ins:
                replaced.setdefault(node, stand_ins.get(word.form, ""))
            elif TICKER.fullmatch(word.text):
                replaced[node] = ""
            elif is_address(word.text):
                replaced[node] = _HANDLE if word.text[0] == "@" else _LINK
            elif not _is_a_name(sentence, node, analyzer):
                continue
            elif replaced.get(node - 1) in _NAMES or (node - 1 in parts and node > words.start):
                replaced[node], parts[node] = "", parts.get(node - 1, node - 1)
            else:
                replaced[node] = names.setdefault(word.form, _NAMES[len(names) % len(_NAMES)])
        for node, stand_in in replaced.items():
            texts[node] = stand_in
    for node in np.flatnonzero(analyzer.boilerplate(tree)).tolist():
        texts[node] = _MASKED * (texts[node] == MASK)
    text = _as_chunks(tree, texts)
    for node, first in parts.items():  # a surname has the label of its first name
        text.chunks[node], text.offsets[node] = text.chunks[first], text.offsets[first]
    return text


def _may_be_replaced(word: Word) -> bool:
    may_name = word.pos == "PROPN" or (word.text.istitle() and word.pos not in _NOT_NAMES)
    is_code = is_address(word.text) or word.text[0] in "(<"
    return may_name or is_code or not OF_PEOPLE.isdisjoint(word.classes)


def _is_a_name(sentence: Sentence, node: int, analyzer: Analyzer) -> bool:
    """The names of firms and places count too, since nothing here tells them from people's."""
    word = sentence.tree.words[node]
    if not word.text.replace("-", "").replace("'", "").isalpha() or word.text.isupper():
        return False
    is_listed = "first_name" in word.classes
    if word.trigger and not is_listed:
        return False  # "Nadie" is often tagged as a name
    if word.entry or word.as_adjective or word.tied or is_listed:
        return word.text.istitle() and is_a_name(sentence, node)
    if word.is_in(sentence.nouns.rows):
        return False
    is_strange = not word.is_in(analyzer.lexicon.vocabulary)
    if not word.text[0].isupper():  # a slip or slang is tagged as a name too
        return is_strange and sentence.tree.relations[node] in _PARTIES
    is_mistagged = is_strange and word.pos in ("NOUN", "ADV") and node > sentence.start
    return word.pos == "PROPN" or is_mistagged


def _for_people(sentence: Sentence, analyzer: Analyzer) -> Iterator[tuple[int, str]]:
    """Yield the words that say who someone is, each with what is read in its place."""
    for words, key in descriptions(sentence):
        is_first_name = len(words) == 1 and sentence.is_a(words[0], "first_name")
        if not (key and is_first_name and _is_a_name(sentence, words[0], analyzer)):
            yield from ((node, "") for node in words)
            yield sentence.tree.top(words), sentence.grammar.stand_ins.get(key, "")


def _as_chunks(tree: Tree, texts: list[str]) -> Text:
    lengths = np.fromiter(map(len, texts), np.intp, len(texts))
    kept = np.flatnonzero(lengths)
    distinct = [word.text for word in tree.word_types]
    breaks = np.array([False, *tree.spaced], bool)
    breaks[1:] &= np.array([text not in _NO_SPACE_AFTER for text in distinct], bool)[tree.types]
    opens = np.diff(np.cumsum(breaks)[kept], prepend=0) > 0
    opens &= np.array([not _NO_SPACE_BEFORE.fullmatch(t) for t in distinct], bool)[tree.types][kept]
    opens |= np.diff(np.array(tree.sentences, int)[kept], prepend=-1) > 0
    numbers, starts = np.cumsum(opens) - 1, np.cumsum(lengths[kept]) - lengths[kept]
    whole = "".join(texts)
    pieces = [whole[a:b] for a, b in pairwise([*starts[opens].tolist(), len(whole)])]
    edges = np.searchsorted(kept[opens], tree.edges).tolist()
    chunks, offsets = np.full(len(texts), -1), np.zeros(len(texts), np.intp)
    chunks[kept], offsets[kept] = numbers, starts - starts[opens][numbers]
    return Text([pieces[a:b] for a, b in pairwise(edges)], chunks, offsets)
