"""Find in the tree the things that an opinion is about."""

from collections.abc import Iterable, Mapping

from ..spelling import fold
from .rules.elliptical import read_headings
from .sieve import GAP
from .terms import Term
from .tree import MAX_CLIMB, Tree

CLASSES = (
    *("about", "container", "feeling", "heading", "inside", "liking", "making", "no_target"),
    *("pleasing", "pronoun", "relative", "everything", "onlooker", "indefinite", "contrast_word"),
)

NOUNS = "NOUN", "PROPN"
_LOOSE = "obl", "nmod", "appos", "obj", "parataxis", "dep", "compound", "dislocated", "list"
_LONGEST_TARGET = 4


def _is_only_a_word_of(term: Term, node: int, tree: Tree) -> bool:
    """ "A letdown" and "had a blast" do not judge their own nouns, as "small portions" does."""
    if term.names_a_thing or not term.entry or not term.start <= node < term.stop:
        return False
    return GAP not in term.entry.term or tree.words[node].is_in(fold(term.entry.term).split())


class TargetFinder:
    """It works within a sentence, and gives the head word of each thing."""

    def __init__(
        self, tree: Tree, classes: Mapping[str, frozenset[str]], terms: Iterable[Term]
    ) -> None:
        self.tree = tree
        self.classes = classes
        self.terms = {term.node: term for term in terms}

    def heads(self, term: Term) -> list[int]:
        """One for each of several coordinated things."""
        node = term.node
        if " " in self.tree.words[node].text and self.is_thing(node):
            return [node]  # it has been merged with its noun: "a terrible room"
        finders = (
            self._by_heading,
            self._in_phrase,
            self._by_relation,
            self._by_preposition,
            self._nearest,
        )
        for find in finders:
            things = [
                member
                for head in find(term)
                if self.is_thing(head) or self.tree.words[head].pos != "PRON"
                for member in self.coordinated(head, node)
                if self.is_thing(member) and not _is_only_a_word_of(term, member, self.tree)
            ]
            if things:
                return list(dict.fromkeys(things))
        return []

    def is_a(self, node: int, name: str) -> bool:
        return self.tree.words[node].is_in(self.classes[name])

    def is_thing(self, node: int) -> bool:
        word = self.tree.words[node]
        if word.pos == "PRON":
            return word.form in self.classes["everything"]
        if word.pos not in NOUNS or not word.text[0].isalnum():
            return False
        empty = self.is_a(node, "no_target") or (word.pos == "NOUN" and self.is_a(node, "heading"))
        # "choice" names nothing, and "food choice" does.
        return not empty or (
            node not in self.terms and node - 1 in self.tree.children(node, "compound")
        )

    def coordinated(self, head: int, opinion: int) -> list[int]:
        """ "the food and the wine were good"; but not a conjunct with an opinion of its own."""
        tree = self.tree
        members = [
            other
            for other in tree.children(head, "conj", "appos")
            if other not in self.terms
            and tree.child_in(other, self.classes["contrast_word"], "cc") is None
            and not tree.children(other, "nsubj", "cop", "acl")
            and not self.is_described(other)
        ]
        if tree.relations[opinion] == "amod" and tree.heads[opinion] == head:
            # "great food and service"
            members = [i for i in members if not tree.children(i, "det") and opinion < head]
        return [head, *members]

    def phrase(self, head: int) -> range:
        """A compound is one thing: "work life balance"."""
        tree = self.tree
        start, stop = head, head + 1
        while stop - start < _LONGEST_TARGET and self._joins(start - 1, head, "compound"):
            start -= 1
        while stop - start < _LONGEST_TARGET and self._joins(stop, head, "flat", "compound"):
            stop += 1
        return range(
            start + (tree.words[start].form == "-"), stop - (tree.words[stop - 1].form == "-")
        )

    def subjects(self, predicate: int) -> list[int]:
        tree, found = self.tree, []
        for subject in tree.children(predicate, "nsubj")[-2:]:
            if tree.relations[predicate] == "acl" and self.is_a(subject, "relative"):
                subject = tree.heads[predicate]  # "the soup, which was cold"
            elif self.is_a(subject, "container") or tree.words[subject].pos not in NOUNS:
                subject = [subject, *tree.children(subject, "nmod")][-1]  # "all of the dishes"
            found.append(subject)
        return found

    def _by_heading(self, term: Term) -> list[int]:
        """ "Pros: battery, camera", "lo mejor, la ubicación"."""
        tree, last = self.tree, term.stop - 1
        by_rule = bool(term.steps) and term.steps[0].rule == read_headings.name
        is_heading = self.is_a(last, "heading") and tree.form(last, 1) in (":", "-")
        if not (by_rule or (is_heading and not tree.children(term.node, "cop"))):
            return []
        found, place = [], last + 2
        while tree.form(last, place - last) not in ("", ";", ".") and place < last + MAX_CLIMB:
            if tree.words[place].pos in ("VERB", "AUX") or self.is_a(place, "heading"):
                break
            if tree.relations[place] not in ("compound", "nmod") or tree.form(place, 1) == ",":
                found.append(place)
            place += 1
        return found

    def _by_relation(self, term: Term) -> list[int]:
        tree, node = self.tree, term.node
        for _ in range(MAX_CLIMB):
            word, head, relation = tree.words[node], tree.heads[node], tree.relations[node]
            if relation in ("amod", "compound") and tree.words[head].pos in NOUNS:
                return self._modified(head)
            if self.is_a(node, "feeling") and node == term.node:
                felt = any(self._has_feelings(i) for i in self.subjects(node))
                if (found := self._cause(node)) or felt:
                    return found  # "we were happy with the room"
            if word.pos == "VERB" and (found := self._of_verb(node, term)):
                return found
            subjects = self.subjects(node)
            if word.pos in NOUNS and node == term.node:
                if found := self._of_noun(term, subjects):
                    return found
            elif subjects:
                return self._named(subjects, node)  # "the room was clean"
            if subjects or (relation == "acl" and not self.is_thing(head)):
                return subjects or self._named([head], tree.heads[head])
            if relation == "acl":
                return [head]  # "a room overlooking the noise"
            if relation == "xcomp" and (objects := tree.children(head, "obj")):
                return objects  # "I found the staff rude"
            if relation in ("nmod", "appos") and word.pos != "VERB":
                return self._modified(head)  # "a room with charm"
            alone = relation in ("root", "parataxis", "list") or tree.children(node, "cop")
            if alone and word.pos != "VERB" and (found := self._of_fragment(node, term)):
                return found
            if head == node or relation in ("discourse", "ccomp", "advcl", "parataxis"):
                return []
            if relation == "conj" and tree.words[head].pos in NOUNS and word.pos == "ADJ":
                return self._modified(head)  # "a big room, and clean"
            if relation == "conj" and word.pos == "VERB" and (found := self._nearest(term)):
                return found
            if relation == "conj" and tree.words[head].pos == "VERB":
                return self.subjects(head)
            node = head
        return []

    def _by_preposition(self, term: Term) -> list[int]:
        """ "shame on the council", "we will come back to this hotel"."""
        words = range(term.start, term.stop)
        found = [i for word in words for i in self.tree.children(word, "obl", "nmod", "obj")]
        found = [i for i in found if i not in words and self.is_thing(i)]
        found = [i for i in found if self.is_about(i) or term.stop - term.start > 1]
        return found[:1] or self.tree.children(term.node, "vocative")  # "thank you, Acme"

    def _in_phrase(self, term: Term) -> list[int]:
        """A phrase may hold its own target: "small portions", "never using Acme again"."""
        tree, node = self.tree, term.node
        if term.stop - term.start == 1 or not term.entry:
            return []
        inside, written = range(term.start, term.stop), fold(term.entry.term).split()
        if GAP in written:
            gap = [i for i in inside if self.is_thing(i) and not tree.words[i].is_in(written)]
            if gap and not any(map(self.is_thing, self.subjects(node))):
                return gap[-1:]
        described = any(i in inside for i in tree.children(node, "amod", "nsubj"))
        if tree.relations[node] == "nmod" and tree.words[term.start].pos == "ADP":
            return self._modified(tree.heads[node])  # "carne de alta calidad"
        if self.is_thing(node) and described and not tree.children(node, "cop"):
            return [node]
        objects = [i for i in tree.children(node, "obj") if i in inside]
        if objects and term.names_a_thing and tree.words[node].pos == "VERB":
            return [*self.subjects(node), *objects]  # "the waiter forgot our drinks"
        return [i for i in tree.children(node, "nsubj") if i in inside]

    def _nearest(self, term: Term) -> list[int]:
        """What a verb's complement acts on, or else a thing that the term itself names."""
        tree, node = self.tree, term.node
        for verb in tree.children(node, "xcomp", "csubj", "advcl", "acl"):
            if verb > node and "VerbForm=Fin" not in tree.features[verb]:
                return tree.children(verb, "obj")  # "impossible to get a table"
        if tree.words[node].pos == "VERB":
            return [i for i in tree.children(node, "obj") if self.is_thing(i)]
        return [node] if self.is_thing(node) and not tree.children(node, "cop") else []

    def _has_feelings(self, node: int) -> bool:
        return self.tree.words[node].pos != "NOUN" or self.is_a(node, "onlooker")

    def _named(self, subjects: list[int], predicate: int) -> list[int]:
        """In "the only thing that I disliked was the pillow", the subject stands for a noun."""
        is_noun = self.is_thing(predicate) and self.tree.children(predicate, "cop")
        return [predicate] if is_noun and not self.is_thing(subjects[0]) else subjects

    def _cause(self, node: int) -> list[int]:
        """Whoever has a feeling is not judged by it."""
        found = self.tree.children(node, "obl", "nmod")
        return [i for i in found if self.is_governed(i)][:1]

    def _modified(self, noun: int) -> list[int]:
        """ "great food"; but in "the Ritz is a great hotel" the opinion is of the subject."""
        tree = self.tree
        if tree.relations[noun] == "compound":  # "a good size menu"
            noun = tree.heads[noun]
        if tree.children(noun, "cop"):
            subjects = [i for i in self.subjects(noun) if self.is_thing(i)]
            return [i for i in subjects if i not in self.terms] or [noun]
        if not self.is_thing(noun) or self.is_a(noun, "container"):
            return tree.children(noun, "nmod")[:1] or [noun]  # "a great range of wines"
        verb = tree.heads[noun]
        if tree.relations[noun] == "nsubj" and self.is_thing(verb) and tree.children(verb, "cop"):
            # "the best dish is the tuna"; but "the free bar was a bonus"
            return [noun] if verb in self.terms or self._is_indefinite(verb) else [verb]
        if tree.relations[noun] == "obj" and self.is_a(verb, "making"):
            # "Acme makes fine boots" speaks of both.
            return [noun, *(i for i in self.subjects(verb) if tree.words[i].pos == "PROPN")]
        return [noun]

    def _is_indefinite(self, noun: int) -> bool:
        return self.tree.child_in(noun, self.classes["indefinite"], "det") is not None

    def _of_verb(self, verb: int, term: Term) -> list[int]:
        tree = self.tree
        objects = tree.children(verb, "obj")
        objects = [i for i in objects if not term.start <= i < term.stop or i == term.node]
        subjects = [i for i in self.subjects(verb) if self.is_thing(i)]
        if verb != term.node:
            if tree.relations[term.node] == "xcomp" and any(map(self.is_thing, objects)):
                return objects
            own = [i for i in objects if i != term.node and tree.relations[term.node] != "obj"]
            return subjects or own
        passive = "VerbForm=Part" in tree.features[verb] and not objects
        if self.is_a(verb, "pleasing"):  # "me gusta la piscina", "impressed by the pool"
            return self._cause(verb) if passive else subjects or objects
        if self.is_a(verb, "liking"):  # "Smith criticised Jones", "Jones was criticised"
            if tree.relations[verb] == "acl" and not any(map(self.is_thing, objects)):
                return self._named([tree.heads[verb]], tree.heads[tree.heads[verb]])
            if objects or (passive and subjects):
                return objects or subjects
            return tree.children(verb, "obl", "iobj")[:1] or objects or [verb]
        if subjects:
            return subjects  # "the lift broke"
        if tree.relations[verb] == "acl" and not any(map(self.is_thing, objects)):
            return self._named([tree.heads[verb]], tree.heads[tree.heads[verb]])
        return objects

    def _of_noun(self, term: Term, subjects: list[int]) -> list[int]:
        """ "problems with the wifi", "a battery problem", "mould in the shower", "no towels"."""
        tree, noun = self.tree, term.node
        if any(map(self.is_thing, subjects)):
            return subjects  # "the shower was a joke"
        head = tree.heads[noun]
        if tree.relations[noun] == "nsubj" and self.is_thing(head) and tree.children(head, "cop"):
            return [head]  # "the only drawback was the bathroom"
        if term.entry is None or term.value < 0 < term.prior:
            # "no towels", "no faith in the board"
            return [noun, *filter(self.is_governed, tree.children(noun, "nmod")[:1])]
        beside = tree.children(noun, "nmod")
        if tree.relations[noun] in ("nsubj", "obj"):
            beside += tree.children(tree.heads[noun], "obl")
        beside = [i for i in beside if not term.start <= i < term.stop]
        found = [i for i in beside if self.is_about(i)] or [i for i in beside if self._is_inside(i)]
        found = found or [i for i in tree.children(noun, "compound") if i < term.start]
        return [i for i in found if self.is_thing(i)][:1]

    def _of_fragment(self, node: int, term: Term) -> list[int]:
        """With no verb, the thing stands beside the opinion: "Las empanadas, riquísimas"."""
        tree = self.tree
        near = [
            i
            for i in tree.children(node, *_LOOSE)
            if not tree.children(i, "case") or self.is_about(i)
        ]
        if tree.relations[node] != "root" and not tree.children(node, "cop"):
            near.append(tree.heads[node])
        near = [i for i in near if not term.start <= i < term.stop]
        if node != term.node and self.is_thing(node):
            near.insert(0, node)
        return [i for i in near if self.is_thing(i)][:1]

    def is_about(self, node: int) -> bool:
        return self.tree.child_in(node, self.classes["about"], "case") is not None

    def is_governed(self, node: int) -> bool:
        """Whether it has one of the prepositions that come before a target."""
        return self.is_about(node) or self._is_inside(node)

    def is_described(self, noun: int) -> bool:
        return any(i in self.terms for i in self.tree.children(noun, "amod"))

    def _is_inside(self, node: int) -> bool:
        return self.tree.child_in(node, self.classes["inside"], "case") is not None

    def _joins(self, node: int, head: int, *relations: str) -> bool:
        tree = self.tree
        if not tree.form(head, node - head):
            return False
        if node in self.terms and (tree.words[node].pos not in NOUNS or not self._is_judged(head)):
            return False
        hyphen = tree.words[node].form == "-" and not tree.spaced[node]
        return hyphen or (
            tree.relations[node] in relations and abs(tree.heads[node] - node) <= _LONGEST_TARGET
        )

    def _is_judged(self, noun: int) -> bool:
        """Whether something other than its own parts is said of it."""
        tree = self.tree
        others = (tree.heads[noun], *tree.children(noun, "amod"))
        return any(other in self.terms and other != noun for other in others)
