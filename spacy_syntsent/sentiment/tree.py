"""Parsed text, as plain lists with one item a word. It may hold many texts, one after another."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter

import numpy as np

from .labels import Labels
from .tables.phrases import Spellings
from .tables.words import Word

# Rules look no further than this, up the tree or along the text, which keeps their time linear.
MAX_CLIMB = 12
MAX_REACH = 14

SUBJECTS = frozenset({"nsubj", "csubj"})


@dataclass(eq=False)
class Tree:
    words: list[Word]
    word_types: list[Word]  # the distinct words
    types: np.ndarray  # each word's place among those
    heads: list[int]  # a root is its own head
    relations: list[str]  # Universal Dependencies, without subtypes
    features: list[str]
    spaced: list[int]  # whether whitespace follows
    sentences: list[int]  # each word's sentence
    edges: list[int]  # where each sentence starts, and where the last one stops
    texts: list[int]  # the same for the texts
    line_ends: np.ndarray  # for each word, whether a line break follows
    labels: Labels | None = None
    corrected: set[int] = field(default_factory=set)  # the sentences that have a user's entry
    # The nearby dependents of word i are `_dependents[_firsts[i] : _firsts[i + 1]]`.
    _dependents: list[int] = field(default_factory=list)
    _firsts: list[int] = field(default_factory=list)

    def index_arcs(self, heads: np.ndarray) -> None:
        """It must be called, with `self.heads`, before `children` is and after they change."""
        distances = np.abs(heads - np.arange(len(heads)))
        near = np.flatnonzero((distances > 0) & (distances <= MAX_REACH))
        self._dependents = (np.sort(heads[near] << 32 | near) & 0xFFFFFFFF).tolist()
        self._firsts = [0, *np.bincount(heads[near], minlength=len(heads)).cumsum().tolist()]

    def flags(self, name: str) -> np.ndarray:
        """Return a boolean attribute of each word."""
        return np.fromiter(map(attrgetter(name), self.word_types), bool)[self.types]

    @cached_property
    def spellings(self) -> Spellings:
        words = self.word_types
        forms, lemmas = [word.form for word in words], [word.lemma for word in words]
        widths = np.fromiter(map(attrgetter("gap_width"), words), np.int8)[self.types]
        return Spellings(self.types, forms, lemmas, self.flags("skippable"), widths)

    @cached_property
    def mended(self) -> list[int]:
        """The words whose form, lemma or part of speech the lexicon changed."""
        return np.flatnonzero(self.flags("mended")).tolist()

    @cached_property
    def first_letters(self) -> np.ndarray:
        """The low 16 bits of each word's first character."""
        return np.array([ord(word.text[0]) & 0xFFFF for word in self.word_types], int)[self.types]

    def sentence(self, node: int) -> range:
        number = self.sentences[node]
        return range(self.edges[number], self.edges[number + 1])

    def parts(self, longest: int) -> tuple[np.ndarray, np.ndarray]:
        """Return where each word's sentence starts and stops, if cut after `longest` words."""
        edges = np.array(self.edges)
        firsts, lasts = (np.repeat(side, np.diff(edges)) for side in (edges[:-1], edges[1:]))
        places = np.arange(len(self.words))
        starts = places - (places - firsts) % max(longest, 1)
        return starts, np.minimum(lasts, starts + longest)

    def climb(self, node: int) -> Iterator[tuple[int, str, int]]:
        """Yield the arcs from a word to its root: (dependent, relation, head)."""
        for _ in range(MAX_CLIMB):
            head = self.heads[node]
            if head == node:
                return
            yield node, self.relations[node], head
            node = head

    def highest(self, node: int, stops: Callable[[int, str, int], object]) -> int:
        """Climb from a word, and return the first whose arc `stops` holds of, or else the last."""
        for arc in self.climb(node):
            if stops(*arc):
                break
            node = arc[2]
        return node

    def children(self, node: int, *relations: str) -> list[int]:
        """Return a word's nearby dependents that have one of these relations."""
        children = []
        for child in self._dependents[self._firsts[node] : self._firsts[node + 1]]:
            if self.relations[child] in relations:
                children.append(child)
        return children

    def has(self, node: int, name: str, *relations: str) -> bool:
        """Tell whether a word has a nearby dependent, by one of these relations, in this class."""
        return any(name in self.words[child].classes for child in self.children(node, *relations))

    def form(self, node: int, offset: int) -> str:
        """Return the form of a neighbour in the same sentence, or ""."""
        sentence = self.sentences[node]
        inside = self.edges[sentence] <= node + offset < self.edges[sentence + 1]
        return self.words[node + offset].form if inside else ""

    def top(self, nodes: Sequence[int]) -> int:
        """Return the word that stands for a phrase: a content word with its head outside."""
        heads = self.heads
        tops = [i for i in nodes if heads[i] == i or heads[i] not in nodes] or nodes
        if len(tops) == 1:
            return tops[0]
        content = (i for i in tops if self.words[i].pos in ("VERB", "ADJ", "NOUN", "SCONJ"))
        return next(content, tops[-1])
