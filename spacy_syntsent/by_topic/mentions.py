"""What one text says of each topic that it mentions."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ..results.analysis import Analysis
from ..results.stance import nearby, pooled, stance_toward
from ..sentiment.targets.checking import is_confirmed
from ..sentiment.targets.nominals import NOUNS
from ..sentiment.targets.opinions import TreeOpinion, unstressed
from ..sentiment.terms import CLEAR_OPINION
from .claims import around
from .index import TopicIndex
from .table import RIVAL

# An opinion that is fainter than this is too often none at all to be counted as a complaint.
_LEAST_COUNTED = 0.17
# Nor is one fainter than this, if it is made in passing and against the drift of its text.
_LEAST_IN_PASSING = 0.35
# In a positive text, the chance that a complaint's sentence is negative, if its target is not.
_SURE_COMPLAINT = 0.9
_OUTSPOKEN = 0.35  # an adjective as strong as this, such as "noisy", needs no such chance
_CLEAR_DRIFT, _CLEAR_TERM = 0.15, 0.3  # polarities of a text and of a term


class Mention(NamedTuple):
    topic: str
    polarity: float
    opinions: list[TreeOpinion]  # those that the polarity comes from
    node: int  # the word whose sentence shows it best
    by_context: bool = False  # whether the polarity tagger decided it


class Mentions:
    def __init__(self, analysis: Analysis, index: TopicIndex) -> None:
        self.analysis = analysis
        self.overall = index.overall
        matches = index.find(analysis)
        self.matches = [match for match in matches if match.topic != RIVAL]
        self._rivals = {word for topic, words in matches if topic == RIVAL for word in words}
        self._total = sum([term.value for term in analysis.terms])
        self._drift = analysis.score.polarity
        self._by_word: dict[int, list[str]] = {}
        for topic, words in self.matches:
            for word in words:
                self._by_word.setdefault(word, []).append(topic)

    def topics_of(self, opinion: TreeOpinion) -> list[str]:
        """Those that its target names, and then those that its words imply.

        It is about the whole thing only if it is about nothing in particular.
        """
        if opinion.head in self._rivals:
            return []
        if opinion.rival:
            return self._of_rival(opinion)
        term, tree, by_word = opinion.term, self.analysis.tree, self._by_word
        topics: list[str] = []
        # A whole clause implies nothing beside its target.
        is_clause = term.is_from_context and opinion.target
        own_words = range(0) if is_clause else range(term.start, term.stop)
        target = [opinion.head, *opinion.target]
        if opinion.target and opinion.head not in tree.sentence(term.node):
            # "The food was bland. Noisy too" has gone on to another topic.
            is_new = self.names_any(own_words) and not tree.children(term.node, "cop")
            target = [] if is_new else target
        for word in (*target, *own_words):
            if word in by_word:
                topics += by_word[word]
        if len(topics) < 2:
            return topics
        topics = [*dict.fromkeys(topics)]
        return [topic for topic in topics if topic != self.overall] or topics

    def _of_rival(self, opinion: TreeOpinion) -> list[str]:
        """Only a topic of its own is blamed by "better than": not other hotels, or other beds."""
        node = opinion.term.node
        firsts = (j for j in self.analysis.between(node, node + 1) if not j.rival)
        taken = {self.overall, *(topic for first in firsts for topic in self.topics_of(first))}
        named = (topic for word in opinion.target for topic in self._by_word.get(word, ()))
        return [topic for topic in dict.fromkeys(named) if topic not in taken]

    def main_topic(self, opinion: TreeOpinion) -> str | None:
        topics = self.topics_of(opinion) or [self.overall] * self.is_general(opinion)
        return topics[0] if topics else None

    def names_any(self, words: range) -> bool:
        return any(word in self._by_word or word in self._rivals for word in words)

    def wholes(self) -> set[int]:
        """Give the words that name the thing as a whole, or a rival."""
        words = (words for topic, words in self.matches if topic == self.overall)
        return self._rivals.union(*words)

    def complaints(self) -> Iterator[TreeOpinion]:
        """Yield the clear complaints about the product, whether or not they have a topic."""
        for opinion in self.analysis.opinions:
            is_ours = not opinion.rival and opinion.head not in self._rivals
            if is_ours and opinion.polarity <= -CLEAR_OPINION and self._is_firm(opinion):
                yield opinion

    def is_general(self, opinion: TreeOpinion) -> bool:
        """Whether it names nothing, as "we loved it" does, and so goes under "overall".

        One that goes against its text, as "we were tired" may, is no verdict on the whole.
        """
        head, tree = opinion.head, self.analysis.tree
        unnamed = head is None or tree.words[head].pos == "PRON"
        clear = abs(opinion.polarity) >= CLEAR_OPINION
        return bool(self.overall) and unnamed and clear and opinion.polarity * self._total >= 0

    def by_topic(self) -> list[Mention]:
        """In the order of the text."""
        analysis = self.analysis
        firsts = {topic: words[0] for topic, words in reversed(self.matches)}
        said: dict[str, list[TreeOpinion]] = defaultdict(list)
        loose = []
        for opinion in analysis.opinions:
            for topic in (topics := self.topics_of(opinion)):
                said[topic].append(opinion)
            loose += [] if topics else [opinion]
        named = set(said)
        for topic, words in self.matches:
            if topic not in named and topic != self.overall:
                said[topic] += self._said_of(range(words[0], words[-1] + 1))
        used = {id(opinion) for found in said.values() for opinion in found}
        for topic, words in self.matches:
            if topic != self.overall and not any(map(self._is_firm, said[topic])):
                said[topic] = self._unplaced(words[0], used)
        used.update(id(opinion) for found in said.values() for opinion in found)
        for opinion in loose:
            if id(opinion) not in used and self.is_general(opinion):
                said[self.overall].append(opinion)
                firsts.setdefault(self.overall, opinion.term.node)
        in_order = sorted(firsts, key=firsts.__getitem__)
        return [self._mention(topic, said[topic], firsts[topic]) for topic in in_order]

    def _said_of(self, words: range) -> list[TreeOpinion]:
        """Return what is said of a topic's words where no opinion is aimed at them."""
        tree = self.analysis.tree
        if tree.words[tree.top(words)].pos in NOUNS:
            _, near, by_context = stance_toward(self.analysis, words)
            if by_context:
                return near
        else:
            # The tagger may have found no target for "loud", which still implies its topic.
            terms = (t for t in self.analysis.terms if t.start <= words[0] < t.stop and t.entry)
            implied = [TreeOpinion(t, unstressed(t.value, t.steps), None, range(0)) for t in terms]
            near = nearby(self.analysis, words)
            near = [j for j in implied if abs(j.polarity) >= _CLEAR_TERM] or near
        near = [each for each in near if not each.rival and each.head not in self._rivals]
        return [each for each in near if each.head not in self._by_word]

    def _unplaced(self, node: int, used: set[int]) -> list[TreeOpinion]:
        """Return the opinions of a word's sentence, if they have no topic and go with their text.

        So "I tried to log in, and nothing happened" is a complaint about the account.
        """
        words, drift = around(self.analysis, node), self._drift
        near = self.analysis.between(words.start, words.stop)
        if abs(drift) < _CLEAR_DRIFT or any(each.polarity * drift < 0 for each in near):
            return []
        near = [each for each in near if not each.rival and each.head not in self._rivals]
        is_placed = (id(each) in used and self.topics_of(each) != [self.overall] for each in near)
        return [] if any(is_placed) else near

    def _is_firm(self, opinion: TreeOpinion) -> bool:
        """In a glowing review, "a little fridge" and "for a fee" are no complaints."""
        term, tree, size = opinion.term, self.analysis.tree, abs(opinion.polarity)
        confirmed = is_confirmed(tree, term, opinion.target, opinion.polarity)
        if tree.labels and not opinion.rival and opinion.polarity < 0 < self._drift:
            is_doubted = 0 < tree.labels.sentences[tree.sentences[term.node], 0] < _SURE_COMPLAINT
            is_outspoken = max(term.prior, opinion.polarity) <= -_OUTSPOKEN
            is_outspoken &= tree.words[term.node].pos == "ADJ" and term.value < 0
            if is_doubted and not is_outspoken and (opinion.by_context or not confirmed):
                return False
        is_agreeing = size >= _LEAST_COUNTED and opinion.polarity * self._total >= 0
        if opinion.by_context or confirmed or is_agreeing or size >= _LEAST_IN_PASSING:
            return True
        only_named = tree.words[term.node].pos == "NOUN" and term.entry and term.names_a_thing
        plain = all(step.before == step.after for step in term.steps)
        in_passing = plain and (tree.relations[term.node] == "amod" or only_named)
        return size >= _LEAST_COUNTED and not in_passing

    def _mention(self, topic: str, opinions: list[TreeOpinion], first: int) -> Mention:
        if not (opinions := list(filter(self._is_firm, opinions))):
            return Mention(topic, 0.0, opinions, first)
        polarity, best = pooled(opinions), opinions[0]
        if len(opinions) > 1:
            opinions = list({(j.term.node, j.polarity): j for j in opinions}.values())
            best = max(opinions, key=lambda j: j.polarity * polarity)
        return Mention(topic, polarity, opinions, best.term.node, best.by_context)
