"""The result for one text: its terms, its polarity, and its opinions on demand."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

from ..sentiment.presets import DISTANT
from ..sentiment.rules.lean import LEAN
from ..sentiment.scale import Scale, Score
from ..sentiment.targets.aboutness import TargetFinder
from ..sentiment.targets.opinions import TreeOpinion, find_opinions
from ..sentiment.terms import Term
from ..sentiment.tree import Tree

# The shifters this near to a term are shown as part of its expression.
_NEAR = 4
_DISTANT = DISTANT | {LEAN}


@dataclass
class Analysis:
    """The words `start:stop` of a tree, which are whole sentences of one text."""

    tree: Tree
    start: int
    stop: int
    terms: Sequence[Term]  # in order
    classes: Mapping[str, frozenset[str]]
    scale: Scale
    text: str = ""
    offsets: Sequence[int] = ()  # where each word of the tree starts in its text

    @cached_property
    def score(self) -> Score:
        """The text's polarity, label and stars, and the divisor of its terms' shares."""
        return self.score_of(self.terms)

    @property
    def shares(self) -> list[float]:
        """Each term's part of the polarity."""
        return [term.value / self.score.divisor for term in self.terms]

    def score_of(self, terms: Sequence[Term]) -> Score:
        """Pool some of the terms, such as those of a sentence."""
        return self.scale.pool([term.value for term in terms], [term.weight for term in terms])

    def quote(self, words: range) -> str:
        return self.text[slice(*self.characters(words))]

    def characters(self, words: range) -> tuple[int, int]:
        last = words[-1]
        return self.offsets[words[0]], self.offsets[last] + len(self.tree.words[last].text)

    def sentences(self) -> Iterator[tuple[range, Sequence[Term]]]:
        """Yield the words and the terms of each sentence."""
        nodes, start = [term.node for term in self.terms], self.start
        while start < self.stop:
            words = self.sentence(start)
            yield words, self.terms[bisect_left(nodes, start) : bisect_left(nodes, words.stop)]
            start = words.stop

    @cached_property
    def finder(self) -> TargetFinder:
        by_rules = (term for term in self.terms if not term.is_from_context)
        return TargetFinder(self.tree, self.classes, by_rules)

    @cached_property
    def opinions(self) -> list[TreeOpinion]:
        """One for each term and each thing that it is about, in the order of the terms."""
        return find_opinions(self.finder, self.terms, range(self.start, self.stop))

    def between(self, start: int, stop: int) -> list[TreeOpinion]:
        """Return the opinions whose terms are among these words."""
        opinions, key = self.opinions, attrgetter("term.node")
        first, last = (bisect_left(opinions, edge, key=key) for edge in (start, stop))
        return opinions[first:last]

    @cached_property
    def by_word(self) -> Mapping[int, list[TreeOpinion]]:
        """The opinions, by each word of their targets."""
        by_word = defaultdict(list)
        for opinion in self.opinions:
            for word in opinion.target:
                by_word[word].append(opinion)
        return by_word

    def expression(self, term: Term) -> range:
        """Return a term's words, with the shifters that stand near it."""
        start, stop = term.start, term.stop
        shifters = [i for step in term.steps if step.rule not in _DISTANT for i in step.tokens]
        for place in sorted(shifters, key=lambda i: abs(i - term.node)):
            if start - _NEAR <= place < stop + _NEAR:
                start, stop = min(start, place), max(stop, place + 1)
        # Take in the first half of a word whose second half, such as "n't", opens these.
        tree = self.tree
        joined = start > self.start and not tree.spaced[start - 1]
        return range(start - (joined and tree.words[start - 1].text.isalpha()), stop)

    def sentence(self, node: int) -> range:
        return self.tree.sentence(node)
