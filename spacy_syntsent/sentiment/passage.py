"""One scored text, and its opinions: who or what is praised and blamed, and in which words."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from . import aboutness, antecedents, clefts, comparisons, fragments, nominals, widening
from .aboutness import TargetFinder
from .lean import LEAN
from .nominals import NOUNS
from .presets import ALL_RULES
from .scale import Scale, denominator
from .terms import Step, Term
from .tree import Tree

_FINDERS = aboutness, antecedents, clefts, comparisons, fragments, nominals, widening
CLASSES = sorted({name for module in _FINDERS for name in module.CLASSES})

# A term that is weaker than this, after the rules, is a leaning and not an opinion.
LEAST_OPINION = 0.1
# The shifters this near to a term are shown as part of its expression.
_NEAR = 4
_LONGEST_WORDING = 80  # characters
_DISTANT = {rule.name for rule in ALL_RULES if rule.distant} | {LEAN}
_EMPHASIS = {rule.name for rule in ALL_RULES if rule.emphasis}


class Judgement(NamedTuple):
    """An opinion, by the numbers of its words in a Tree."""

    term: Term
    polarity: float
    head: int | None  # of its target
    target: range  # empty if it has none
    rival: bool = False  # whether the target is the other side of a comparison


@dataclass
class Passage:
    """The words `start:stop` of a tree, which are whole sentences of one text."""

    tree: Tree
    start: int
    stop: int
    terms: Sequence[Term]  # in order
    classes: Mapping[str, frozenset[str]]
    scale: Scale
    text: str = ""
    offsets: Sequence[int] = ()  # where each word of the tree starts in its text

    def polarity(self, terms: Sequence[Term]) -> float:
        """Of all its terms, or of those of a sentence."""
        total = sum((term.value for term in terms), 0.0)
        return total / denominator(self.scale.smoothing, total, sum(term.weight for term in terms))

    def quote(self, words: range) -> str:
        return self.text[slice(*self.characters(words))]

    def characters(self, words: range) -> tuple[int, int]:
        last = words[-1]
        return self.offsets[words[0]], self.offsets[last] + len(self.tree.words[last].text)

    def sentences(self) -> Iterator[tuple[range, Sequence[Term]]]:
        """The words and the terms of each."""
        nodes, start = [term.node for term in self.terms], self.start
        while start < self.stop:
            words = self.sentence(start)
            yield words, self.terms[bisect_left(nodes, start) : bisect_left(nodes, words.stop)]
            start = words.stop

    @cached_property
    def finder(self) -> TargetFinder:
        return TargetFinder(self.tree, self.classes, self.terms)

    @cached_property
    def judgements(self) -> list[Judgement]:
        """One for each term and each thing that it is about, in the order of the terms."""
        found = []
        for term in self.terms:
            value = own_value(term.value, term.steps) if term.steps else term.value
            if abs(value) >= LEAST_OPINION:
                found += self._judge(term, max(-1.0, min(1.0, value)))
        # In "career growth is slow", "growth" is what is judged, and no praise of the career.
        judged = {i for j in found if j.term.node not in j.target for i in j.target}
        words = self.tree.words
        judged = {i for i in judged if words[i].pos in NOUNS and words[i].text.isalpha()}
        return [judgement for judgement in found if judgement.term.node not in judged]

    def _judge(self, term: Term, value: float) -> list[Judgement]:
        finder, found = self.finder, []
        heads = clefts.named_last(finder, term)
        heads = heads or fragments.stated_of(finder, term, finder.heads(term))
        heads = widening.widened(finder, term, heads)
        if standards := comparisons.other_side(finder, term):
            heads = [head for head in heads if head not in standards]
        further = antecedents.doers if heads else antecedents.antecedents
        spared = clefts.spares_its_thing(finder, term)
        for head in dict.fromkeys(heads + further(finder, term, self.start)):
            found.append(Judgement(term, -value if spared else value, head, finder.phrase(head)))
        if spared or not found:
            found.append(Judgement(term, value, None, range(0)))
        for side in standards:
            if comparisons.is_opposed(finder, term, side):
                found.append(Judgement(term, -value, side, finder.phrase(side), rival=True))
        return found

    def between(self, start: int, stop: int) -> list[Judgement]:
        """The judgements whose terms are among these words."""
        found, key = self.judgements, attrgetter("term.node")
        return found[bisect_left(found, start, key=key) : bisect_left(found, stop, key=key)]

    @cached_property
    def by_word(self) -> Mapping[int, list[Judgement]]:
        """The judgements, by each word of their targets."""
        found = defaultdict(list)
        for judgement in self.judgements:
            for word in judgement.target:
                found[word].append(judgement)
        return found

    def expression(self, term: Term) -> range:
        """A term, with the shifters that stand near it."""
        start, stop = term.start, term.stop
        shifters = [i for step in term.steps if step.rule not in _DISTANT for i in step.tokens]
        for place in sorted(shifters, key=lambda i: abs(i - term.node)):
            if start - _NEAR <= place < stop + _NEAR:
                start, stop = min(start, place), max(stop, place + 1)
        return self._whole_words(range(start, stop))

    def _whole_words(self, words: range) -> range:
        """ "n't" is half a word."""
        tree, start = self.tree, words.start
        joined = start > self.start and not tree.spaced[start - 1]
        return range(start - (joined and tree.words[start - 1].text.isalpha()), words.stop)

    def wording(self, judgement: Judgement) -> tuple[str, str]:
        """A key that "dirty" and "very dirty" share, and its words as written, in lower case.

        A word that a rule gave its value says little without its noun: "low pay".
        """
        term, words = judgement.term, self.expression(judgement.term)
        noun = judgement.head if term.entry is None and judgement.head is not None else words[0]
        if words.start - 2 <= noun < words.stop + 2:
            words = range(min(words.start, noun), max(words.stop, noun + 1))
        for step in term.steps:  # "friendly" must not stand for "not at all what I call friendly"
            if step.before * step.after < 0 and step.tokens:
                words = range(min(words.start, *step.tokens), max(words.stop, step.tokens[-1] + 1))
        words, own = self._whole_words(words), self.tree.words
        name = term.entry.term if term.entry else f"{own[term.node].lemma} {own[noun].lemma}"
        turned = judgement.polarity * term.prior < 0
        return "-" * turned + name, " ".join(self.quote(words).lower().split())[:_LONGEST_WORDING]

    def sentence(self, node: int) -> range:
        number = self.tree.sentences[node]
        return range(self.tree.edges[number], self.tree.edges[number + 1])


def own_value(value: float, steps: Iterable[Step | Sequence]) -> float:
    """Contrast says which opinion matters more to the text, and not how each is meant."""
    for rule, _, before, after in steps:
        if rule in _EMPHASIS and after:
            value *= before / after
    return value
