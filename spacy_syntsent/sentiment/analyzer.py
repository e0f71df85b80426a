"""The whole sentiment model, as one value."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, partial
from operator import attrgetter

import numpy as np

from ..memo import Memo, TypeCache
from .context import apply_context
from .matching.boilerplate import find_boilerplate, skips_boilerplate
from .matching.terms import find_sentences
from .presets import Preset, find_preset
from .rules.lean import apply_lean
from .rules.spelling import correct_spelling
from .scale import Damping, Scale
from .sentence import Sentence, cue_name
from .tables.grammar import Grammar
from .tables.lexicon import RANKS_PER_LEXICON, Entry, LazyEntries, Lexicon, Split
from .tables.misspellings import Speller, Spelling
from .tables.nouns import Noun, Nouns
from .tables.words import Word, look_up
from .targets import opinions
from .terms import CONTEXT, Term
from .tree import Tree

# Some passes set each trigger against each term, so they get a longer sentence in parts.
LONGEST_SENTENCE = 250  # words

_POINT_ZERO = re.compile(r"(?<=\d)\.0(?=[,\]}])")


@dataclass(frozen=True)
class Analyzer:
    """Tables of words, a grammar, rules, their weights and a scale, which turn trees into terms.

    It never changes: `dataclasses.replace` makes another.
    """

    entries: Sequence[Entry] = field(repr=False)
    grammar: Grammar = field(repr=False)
    preset_name: str
    disabled: frozenset[str]
    weights: Mapping[str, float] = field(repr=False)
    scale: Scale
    # How the tokenizer cuts a term such as "can't-miss".
    split: Split = field(repr=False, compare=False)
    nouns: tuple[Noun, ...] = field(default=(), repr=False)
    spellings: tuple[Spelling, ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        self.preset.check(self.disabled, self.weights)

    def __reduce__(self) -> tuple:
        return Analyzer, tuple(getattr(self, own.name) for own in fields(self))

    @classmethod
    def of_preset(cls, name: str, grammar: Grammar, split: Split) -> "Analyzer":
        """With the preset's own weights and scale, and no entries yet."""
        preset = find_preset(name)
        scale = preset.scale or Scale.from_table(grammar.table.get("scale", {}))
        return cls((), grammar, name, frozenset(), dict(preset.weights), scale, split)

    def with_preset(self, name: str) -> "Analyzer":
        """With that preset's rules and scale. The weights that both have keep their values."""
        new = self.of_preset(name, self.grammar, self.split)
        weights = {key: self.weights.get(key, value) for key, value in new.weights.items()}
        disabled = self.disabled & new.preset.names
        return replace(self, preset_name=name, disabled=disabled, weights=weights, scale=new.scale)

    def with_entries(self, entries: Iterable[Entry]) -> "Analyzer":
        listed = entries if isinstance(entries, LazyEntries) else tuple(entries)
        return replace(self, entries=listed)

    def with_first(self, entries: Sequence[Entry]) -> "Analyzer":
        """With these entries before all that it has."""
        shift = max((entry.rank for entry in entries), default=0) + RANKS_PER_LEXICON
        later = (entry._replace(rank=entry.rank + shift) for entry in self.entries)
        return self.with_entries([*entries, *later])

    @property
    def preset(self) -> Preset:
        return find_preset(self.preset_name)

    @property
    def damping(self) -> Damping:
        return Damping(self.weights["damping"], self.weights["damping_limit"])

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.entries, self.grammar, self.split)

    @cached_property
    def words(self) -> TypeCache[Word]:
        """What it knows of each spelling, lemma and part of speech."""
        rows = self.spellings if correct_spelling.name in self._rules else ()
        speller = Speller(rows, self.grammar.sounds)
        lexicon, classes = self.lexicon, self.grammar.classes
        tests = [(cue_name(rule.name), rule.cue) for rule in self.preset.passes if rule.cue]
        shared: Memo[tuple[str, ...], frozenset[str]] = Memo(frozenset)

        signs_of: Memo[frozenset[str], frozenset[str]] = Memo(
            lambda names: frozenset(cue_name(r.name) for r in self.preset.passes if r.signs & names)
        )

        def know(text: str, lemma: str, pos: str) -> Word:
            word = look_up(text, lemma, pos, lexicon, speller)
            if word.scored or lexicon.knows(word.form) or lexicon.knows(word.lemma):
                word.cues = shared[tuple([name for name, cue in tests if cue(word, classes)])]
            if word.classes and (signs := signs_of[word.classes]):
                word.signs, word.scored = signs, True
            return word

        return TypeCache(know)

    @cached_property
    def target_words(self) -> str:
        """All of the grammar that finding targets needs, as JSON that can be stored with a Doc."""
        names = *opinions.CLASSES, "own_lemma"
        words = {name: sorted(self.grammar.classes[name]) for name in names}
        return json.dumps(words | {"spellings": self.grammar.table.get("spellings", {})})

    @cached_property
    def uses_context(self) -> bool:
        """Whether the polarity tagger has a say. It was tuned beside the default lexicon."""
        is_shipped = isinstance(self.entries, LazyEntries)
        return CONTEXT in self._rules and (is_shipped or not all(e.by_user for e in self.entries))

    def sentence(self, tree: Tree, start: int, stop: int) -> Sentence:
        """Return some words as the rules see them, with no terms or triggers yet."""
        return Sentence(tree, self.grammar, self.noun_index, self.weights, self._rules, start, stop)

    def boilerplate(self, tree: Tree) -> np.ndarray:
        """Return, for each word, whether it is left unscored as no opinion of the writer's."""
        if skips_boilerplate.name in self._rules:
            return find_boilerplate(tree, self.grammar)
        return np.zeros(len(tree.words), bool)

    def sentences(self, tree: Tree) -> Iterator[Sentence]:
        """The sentences that have a term or a trigger, before any pass has run."""
        new_sentence = partial(self.sentence, tree)
        longest = len(tree.words) if self.preset.by_sentence else LONGEST_SENTENCE
        return find_sentences(tree, self.lexicon, new_sentence, longest, self.boilerplate(tree))

    def score(self, tree: Tree, lean: int = 0) -> list[Term]:
        """Every term after the rules, in order. `lean` is the sign of what the texts answer."""
        terms: list[Term] = []
        needs, plans = self._needs, self._plans
        for sentence in self.sentences(tree):
            needed = 0
            for role in sentence.roles:
                needed |= needs[role]
            for apply in plans[needed]:
                apply(sentence)
            terms += sentence.terms.values()
        if tree.labels:
            terms = apply_context(tree, tree.labels, terms, partial(self.sentence, tree))
        if lean:
            terms = apply_lean(tree, terms, self.grammar.classes, lean, self.boilerplate(tree))
        terms.sort(key=attrgetter("node"))
        if self.preset.by_sentence:
            counts = Counter(tree.sentences[term.node] for term in terms)
            weights = [1 / counts[tree.sentences[term.node]] for term in terms]
        else:
            weights = self.damping.weight(np.array([term.value for term in terms])).tolist()
        for term, weight in zip(terms, weights, strict=True):
            term.weight = weight
        return terms

    @cached_property
    def fingerprint(self) -> str:
        """It changes with any table or weight."""
        tables = tuple(self.entries), self.grammar.table, self.nouns, self.spellings
        settings = self.preset_name, sorted(self.disabled), self.weights, self.scale
        # A whole number and its float are one value, as a saved pipeline may give either.
        text = json.dumps([tables, settings], sort_keys=True)
        return hashlib.sha256(_POINT_ZERO.sub("", text).encode()).hexdigest()[:12]

    @cached_property
    def noun_index(self) -> Nouns:
        return Nouns(self.nouns)

    @cached_property
    def _rules(self) -> frozenset[str]:
        return self.preset.names - self.disabled

    @cached_property
    def _needs(self) -> Memo[str, int]:
        """The passes that each role sets off, as bits."""
        passes = list(enumerate(self.preset.passes))
        return Memo(lambda role: sum(1 << bit for bit, rule in passes if role in rule.triggers))

    @cached_property
    def _plans(self) -> Memo[int, tuple[Callable[[Sentence], object], ...]]:
        """The passes to run on a sentence that sets these off."""
        passes = [
            (1 << bit if rule.triggers else -1, rule.apply)
            for bit, rule in enumerate(self.preset.passes)
            if rule.name in self._rules
        ]
        return Memo(lambda needed: tuple([run for bit, run in passes if bit < 0 or bit & needed]))
