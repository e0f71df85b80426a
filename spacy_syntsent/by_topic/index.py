"""Find the terms of a table of topics in a text, as a lexicon's are found."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..lexicons.merging import base_forms
from ..results.analysis import Analysis
from ..sentiment.tables.lexicon import Lexicon
from ..sentiment.tables.phrases import PhraseIndex
from ..sentiment.tables.sieve import GAP, SIGILS, TAG
from ..sentiment.tree import Tree
from ..spelling import fold, straighten
from .table import NO_TOPIC, OVERALL, Topics

_FUNCTION_WORDS = frozenset({"ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ"})
_MARKS = re.compile(r"(?<=\w)(?:[-'](?=[^\W\d])|!$)")  # those that writers often leave out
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
        self.phrases = PhraseIndex[_Listed]()
        # The terms as hashtags and handles have them: "cocacola".
        self.tags: dict[str, list[_Listed]] = defaultdict(list)
        self._sieved: tuple[np.ndarray | None, np.ndarray] = None, np.empty(0, bool)
        self.overall = ""  # its name as the table spells it, if the table has that topic
        for row in topics:
            if row.lang not in ("", lang):
                continue
            self.overall = row.topic if row.topic.casefold() == OVERALL else self.overall
            if not (keys := lexicon.keys(row.term)):
                continue
            capitalised = row.term if len(keys) == 1 and not row.term.islower() else ""
            listed = _Listed(False, row.pos, row.topic, capitalised)
            self.phrases.add(keys, listed)
            for other in _other_spellings(row.term, keys, row.exact, lexicon):
                self.phrases.add(other, listed._replace(is_base_form=True))
            self.tags[_as_tag(row.term)].append(_Listed(False, "", row.topic))
            for base, pos in () if row.exact else base_forms(keys, row.pos, lang):
                self.phrases.add(base.split(), _Listed(True, pos, row.topic, capitalised))

    def find(self, analysis: Analysis) -> Iterator[Match]:
        """Of terms that start at one word the longest wins. It may be in several topics."""
        words, taken = analysis.tree.words, set[int]()
        starts = self._may_start(analysis.tree.codes)[analysis.start : analysis.stop]
        for i in (np.flatnonzero(starts) + analysis.start).tolist():
            if i in taken:
                continue
            keys = dict.fromkeys((words[i].form, words[i].lemma))
            firsts = [key for key in keys if key in self.phrases]
            found: Sequence = self.phrases.walk(firsts, words, i, analysis.sentence(i).stop)
            if not firsts and words[i].form[:1] in SIGILS:
                found = [((i,), self.tags.get(_as_tag(words[i].form[1:]), ()))]
            best: tuple[tuple[int, ...], list[str]] = (), []
            for places, own in found:
                if len(places) > len(best[0]) and (topics := _fitting(own, analysis.tree, places)):
                    best = places, topics
            taken.update(best[0])
            yield from (Match(topic, best[0]) for topic in best[1] if topic != NO_TOPIC)

    def _may_start(self, codes: np.ndarray) -> np.ndarray:
        """The analyses of a batch share one tree, which is sieved once."""
        known, starts = self._sieved
        if known is not codes:
            starts = self.phrases.sieve.may_start(codes, np.ones(len(codes), bool)) | (
                codes & TAG > 0
            )
            self._sieved = codes, starts
        return starts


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
    found = [listed for listed in items if listed.pos in tags]
    if tags & _FUNCTION_WORDS:
        found = [own for own in found if _may_be_name(tree, places[0], own.capitalised)]
    if len(found) > 1:
        found = [listed for listed in found if not listed.is_base_form] or found
        found = [listed for listed in found if listed.topic != NO_TOPIC] or found
    return list(dict.fromkeys(listed.topic for listed in found))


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
    return tree.words[node].text == capitalised and not any(
        len(text) > 1 and text.isupper() for text in near
    )
