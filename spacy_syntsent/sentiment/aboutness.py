"""Find in the tree the things that an opinion is about."""

from collections.abc import Mapping, Sequence

from .grammar import Grammar
from .tree import MAX_CLIMB, Tree

_NOUNS = ("NOUN", "PROPN")
_LONGEST_TARGET = 4


class TargetFinder:
    def __init__(self, tree: Tree, grammar: Grammar, terms: Mapping[int, Sequence[int]]) -> None:
        """`terms` gives the words of each opinion, by the word that stands for it."""
        self.tree = tree
        self.classes = grammar.classes
        self.terms = terms

    def targets(self, node: int) -> list[range]:
        """Short phrases, such as "battery life": one for each of several coordinated things."""
        things = [
            member
            for head in self._things(node)
            for member in self._coordinated(head, node)
            if self._is_thing(member) and (member == node or member not in self.terms[node][1:])
        ]
        return [self._phrase(thing) for thing in dict.fromkeys(things)]

    def _things(self, node: int) -> list[int]:
        tree = self.tree
        for _ in range(MAX_CLIMB):
            word, head, relation = tree.words[node], tree.heads[node], tree.relations[node]
            if relation in ("amod", "compound") and tree.words[head].pos in _NOUNS:
                return self._modified(head)
            if word.pos == "VERB" and (found := self._of_verb(node)) is not None:
                return found
            if subjects := tree.children(node, "nsubj"):
                return self._subject(subjects[-1], node)  # "the room was clean"
            if word.pos in _NOUNS and (found := self._of_noun(node)):
                return found
            if relation == "acl":
                return [head]  # "a room overlooking the noise"
            if relation == "xcomp" and (objects := tree.children(head, "obj")):
                return objects  # "I found the staff rude"
            if relation in ("nmod", "appos") and word.pos != "VERB":
                return self._modified(head)  # "a room with charm"
            alone = relation in ("root", "parataxis", "list") or tree.children(node, "cop")
            if alone and (found := self._of_fragment(node)):
                return found
            if head == node or relation in ("discourse", "ccomp", "advcl", "parataxis"):
                return []
            if relation == "conj" and tree.words[head].pos in _NOUNS and word.pos == "ADJ":
                return self._modified(head)  # "a big room, and clean"
            node = head
        return []

    def _modified(self, noun: int) -> list[int]:
        """ "great food"; but in "the Ritz is a great hotel" the opinion is of the subject."""
        tree = self.tree
        if tree.children(noun, "cop") and (subjects := tree.children(noun, "nsubj")):
            named = [found for found in self._subject(subjects[-1], noun) if self._is_thing(found)]
            return named or [noun]
        if tree.words[noun].is_in(self.classes["container"]):  # "a great selection of wines"
            return [noun, *tree.children(noun, "nmod")][-1:]
        return (
            [noun] if self._is_thing(noun) else self._things(noun) if noun not in self.terms else []
        )

    def _of_verb(self, verb: int) -> list[int] | None:
        """None if the verb's own arguments do not say."""
        tree = self.tree
        word, subjects, objects = (
            tree.words[verb],
            tree.children(verb, "nsubj"),
            tree.children(verb, "obj"),
        )
        subjects = [found for subject in subjects for found in self._subject(subject, verb)]
        things = [found for found in (*subjects, *objects) if self._is_thing(found)]
        if word.is_in(self.classes["pleasing"]):
            return things[:1] or None  # "me gusta la piscina"
        if verb in self.terms and (
            word.is_in(self.classes["liking"]) or not set(subjects) & set(things)
        ):
            if tree.relations[verb] == "acl" and not any(map(self._is_thing, objects)):
                return [tree.heads[verb]]  # "the soup that I loved"
            others = [
                i
                for i in tree.children(verb, "obl")
                if tree.child_in(i, self.classes["about"], "case") is not None
            ]
            return [i for i in objects if self._is_thing(i)] or others or things or None
        return things[:1] or None

    def _of_noun(self, noun: int) -> list[int]:
        """ "problems with the wifi", "a battery problem", "no towels"."""
        tree = self.tree
        if noun not in self.terms:
            return []
        about = [
            i
            for i in tree.children(noun, "nmod")
            if tree.child_in(i, self.classes["about"], "case") is not None
        ]
        found = about or [i for i in tree.children(noun, "compound") if i not in self.terms[noun]]
        return found or ([noun] if tree.form(noun, -1) in self.classes["absent"] else [])

    def _of_fragment(self, node: int) -> list[int]:
        """With no verb, the thing stands beside the opinion: "Las empanadas, riquísimas"."""
        tree = self.tree
        near = tree.children(
            node, "obl", "nmod", "appos", "obj", "parataxis", "dep", "compound", "dislocated"
        )
        near = [
            i
            for i in near
            if not tree.children(i, "case")
            or tree.child_in(i, self.classes["about"], "case") is not None
        ]
        if tree.relations[node] != "root" and not tree.children(node, "cop"):
            near.append(tree.heads[node])
        return [i for i in near if self._is_thing(i)][:1]

    def _subject(self, subject: int, predicate: int) -> list[int]:
        tree = self.tree
        if tree.relations[predicate] == "acl" and tree.words[subject].is_in(
            self.classes["relative"]
        ):
            return [tree.heads[predicate]]  # "the soup, which was cold"
        if tree.words[subject].is_in(self.classes["container"]):
            return [subject, *tree.children(subject, "nmod")][-1:]
        return [subject]

    def _coordinated(self, head: int, opinion: int) -> list[int]:
        """ "the food and the wine were good"; but not a conjunct with an opinion of its own."""
        tree = self.tree
        members = [
            other
            for other in tree.children(head, "conj")
            if not tree.children(other, "nsubj", "cop", "amod", "acl") and other not in self.terms
        ]
        if tree.relations[opinion] == "amod":  # "great food and service"
            members = [
                other for other in members if not tree.children(other, "det") and opinion < head
            ]
        return [head, *members]

    def _is_thing(self, node: int) -> bool:
        word = self.tree.words[node]
        return (
            word.pos in _NOUNS
            and word.text[0].isalnum()
            and not word.is_in(self.classes["no_target"])
        )

    def _phrase(self, head: int) -> range:
        tree = self.tree
        start, stop = head, head + 1
        while stop - start < _LONGEST_TARGET and self._joins(start - 1, head, "compound"):
            start -= 1
        while stop - start < _LONGEST_TARGET and self._joins(stop, head, "flat", "compound"):
            stop += 1
        return range(
            start + (tree.words[start].form == "-"), stop - (tree.words[stop - 1].form == "-")
        )

    def _joins(self, node: int, head: int, *relations: str) -> bool:
        tree = self.tree
        if not tree.form(head, node - head) or node in self.terms:
            return False
        hyphen = tree.words[node].form == "-" and not tree.spaced[node]
        return hyphen or (
            tree.relations[node] in relations and abs(tree.heads[node] - node) <= _LONGEST_TARGET
        )
