"""Find in the tree the things that an opinion is about."""

from collections.abc import Container, Mapping, Sequence

from .tree import MAX_CLIMB, Tree

CLASSES = "about", "container", "liking", "no_target", "pleasing", "pronoun", "relative"

_NOUNS = ("NOUN", "PROPN")
_LOOSE = "obl", "nmod", "appos", "obj", "parataxis", "dep", "compound", "dislocated"
_LONGEST_TARGET = 4


class TargetFinder:
    def __init__(
        self,
        tree: Tree,
        classes: Mapping[str, frozenset[str]],
        terms: Mapping[int, Sequence[int]],
        missing: Container[int],
    ) -> None:
        """`terms` gives the words of each opinion, by the word that stands for it. Those in
        `missing` complain that the very thing they name is not there.
        """
        self.missing = missing
        self.tree = tree
        self.classes = classes
        self.terms = terms

    def targets(self, node: int) -> list[range]:
        """Short phrases, such as "battery life": one for each of several coordinated things."""
        for find in (self._by_relation, self._by_preposition, self._by_antecedent):
            things = [
                member
                for head in find(node)
                for member in self._coordinated(head, node)
                if self._is_thing(member) and (member == node or member not in self.terms[node])
            ]
            if things:
                return [self._phrase(thing) for thing in dict.fromkeys(things)]
        return []

    def _by_relation(self, node: int) -> list[int]:
        tree = self.tree
        for _ in range(MAX_CLIMB):
            word, head, relation = tree.words[node], tree.heads[node], tree.relations[node]
            if relation in ("amod", "compound") and tree.words[head].pos in _NOUNS:
                return self._modified(head)
            if word.pos == "VERB" and (found := self._of_verb(node)):
                return found
            if subjects := self._subjects(node):
                return subjects  # "the room was clean"
            if word.pos in _NOUNS and node in self.terms and (found := self._of_noun(node)):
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

    def _by_preposition(self, node: int) -> list[int]:
        """ "I was happy with the room", "we will come back to this hotel"."""
        found = self.tree.children(node, "obl", "nmod", "obj")
        return [i for i in found if self._is_about(i) or len(self.terms[node]) > 1]

    def _by_antecedent(self, node: int) -> list[int]:
        """ "we had the soup, and it was great": a pronoun is a thing of the clause before."""
        tree = self.tree
        for clause, relation, before in tree.climb(node):
            if tree.child_in(clause, self.classes["pronoun"], "nsubj", "obj") is not None:
                if relation not in ("conj", "parataxis", "advcl"):
                    break
                things = filter(self._is_thing, tree.children(before, "nsubj", "obj"))
                return [thing for thing in things if thing < clause][-1:]
        return []

    def _modified(self, noun: int) -> list[int]:
        """ "great food"; but in "the Ritz is a great hotel" the opinion is of the subject."""
        tree = self.tree
        if tree.relations[noun] == "compound":  # "a good size menu"
            noun = tree.heads[noun]
        if tree.children(noun, "cop"):
            named = [i for i in self._subjects(noun) if self._is_thing(i) and i not in self.terms]
            return named or [noun]
        if self._is_thing(noun) and not tree.words[noun].is_in(self.classes["container"]):
            return [noun]
        return tree.children(noun, "nmod")[:1]  # "a great range of wines"

    def _of_verb(self, verb: int) -> list[int]:
        tree = self.tree
        word, objects = tree.words[verb], tree.children(verb, "obj")
        subjects = [i for i in self._subjects(verb) if self._is_thing(i)]
        if verb not in self.terms or word.is_in(self.classes["pleasing"]):
            return subjects or objects  # "me gusta la piscina"
        if subjects and not word.is_in(self.classes["liking"]):
            return subjects  # "the lift broke"
        if tree.relations[verb] == "acl" and not any(map(self._is_thing, objects)):
            return [tree.heads[verb]]  # "the soup that I loved"
        return objects or self._by_preposition(verb) or subjects

    def _of_noun(self, noun: int) -> list[int]:
        """ "problems with the wifi", "a battery problem", "no towels"."""
        tree = self.tree
        found = [i for i in tree.children(noun, "nmod") if self._is_about(i)]
        found = found or [i for i in tree.children(noun, "compound") if i not in self.terms[noun]]
        return found or ([noun] if noun in self.missing else [])

    def _of_fragment(self, node: int) -> list[int]:
        """With no verb, the thing stands beside the opinion: "Las empanadas, riquísimas"."""
        tree = self.tree
        near = [
            i
            for i in tree.children(node, *_LOOSE)
            if not tree.children(i, "case") or self._is_about(i)
        ]
        if tree.relations[node] != "root" and not tree.children(node, "cop"):
            near.append(tree.heads[node])
        return [i for i in near if self._is_thing(i)][:1]

    def _subjects(self, predicate: int) -> list[int]:
        tree, found = self.tree, []
        for subject in tree.children(predicate, "nsubj")[:1]:
            word = tree.words[subject]
            if tree.relations[predicate] == "acl" and word.is_in(self.classes["relative"]):
                subject = tree.heads[predicate]  # "the soup, which was cold"
            elif word.is_in(self.classes["container"]) or word.pos not in _NOUNS:
                subject = [subject, *tree.children(subject, "nmod")][-1]  # "all of the dishes"
            found.append(subject)
        return found

    def _is_about(self, node: int) -> bool:
        return self.tree.child_in(node, self.classes["about"], "case") is not None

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
