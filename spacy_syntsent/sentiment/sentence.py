"""One sentence as the rules see it: its terms, its triggers and the settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from .tables.grammar import PEOPLE, Grammar
from .tables.nouns import PERSON, Nouns, names_in
from .terms import Term, Trigger
from .tree import Tree

SEVERAL = "several terms"  # a cue, as the kinds of entries are
_MOST_TRIGGERS_A_WORD = 6


def cue_name(rule_name: str) -> str:
    return f"cue of {rule_name}"


def attach(attached: dict[int, list[Trigger]], trigger: Trigger, node: int) -> None:
    """Note that a trigger modifies a word, which keeps only its nearest few."""
    modifiers = attached.setdefault(node, [])
    modifiers.append(trigger)
    if len(modifiers) > _MOST_TRIGGERS_A_WORD:
        modifiers.remove(max(modifiers, key=lambda other: abs(other.node - node)))


@dataclass(slots=True)
class Sentence:
    tree: Tree
    grammar: Grammar
    nouns: Nouns
    weights: Mapping[str, float]
    rules: frozenset[str]  # those that are switched on
    start: int
    stop: int
    terms: dict[int, Term] = field(default_factory=dict)  # by node
    triggers: dict[int, Trigger] = field(default_factory=dict)  # by each of their words
    attached: dict[int, list[Trigger]] = field(default_factory=dict)  # by the word they modify
    roles: set[str] = field(default_factory=set)  # of its triggers, and the cues of its terms
    _cued: dict[str, dict[int, Term]] = field(default_factory=dict)  # by cue, and by node
    _in_order: list[Trigger] = field(default_factory=list)

    def add_trigger(self, trigger: Trigger) -> None:
        for token in trigger.tokens:
            self.triggers[token] = trigger
        self.roles |= trigger.roles
        self._in_order.append(trigger)
        tree = self.tree
        head = tree.heads[trigger.node]
        if head != trigger.node:
            # Function words have no dependents of their own: "not" in "is not" belongs above.
            above = tree.heads[head] if tree.relations[head] in ("aux", "cop") else head
            attach(self.attached, trigger, above)

    def add(self, term: Term) -> None:
        """Add a term that the matcher found."""
        if self.terms:
            self.roles.add(SEVERAL)
        if term.entry and term.entry.kind:
            self.roles.add(term.entry.kind)
        self.terms[term.node] = term
        for word in self.tree.words[term.start : term.stop]:
            for cue in word.cues:
                self.roles.add(cue)
                self._cued.setdefault(cue, {})[term.node] = term

    def candidates(self, rule_name: str) -> list[Term]:
        """Return the terms that are still there, and have a word that meets a rule's `cue`."""
        cued = self._cued.get(cue_name(rule_name), {})
        return [term for node, term in cued.items() if self.terms.get(node) is term]

    def add_term(self, start: int, stop: int, node: int) -> Term:
        """Add a term with no entry, for a rule to give a value."""
        term = self.terms[node] = Term(start, stop, node, None, 0.0, 0.0, 0.0)
        return term

    def use(self, trigger: Trigger) -> range:
        """A word that shifts a term is not a term itself: "terribly" in "terribly nice"."""
        trigger.used = True
        self.terms.pop(trigger.node, None)
        return trigger.tokens

    def modifier(self, node: int, role: str) -> Trigger | None:
        """Return a trigger with this role that depends on the word."""
        for trigger in self.attached.get(node, ()):
            if role in trigger.roles:
                return trigger
        return None

    def trigger(self, node: int, role: str) -> Trigger | None:
        """Return the trigger with this role that the word is, or is part of."""
        trigger = self.triggers.get(node)
        return trigger if trigger and role in trigger.roles else None

    def with_role(self, role: str) -> list[Trigger]:
        return [t for t in self._in_order if role in t.roles] if role in self.roles else []

    def is_a(self, node: int, name: str) -> bool:
        """Whether a word is in one of the grammar's classes."""
        return name in self.tree.words[node].classes

    def names_a(self, node: int, name: str) -> bool:
        """Whether a noun's main class in the table of nouns is in one of the grammar's classes."""
        row = self.nouns.find(self.tree, node)
        return row is not None and names_in(row.classes)[0] in self.grammar.classes[name]

    def is_a_person(self, node: int) -> bool:
        row = self.nouns.find(self.tree, node)
        return self.is_a(node, PEOPLE) or bool(row and PERSON in names_in(row.classes))

    def has(self, node: int, name: str, *relations: str) -> bool:
        """Whether a word has a dependent, by one of these relations, in a class of the grammar."""
        return self.tree.has(node, name, *relations)

    def beside(self, node: int, offset: int, name: str) -> bool:
        """Whether the form of a word's neighbour is in a class of the grammar."""
        return self.tree.form(node, offset) in self.grammar.classes[name]
