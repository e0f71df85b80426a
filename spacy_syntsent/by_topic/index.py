"""Find the terms of a table of topics in a text, as a lexicon's are fitting."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from ..lexicons.merging import base_forms
from ..memo import Memo
from ..results.analysis import Analysis
from ..sentiment.tables.lexicon import Lexicon
from ..sentiment.tables.phrases import GAP, PhraseIndex
from ..sentiment.tree import Tree
from ..spelling import fold, straighten
from .table import NO_TOPIC, OVERALL, Topics

_FUNCTION_WORDS = frozenset({"ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ"})
_MARKS = re.compile(r"(?<=\w)(?:[-'](?=[^\W\d])|!$)")  # those that writers often leave out
_SIGILS = "#", "@"  # of a hashtag or a handle
_NOT_IN_TAGS = re.compile(r"[-'&_. ]")


class Match(NamedTuple):
    topic: str
    words: tuple[int, ...]


class _Listed(NamedTuple):
    is_base_form: bool
    pos: str
    topic: str
    capitalised: str = ""  # the term, if it is one word with a capital


class TopicIndex:
    def __init__(self, topics: Topics, lang: str, lexicon: Lexicon) -> None:
        phrases: list[tuple[str, _Listed]] = []
        # The terms as hashtags and handles have them: "cocacola".
        self.tags: dict[str, list[_Listed]] = defaultdict(list)
        self.overall = ""  # its name as the table spells it, if the table has that topic
        for row in topics:
            if row.lang not in ("", lang):
                continue
            self.overall = row.topic if row.topic.casefold() == OVERALL else self.overall
            if not (keys := lexicon.keys(row.term)):
                continue
            capitalised = row.term if len(keys) == 1 and not row.term.islower() else ""
            listed = _Listed(False, row.pos, row.topic, capitalised)
            phrases.append((" ".join(keys), listed))
            for other in _other_spellings(row.term, keys, row.exact, lexicon):
                phrases.append((" ".join(other), listed._replace(is_base_form=True)))
            self.tags[_as_tag(row.term)].append(_Listed(False, "", row.topic))
            for base, pos in () if row.exact else base_forms(keys, row.pos, lang):
                phrases.append((base, _Listed(True, pos, row.topic, capitalised)))
        self._index = index = PhraseIndex([keys for keys, _ in phrases])
        self._listed: Memo[int, list[_Listed]]
        self._listed = Memo(lambda state: [phrases[n][1] for n in index.phrases(state)])
        self._by_tree: WeakKeyDictionary[Tree, list[Match]] = WeakKeyDictionary()

    def find(self, analysis: Analysis) -> list[Match]:
        """Return a text's matches. The texts of a batch share a tree, which is searched once."""
        if (matches := self._by_tree.get(analysis.tree)) is None:
            matches = self._by_tree[analysis.tree] = list(self._search(analysis.tree))
        first, last = (bisect_left(matches, i, key=_start) for i in (analysis.start, analysis.stop))
        return matches[first:last]

    def _search(self, tree: Tree) -> Iterator[Match]:
        """Of terms that start at one word the longest wins. It may be in several topics."""
        phrases = self._index.find(tree.spellings, tree.parts(len(tree.words))[1])
        is_tag = np.array([word.form[:1] in _SIGILS for word in tree.word_types], bool)
        taken: set[int] = set()
        for i in sorted({*phrases, *np.flatnonzero(is_tag[tree.types]).tolist()}):
            if i in taken:
                continue
            if i in phrases:
                candidates = [(places, self._listed[state]) for places, state in phrases[i]]
            else:
                candidates = [((i,), self.tags.get(_as_tag(tree.words[i].form[1:]), []))]
            best: tuple[tuple[int, ...], list[str]] = (), []
            for places, listed in candidates:
                if len(places) > len(best[0]) and (topics := _fitting(listed, tree, places)):
                    best = places, topics
            taken.update(best[0])
            yield from (Match(topic, best[0]) for topic in best[1] if topic != NO_TOPIC)


def _start(match: Match) -> int:
    return match.words[0]


def _as_tag(text: str) -> str:
    return _NOT_IN_TAGS.sub("", fold(text))


def _other_spellings(
    term: str, keys: list[str], exact: bool, lexicon: Lexicon
) -> Iterator[list[str]]:
    """ "Nunez" for "Núñez", "3M" as the tokenizer cuts it, and "McDonalds" for "McDonald's"."""
    others = [[key.replace("ñ", "n") if len(key) > 4 else key for key in keys]]
    if GAP not in term and any(map(str.isdigit, term)):
        others.append([fold(word) for part in term.split() for word in lexicon.split(part)])
    if not exact:
        others.append(lexicon.keys(_MARKS.sub("", straighten(term))))
    return (other for other in others if other and other != keys)


def _fitting(items: Sequence[_Listed], tree: Tree, places: tuple[int, ...]) -> list[str]:
    """A term as it is written comes before another's base form."""
    tags = {"", *(tree.words[i].pos for i in places)}
    tags |= {"NOUN"} if "PROPN" in tags else set()  # a capital misleads the tagger
    tags |= {"NOUN"} if "VERB" in tags and _stands_alone(tree, places[0]) else set()
    fitting = [listed for listed in items if listed.pos in tags]
    if tags & _FUNCTION_WORDS:
        fitting = [item for item in fitting if _may_be_name(tree, places[0], item.capitalised)]
    if len(fitting) > 1:
        fitting = [listed for listed in fitting if not listed.is_base_form] or fitting
        fitting = [listed for listed in fitting if listed.topic != NO_TOPIC] or fitting
    return list(dict.fromkeys(listed.topic for listed in fitting))


def _stands_alone(tree: Tree, node: int) -> bool:
    """As "Pay" does in the answer "Pay and benefits", where its tag is only a guess."""
    taken = "nsubj", "obj", "iobj", "obl", "xcomp", "ccomp", "aux", "advmod", "advcl", "compound"
    word = tree.words[node]
    return tree.heads[node] == node and word.form == word.lemma and not tree.children(node, *taken)


def _may_be_name(tree: Tree, node: int, capitalised: str) -> bool:
    """Of a little word: "IT" is not "it", nor the one in "I LOVE IT"."""
    if not capitalised:
        return True
    near = (tree.words[node + step].text for step in (-1, 1) if tree.form(node, step))
    is_shouted = any(len(text) > 1 and text.isupper() for text in near)
    return tree.words[node].text == capitalised and not is_shouted
