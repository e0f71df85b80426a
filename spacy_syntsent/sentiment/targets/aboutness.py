"""Find in the tree the things that an opinion is about."""

from ...spelling import fold
from ..rules.denying import relieves
from ..rules.headings import read_headings
from ..tables.phrases import GAP
from ..terms import Term
from ..tree import MAX_CLIMB, Tree
from .nominals import NOUNS, Nominals

CLASSES = "aspect", "cleft", "liking", "occasion", "pleasing"

_LOOSE = "obl", "nmod", "appos", "obj", "parataxis", "dep", "compound", "dislocated", "list"


def _is_only_a_word_of(term: Term, node: int, tree: Tree) -> bool:
    """ "A letdown" and "had a blast" do not judge their own nouns, as "small portions" does."""
    if not term.entry or not term.start <= node < term.stop:
        return False
    if term.names_a_thing:  # but "a short walk" praises what is near
        word = tree.words[node]
        return "whereabouts" in word.classes and "aspect" not in word.classes
    return GAP not in term.entry.term or tree.words[node].is_in(fold(term.entry.term).split())


class TargetFinder(Nominals):
    """It works within a sentence, and gives the head word of each thing."""

    def heads(self, term: Term) -> list[int]:
        """One for each of several coordinated things."""
        node = term.node
        if " " in self.tree.words[node].text and self.is_thing(node):
            return [node]  # it has been merged with its noun: "a terrible room"
        finders = [self._in_phrase, self._by_relation, self._by_preposition, self._nearest]
        if term.steps or self.is_a(term.stop - 1, "heading"):
            finders[:0] = self._by_heading, self._by_remedy
        for find in finders:
            if not (found := find(term)):
                continue
            found = [i for i in found if self.tree.words[i].pos != "PRON" or self.is_thing(i)]
            things = [i for head in found for i in self.coordinated(head, node) if self.is_thing(i)]
            things = [i for i in things if not _is_only_a_word_of(term, i, self.tree)]
            if things:
                return list(dict.fromkeys(things))
        return []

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

    def _by_remedy(self, term: Term) -> list[int]:
        """What "fixed the annoying lag" is praised, and the lag is not."""
        steps = (step for step in term.steps if step.rule == relieves.name and step.tokens)
        verbs = (self.tree.top(step.tokens) for step in steps)
        return [i for verb in verbs if self.tree.children(verb, "obj") for i in self.subjects(verb)]

    def _in_phrase(self, term: Term) -> list[int]:
        """A phrase may hold its own target: "small portions", "never using Acme again"."""
        tree, node = self.tree, term.node
        if term.stop - term.start == 1 or not term.entry:
            return []
        inside, gap = range(term.start, term.stop), self.things_in_gap(term)
        if gap and not any(map(self.is_thing, self.subjects(node))):
            return gap[-1:]
        described = any(i in inside for i in tree.children(node, "amod", "nsubj"))
        if tree.relations[node] == "nmod" and tree.words[term.start].pos == "ADP":
            return self._modified(tree.heads[node])  # "carne de alta calidad"
        if self.is_thing(node) and described and not tree.children(node, "cop"):
            return [node]
        objects = [i for i in tree.children(node, "obj") if i in inside]
        if objects and term.names_a_thing and tree.words[node].pos == "VERB":
            # "the waiter forgot our drinks", "we found a beetle in the kitchen"
            places = filter(self.is_inside, tree.children(objects[0], "nmod"))
            return [*self.subjects(node), *objects, *places]
        return [i for i in tree.children(node, "nsubj") if i in inside]

    def _by_relation(self, term: Term) -> list[int]:
        tree, node = self.tree, term.node
        for _ in range(MAX_CLIMB):
            word, head, relation = tree.words[node], tree.heads[node], tree.relations[node]
            if relation in ("amod", "compound") and tree.words[head].pos in NOUNS:
                return self._modified(head)
            if node == term.node and self.is_felt(node):
                felt = any(self.has_feelings(i) for i in self.subjects(node))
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
                # "I found the staff rude"; and who "made our stay perfect" is praised too.
                return objects + (self.subjects(head) if self.is_a(objects[0], "occasion") else [])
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
                pleases = self.is_a(node, "pleasing")  # "mi mujer pidió pulpo y no le gustó"
                subjects = self.subjects(head)
                return [i for i in subjects if not (pleases and self.is_a(i, "onlooker"))]
            node = head
        return []

    def _by_preposition(self, term: Term) -> list[int]:
        """ "shame on the council", "we will come back to this hotel"."""
        words = range(term.start, term.stop)
        found = [i for word in words for i in self.tree.children(word, "obl", "nmod", "obj")]
        found = [i for i in found if i not in words and self.is_thing(i)]
        found = [i for i in found if not self.is_a_landmark(i, self.tree.heads[i])]
        found = [i for i in found if self.is_about(i) or term.stop - term.start > 1]
        return found[:1] or self.tree.children(term.node, "vocative")  # "well done, Acme"

    def _nearest(self, term: Term) -> list[int]:
        """What a verb's complement acts on, or else a thing that the term itself names."""
        tree, node = self.tree, term.node
        purposes = () if tree.words[node].pos == "VERB" else ("advcl",)
        for verb in tree.children(node, "xcomp", "csubj", "acl", *purposes):
            if verb > node and "VerbForm=Fin" not in tree.features[verb]:
                return tree.children(verb, "obj")  # "impossible to get a table"
        if tree.words[node].pos == "VERB":
            return [i for i in tree.children(node, "obj") if self.is_thing(i)]
        return [node] if self.is_thing(node) and not tree.children(node, "cop") else []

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
            subjects = [i for i in self.subjects(noun) if self.is_thing(i) and i not in self.terms]
            # "the inn is in a lovely spot" praises both.
            is_a_place = self.is_inside(noun) and self.is_described(noun)
            return subjects if subjects and not is_a_place else [*subjects, noun]
        if not self.is_thing(noun) or self.is_a(noun, "container"):
            # "a great range of wines"
            return tree.children(noun, "nmod")[:1] or [noun]
        verb = tree.heads[noun]
        if tree.relations[noun] == "nsubj" and self.is_thing(verb) and tree.children(verb, "cop"):
            # "the best dish is the tuna"; but "the free bar was a bonus"
            return [noun] if verb in self.terms or self.is_indefinite(verb) else [verb]
        return [noun]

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
        by_onlookers = bool(subjects) and self.is_a(subjects[0], "onlooker")
        if by_onlookers and tree.relations[term.stop - 1] == "case":
            return [tree.heads[term.stop - 1]]  # "investors lost confidence in Acme"
        passive = "VerbForm=Part" in tree.features[verb] and not self.is_active(verb)
        if self.is_a(verb, "pleasing"):  # "me gusta la piscina", "impressed by the pool"
            return self._cause(verb) if passive else subjects or objects
        if self.is_a(verb, "liking"):  # "Smith criticised Jones", "Jones was criticised"
            if tree.relations[verb] == "acl" and not any(map(self.is_thing, objects)):
                return self._named([tree.heads[verb]], tree.heads[tree.heads[verb]])
            if objects or (passive and subjects):
                return objects or subjects
            others = tree.children(verb, "obl", "iobj")[:1]
            return [i for i in others if not self.is_a(i, "onlooker")] or [verb]
        if by_onlookers:
            return [i for i in tree.children(verb, "obl") if self.is_about(i)][:1] or subjects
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
            own = [] if self.is_a(noun, "container") else [noun]  # "plenty of shops"
            return [*own, *filter(self.is_governed, tree.children(noun, "nmod")[:1])]
        given = any(tree.words[i].pos == "PRON" for i in tree.children(head, "iobj", "obl"))
        if tree.relations[noun] == "obj" and given and any(map(self.is_thing, self.subjects(head))):
            return self.subjects(head)  # "el colchón me dio dolor de espalda"
        beside = tree.children(noun, "nmod")
        if tree.relations[noun] in ("nsubj", "obj"):
            beside += tree.children(tree.heads[noun], "obl")
        beside = [i for i in beside if not term.start <= i < term.stop]
        beside = [i for i in beside if not self.is_a_landmark(i, noun)]
        found = [i for i in beside if self.is_about(i)] or [i for i in beside if self.is_inside(i)]
        found = found or [i for i in tree.children(noun, "compound") if i < term.start]
        return [i for i in found if self.is_thing(i)][:1]

    def _of_fragment(self, node: int, term: Term) -> list[int]:
        """With no verb, the thing stands beside the opinion: "Las empanadas, riquísimas"."""
        tree = self.tree
        near = tree.children(node, *_LOOSE)
        near = [i for i in near if not tree.children(i, "case") or self.is_about(i)]
        if tree.relations[node] != "root" and not tree.children(node, "cop"):
            near.append(tree.heads[node])
        near = [i for i in near if not term.start <= i < term.stop]
        # "qué vergüenza lo de Acme"
        near += [i for own in near if self.is_a(own, "cleft") for i in tree.children(own, "nmod")]
        if node != term.node and self.is_thing(node):
            near.insert(0, node)
        return [i for i in near if self.is_thing(i)][:1]
