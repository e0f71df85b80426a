"""The one engine behind every preset: match the terms, run the rules, weigh the results."""

from collections.abc import Iterable
from functools import partial

from ..memo import Memo
from .lexicon import Lexicon
from .matching import find_sentences
from .presets import Preset, Rule
from .sentence import Sentence
from .terms import Term
from .tree import Tree


class Engine:
    def __init__(self, lexicon: Lexicon, preset: Preset, disable: Iterable[str] = ()) -> None:
        self.lexicon = lexicon
        self.preset = preset
        self.rules = preset.rules - set(disable)
        self._plans: Memo[frozenset[str], list[Rule]] = Memo(self._plan)

    def sentences(self, tree: Tree) -> Iterable[Sentence]:
        """The sentences that have a term or a trigger, before any rule has run."""
        settings = tree, self.lexicon.grammar, self.preset.weights, self.rules
        return find_sentences(tree, self.lexicon, partial(Sentence, *settings))

    def score(self, tree: Tree) -> list[Term]:
        terms: list[Term] = []
        for sentence in self.sentences(tree):
            for rule in self._plans[frozenset(sentence.roles)]:
                rule.apply(sentence)
            self._weigh(sentence)
            terms += sentence.terms.values()
        return terms

    def _plan(self, roles: frozenset[str]) -> list[Rule]:
        passes = (rule for rule in self.preset.passes if rule.name in self.rules)
        return [rule for rule in passes if not rule.needs or rule.needs & roles]

    def _weigh(self, sentence: Sentence) -> None:
        if self.preset.by_sentence:
            for term in sentence.terms.values():
                term.weight = 1 / len(sentence.terms)
            return
        damping, limit = sentence.weights["damping"], sentence.weights["damping_limit"]
        for term in sentence.terms.values():
            size = abs(term.value)
            term.weight = size + damping * (size if size < limit else limit)
