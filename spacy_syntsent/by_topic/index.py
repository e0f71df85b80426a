"""Find the terms of a table of topics in a text, as a lexicon's are found."""

from collections.abc import Iterator
from typing import NamedTuple

from ..lexicons.merging import base_forms
from ..sentiment.lexicon import ENTRIES, Lexicon, Node
from ..sentiment.passage import Passage
from ..sentiment.phrases import walk
from ..sentiment.words import Word
from .table import NO_TOPIC, OVERALL, Topics


class Match(NamedTuple):
    topic: str
    words: tuple[int, ...]


class _Listed(NamedTuple):
    is_base_form: bool
    pos: str
    topic: str


class TopicIndex:
    def __init__(self, topics: Topics, lang: str, lexicon: Lexicon) -> None:
        self.root: Node = {}
        self.overall = ""  # its name as the table spells it, if the table has that topic
        for row in topics:
            if row.lang not in ("", lang):
                continue
            self.overall = row.topic if row.topic.casefold() == OVERALL else self.overall
            keys = lexicon.keys(row.term)
            self._add(keys, _Listed(False, row.pos, row.topic))
            for base, pos in () if row.exact else base_forms(keys, row.pos, lang):
                self._add(base.split(), _Listed(True, pos, row.topic))

    def find(self, passage: Passage) -> Iterator[Match]:
        """Of terms that start at one word the longest wins. It may be in several topics."""
        root, words, taken = self.root, passage.tree.words, set[int]()
        own = enumerate(words[passage.start : passage.stop], passage.start)
        for i in [i for i, word in own if word.form in root or word.lemma in root]:
            if i in taken:
                continue
            keys = dict.fromkeys((words[i].form, words[i].lemma))
            firsts = [root[key] for key in keys if key in root]
            best: tuple[tuple[int, ...], list[str]] = (), []
            for places, node in walk(firsts, words, i, passage.sentence(i).stop):
                if len(places) > len(best[0]) and (topics := _fitting(node, words, places)):
                    best = places, topics
            taken.update(best[0])
            yield from (Match(topic, best[0]) for topic in best[1] if topic != NO_TOPIC)

    def _add(self, keys: list[str], listed: _Listed) -> None:
        node = self.root
        for key in keys:
            node = node.setdefault(key, {})
        node.setdefault(ENTRIES, []).append(listed)


def _fitting(node: Node, words: list[Word], places: tuple[int, ...]) -> list[str]:
    """A term as it is written comes before another's base form."""
    tags = {"", *(words[i].pos for i in places)}
    tags |= {"NOUN"} if "PROPN" in tags else set()  # a capital misleads the tagger
    found = [listed for listed in node.get(ENTRIES, ()) if listed.pos in tags]
    if len(found) > 1:
        found = [listed for listed in found if not listed.is_base_form] or found
        found = [listed for listed in found if listed.topic != NO_TOPIC] or found
    return list(dict.fromkeys(listed.topic for listed in found))
