"""The text that the polarity tagger reads.

A network learns the prejudices of its teaching text. So it never sees a name, or a word for a
group of people, but a plain stand-in. Nor does it see boilerplate.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..spelling import TICKER
from .analyzer import Analyzer
from .matching.boilerplate import MASK
from .rules.people import is_a_circumstance, is_a_name
from .sentence import Sentence
from .tables.grammar import PEOPLE
from .tables.words import Word, is_address
from .tree import Tree

_NAMES = "Alex", "Sam", "Chris"  # in the order of their coming
_HANDLE, _LINK, _MASKED = "@user", "http", "*"
_OF_PEOPLE = frozenset({PEOPLE, "circumstance", "disability"})
_NOT_NAMES = frozenset({"ADP", "AUX", "CCONJ", "DET", "NUM", "PART", "PRON", "PUNCT", "SCONJ"})
_MODIFYING = "amod", "compound", "nmod"
_IN_A_MODIFIER = (*_MODIFYING, "advmod", "case", "obl", "punct", "fixed", "flat")
_PARTIES = "nsubj", "obj", "iobj", "obl", "flat", "appos", "vocative"
_LONGEST_MODIFIER = 5  # words


class Text(NamedTuple):
    """Sentences as chunks, which lie between white space, and where each word is among them."""

    sentences: list[list[str]]
    chunks: np.ndarray  # counted through all the sentences, and -1 for a word that is left out
    offsets: np.ndarray  # in the chunk


def as_read(tree: Tree, analyzer: Analyzer) -> Text:
    """Return the sentences of a tree as the tagger is to read them."""
    texts = [word.text for word in tree.words]
    for node in np.flatnonzero(analyzer.boilerplate(tree)).tolist():
        texts[node] = _MASKED * (texts[node] == MASK)
    stand_ins = analyzer.grammar.stand_ins
    is_candidate = np.array(
        [_may_be_replaced(w) or w.form in stand_ins for w in tree.word_types], bool
    )
    candidates = np.flatnonzero(is_candidate[tree.types]).tolist()
    sentence = None
    names: dict[str, str] = {}
    parts: dict[int, int] = {}  # the first word of the name that each later word is in
    for node in candidates:
        if sentence is None or node >= sentence.stop:
            words = tree.sentence(node)
            sentence, names = analyzer.sentence(tree, words.start, words.stop), {}
        word = tree.words[node]
        if not texts[node]:
            continue
        is_of_people = not _OF_PEOPLE.isdisjoint(word.classes) or word.form in stand_ins
        if TICKER.fullmatch(word.text):
            texts[node] = ""
        elif is_address(word.text):
            texts[node] = _HANDLE if word.text[0] == "@" else _LINK
        elif is_of_people and not (word.pos == "PROPN" and _is_first_name(sentence, node)):
            for place, stand_in in _for_people(sentence, node):
                texts[place] = stand_in
        elif _is_a_name(sentence, node, analyzer):
            if (texts[node - 1] in _NAMES and node > sentence.start) or node - 1 in parts:
                texts[node], parts[node] = "", parts.get(node - 1, node - 1)
            else:
                texts[node] = names.setdefault(word.form, _NAMES[len(names) % len(_NAMES)])
    text = _as_chunks(tree, texts)
    for node, first in parts.items():  # a surname has the label of its first name
        text.chunks[node], text.offsets[node] = text.chunks[first], text.offsets[first]
    return text


def _may_be_replaced(word: Word) -> bool:
    may_name = word.pos == "PROPN" or (word.text.istitle() and word.pos not in _NOT_NAMES)
    return (
        may_name
        or is_address(word.text)
        or word.text[0] in "(<"
        or not _OF_PEOPLE.isdisjoint(word.classes)
    )


def _is_first_name(sentence: Sentence, node: int) -> bool:
    word = sentence.tree.words[node]
    return "first_name" in word.classes and word.text.istitle() and is_a_name(sentence, node)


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
    return word.pos == "PROPN" or (is_strange and word.pos == "NOUN" and node > sentence.start)


def _for_people(sentence: Sentence, node: int) -> Iterator[tuple[int, str]]:
    """Yield the words that say who someone is, each with what is read in its place."""
    tree, stand_ins = sentence.tree, sentence.grammar.stand_ins
    word, head = tree.words[node], tree.heads[node]
    is_circumstance = is_a_circumstance(sentence, node)
    if not (is_circumstance or PEOPLE in word.classes or word.form in stand_ins):
        return
    modifies = tree.relations[node] in ("amod", "compound") or is_circumstance
    if modifies and tree.relations[node] in _MODIFYING and sentence.is_a_person(head):
        yield from ((i, "") for i in _whole_modifier(tree, node))
    elif word.form in stand_ins:
        yield node, stand_ins[word.form]
    elif word.pos == "ADJ" or tree.relations[node] == "compound":
        # A black screen and a foreign object are no people.
        subjects = tree.children(node, "nsubj")
        is_said_of_one = tree.children(node, "cop") and all(map(sentence.is_a_person, subjects))
        if is_said_of_one or not sentence.is_a(node, "also_of_things"):
            yield node, stand_ins.get("ADJ", word.text)
    elif is_circumstance:
        yield from ((i, "") for i in tree.children(node, "amod", "compound"))
        yield node, stand_ins.get("CIRCUMSTANCE", word.text)
    elif word.pos in ("NOUN", "PROPN") and not sentence.is_a(node, "also_of_things"):
        yield node, stand_ins.get("NOUN" if word.form == word.lemma else "NOUNS", word.text)


def _whole_modifier(tree: Tree, node: int) -> list[int]:
    """Return the words of "visually impaired" and "en silla de ruedas"."""
    words = [node]
    for word in words:  # the list grows as it is read
        if len(words) < _LONGEST_MODIFIER:
            words += [i for i in tree.children(word, *_IN_A_MODIFIER) if tree.words[i].form != ","]
    return words


def _as_chunks(tree: Tree, texts: list[str]) -> Text:
    lengths = np.fromiter(map(len, texts), np.intp, len(texts))
    kept = np.flatnonzero(lengths)
    breaks = np.array([False, *tree.spaced], bool)
    breaks[tree.edges] = True
    opens = np.diff(np.cumsum(breaks)[kept], prepend=0) > 0
    numbers, starts = np.cumsum(opens) - 1, np.cumsum(lengths[kept]) - lengths[kept]
    whole = "".join(texts)
    pieces = [whole[a:b] for a, b in pairwise([*starts[opens].tolist(), len(whole)])]
    edges = np.searchsorted(kept[opens], tree.edges).tolist()
    chunks, offsets = np.full(len(texts), -1), np.zeros(len(texts), np.intp)
    chunks[kept], offsets[kept] = numbers, starts - starts[opens][numbers]
    return Text([pieces[a:b] for a, b in pairwise(edges)], chunks, offsets)
