"""A language's table of the words that the rules refer to. docs/languages.md explains each part."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple

from ...memo import Memo
from ...spelling import fold

DEGREE_PARTS = "noun_degree", "degree"  # tables of factors, whose words have that role too
PEOPLE = "people"  # the class of the words for groups of people, which learning gives no value
_NONE = frozenset[str]()


def _ending(pattern: str, stem: int) -> re.Pattern[str]:
    """A stem must have some letters, or "has" would be a form of "ha"."""
    return re.compile(f"(?<={'.' * stem})(?:{fold(pattern)})$")


class Formulas(NamedTuple):
    """Some sentences, each with its words run together."""

    whole: frozenset[str]
    beginnings: frozenset[str]


class Grammar:
    """All words are folded, and each stands for a form or a lemma. `table` is as it was written."""

    def __init__(self, table: Mapping[str, Any]) -> None:
        self.table = table
        self.spellings = {fold(k): fold(v) for k, v in table.get("spellings", {}).items()}
        self.sounds = {fold(k): fold(v) for k, v in table.get("sounds", {}).items()}
        self.numbers = {fold(k): str(v) for k, v in table.get("numbers", {}).items()}
        # The keys in capitals are kinds of word, and the others are words.
        stand_ins = table.get("stand_ins", {})
        self.stand_ins = {k if k.isupper() else fold(k): v for k, v in stand_ins.items()}
        commands = table.get("commands", {})
        self.commands = {fold(k): re.compile(f"(?:{v})$") for k, v in commands.items()}
        self.first_person, self.past = (
            re.compile(f"(?:{table.get('verbs', {}).get(name, '$^')})$")
            for name in ("first_person", "past")
        )
        # A degree word has a factor for standing next to its term, and one for standing further.
        self.factors: dict[str, tuple[float, float]] = {}
        roles: dict[str, set[str]] = defaultdict(set)
        for role, words in table.get("triggers", {}).items():
            for word in words:
                roles[fold(word)].add(role)
        for role in DEGREE_PARTS:
            for word, factor in table.get(role, {}).items():
                pair = factor if isinstance(factor, list) else [factor, 1 + (factor - 1) / 2]
                self.factors[fold(word)] = pair[0], pair[1]
                roles[fold(word)].add(role)
        self.roles = {word: frozenset(found) for word, found in roles.items()}
        self.classes: dict[str, frozenset[str]] = defaultdict(frozenset)
        for name, words in table.get("classes", {}).items():
            self.classes[name] = frozenset(map(fold, words))
        classes_of = defaultdict(list)
        for name, words in self.classes.items():
            for word in words:
                classes_of[word].append(name)
        self._classes_of = {word: frozenset(names) for word, names in classes_of.items()}
        self.formulas = Memo(self._formulas)  # the classes that hold whole sentences
        self.derivations = [
            (rule, _ending(ending, 2 if rule == "superlative" else 3), replacements)
            for rule, endings in table.get("derivations", {}).items()
            for ending, replacements in endings.items()
        ]
        patterns = (ending.pattern.partition(")")[2] for _, ending, _ in self.derivations)
        self._any_ending = re.compile("|".join(patterns) or "$^")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grammar) and self.table == other.table

    def classes_of(self, form: str, lemma: str) -> frozenset[str]:
        """Return the names of the classes that a word is in."""
        by_form, by_lemma = self._classes_of.get(form, _NONE), self._classes_of.get(lemma, _NONE)
        return by_lemma if by_form <= by_lemma else by_form | by_lemma

    def _formulas(self, name: str) -> Formulas:
        whole = frozenset(text.replace(" ", "") for text in self.classes[name])
        return Formulas(whole, frozenset(text[:n] for text in whole for n in range(len(text) + 1)))

    def stems(self, form: str) -> list[tuple[str, list[str]]]:
        """List the words that a form may be built on, by each kind of ending that it has."""
        if not self._any_ending.search(form):
            return []
        return [
            (rule, [form[: match.start()] + replacement for replacement in replacements])
            for rule, ending, replacements in self.derivations
            if (match := ending.search(form))
        ]

    def with_parts(self, **parts: Any) -> "Grammar":
        return Grammar({**self.table, **parts})
