"""What one text says of each topic that it mentions."""

from collections import defaultdict
from typing import NamedTuple

from ..sentiment.passage import Judgement, Passage
from ..sentiment.stance import nearby, pooled
from ..sentiment.terms import CLEAR_OPINION
from .index import TopicIndex

# An opinion that is fainter than this is too often none at all to be counted as a complaint.
_LEAST_COUNTED = 0.17
# Nor is one fainter than this, if it is made in passing and against the drift of its text.
_LEAST_IN_PASSING = 0.35


class Mention(NamedTuple):
    topic: str
    polarity: float
    judgements: list[Judgement]  # those that the polarity comes from
    node: int  # the word whose sentence shows it best


class Mentions:
    def __init__(self, passage: Passage, index: TopicIndex) -> None:
        self.passage = passage
        self.overall = index.overall
        self.matches = list(index.find(passage))
        self._total = sum([term.value for term in passage.terms])
        self._by_word: dict[int, list[str]] = {}
        for topic, words in self.matches:
            for word in words:
                self._by_word.setdefault(word, []).append(topic)

    def topics_of(self, judgement: Judgement) -> list[str]:
        """Those that its target names, and then those that its words imply.

        It is about the whole thing only if it is about nothing in particular.
        """
        if judgement.rival:
            return self._of_rival(judgement)
        term, by_word = judgement.term, self._by_word
        topics: list[str] = []
        for word in (judgement.head, *judgement.target, *range(term.start, term.stop)):
            if word in by_word:
                topics += by_word[word]
        if len(topics) < 2:
            return topics
        topics = [*dict.fromkeys(topics)]
        return [topic for topic in topics if topic != self.overall] or topics

    def _of_rival(self, judgement: Judgement) -> list[str]:
        """Only a topic of its own is blamed by "better than": not other hotels, or other beds."""
        node = judgement.term.node
        firsts = (j for j in self.passage.between(node, node + 1) if not j.rival)
        taken = {self.overall, *(topic for first in firsts for topic in self.topics_of(first))}
        named = (topic for word in judgement.target for topic in self._by_word.get(word, ()))
        return [topic for topic in dict.fromkeys(named) if topic not in taken]

    def main_topic(self, judgement: Judgement) -> str | None:
        topics = self.topics_of(judgement) or [self.overall] * self.is_general(judgement)
        return topics[0] if topics else None

    def is_named(self, word: int) -> bool:
        return word in self._by_word

    def is_general(self, judgement: Judgement) -> bool:
        """Whether it names nothing, as "we loved it" does, and so goes under "overall".

        One that goes against its text, as "we were tired" may, is no verdict on the whole.
        """
        head, tree = judgement.head, self.passage.tree
        unnamed = head is None or tree.words[head].pos == "PRON"
        clear = abs(judgement.polarity) >= CLEAR_OPINION
        return bool(self.overall) and unnamed and clear and judgement.polarity * self._total >= 0

    def by_topic(self) -> list[Mention]:
        """In the order of the text."""
        passage = self.passage
        firsts = {topic: words[0] for topic, words in reversed(self.matches)}
        said: dict[str, list[Judgement]] = defaultdict(list)
        loose = []
        for judgement in passage.judgements:
            for topic in (topics := self.topics_of(judgement)):
                said[topic].append(judgement)
            loose += [] if topics else [judgement]
        named = set(said)
        for topic, words in self.matches:
            if topic not in named and topic != self.overall:
                near = nearby(passage, range(words[0], words[-1] + 1))
                said[topic] += [j for j in near if not (j.rival or j.head in self._by_word)]
        used = {id(judgement) for found in said.values() for judgement in found}
        for judgement in loose:
            if id(judgement) not in used and self.is_general(judgement):
                said[self.overall].append(judgement)
                firsts.setdefault(self.overall, judgement.term.node)
        return [
            self._mention(topic, said[topic], firsts[topic])
            for topic in sorted(firsts, key=firsts.__getitem__)
        ]

    def _is_firm(self, judgement: Judgement) -> bool:
        """In a glowing review, "a little fridge" and "for a fee" are no complaints."""
        term, tree, size = judgement.term, self.passage.tree, abs(judgement.polarity)
        if size >= _LEAST_IN_PASSING or judgement.polarity * self._total >= 0:
            return size >= _LEAST_COUNTED
        only_named = tree.words[term.node].pos == "NOUN" and term.entry and term.names_a_thing
        plain = all(step.before == step.after for step in term.steps)
        in_passing = plain and (tree.relations[term.node] == "amod" or only_named)
        return size >= _LEAST_COUNTED and not in_passing

    def _mention(self, topic: str, judgements: list[Judgement], first: int) -> Mention:
        if not (judgements := list(filter(self._is_firm, judgements))):
            return Mention(topic, 0.0, judgements, first)
        polarity, best = pooled(judgements), judgements[0]
        if len(judgements) > 1:
            judgements = list({(j.term.node, j.polarity): j for j in judgements}.values())
            best = max(judgements, key=lambda j: j.polarity * polarity)
        return Mention(topic, polarity, judgements, best.term.node)
