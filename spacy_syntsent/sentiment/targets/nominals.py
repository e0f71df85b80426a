"""Which words of a tree name things, and how they stand to one another."""

from collections.abc import Iterable, Mapping

from ...spelling import fold
from ..tables.phrases import GAP
from ..terms import Term
from ..tree import Tree

CLASSES = (
    *("about", "container", "contrast_word", "definite", "everything", "feeling", "heading"),
    *("indefinite", "inside", "no_target", "onlooker", "perfect", "relative", "subject_only"),
    "whereabouts",
)

NOUNS = "NOUN", "PROPN"
_LONGEST_TARGET = 4


class Nominals:
    """A tree with its terms. Each thing is known by its head word."""

    def __init__(
        self, tree: Tree, classes: Mapping[str, frozenset[str]], terms: Iterable[Term]
    ) -> None:
        self.tree = tree
        self.classes = classes
        self.terms = {term.node: term for term in terms}
        self._by_sentence: dict[int, set[str]] = {}

    def is_a(self, node: int, name: str) -> bool:
        return name in self.tree.words[node].classes

    def sentence_has(self, node: int, names: frozenset[str]) -> bool:
        """Whether a word of one of these classes is in a word's sentence: a quick first test."""
        tree, number = self.tree, self.tree.sentences[node]
        if (found := self._by_sentence.get(number)) is None:
            words = tree.words[tree.edges[number] : tree.edges[number + 1]]
            found = self._by_sentence[number] = set().union(*[word.classes for word in words])
        return not names.isdisjoint(found)

    def is_thing(self, node: int) -> bool:
        word = self.tree.words[node]
        if word.pos == "PRON":
            return word.form in self.classes["everything"]
        if not (word.pos in NOUNS or self._stands_as_a_noun(node)) or not word.text[0].isalnum():
            return False
        empty = "no_target" in word.classes or (word.pos == "NOUN" and "heading" in word.classes)
        # "choice" names nothing, and "food choice" does.
        return not empty or (
            node not in self.terms
            and (node - 1 in self.tree.children(node, "compound") or self._is_spoken_of(node))
        )

    def _stands_as_a_noun(self, node: int) -> bool:
        """Whatever its tag: "we loved the tasting"."""
        tree = self.tree
        if tree.words[node].pos != "VERB" or tree.relations[node] != "obj" or node in self.terms:
            return False
        return tree.has(node, "definite", "det")

    def _is_spoken_of(self, noun: int) -> bool:
        """An empty noun names something in "the hours are brutal"."""
        tree, head = self.tree, self.tree.heads[noun]
        if tree.relations[noun] != "nsubj" or tree.words[head].pos != "ADJ":
            return False
        known = tree.has(noun, "definite", "det")
        return known and self.is_a(noun, "subject_only")

    def is_plural(self, node: int) -> bool:
        word = self.tree.words[node]
        return word.form != word.lemma and word.form.endswith("s")

    def is_indefinite(self, noun: int) -> bool:
        return self.tree.has(noun, "indefinite", "det")

    def is_about(self, node: int) -> bool:
        return self.tree.has(node, "about", "case")

    def is_inside(self, node: int) -> bool:
        return self.tree.has(node, "inside", "case")

    def is_governed(self, node: int) -> bool:
        """Whether it has one of the prepositions that come before a target."""
        return self.is_about(node) or self.is_inside(node)

    def is_a_landmark(self, node: int, head: int) -> bool:
        """The city is not judged in "a great location in the city"."""
        return self.is_a(head, "whereabouts") and self.is_inside(node)

    def is_described(self, noun: int) -> bool:
        return any(i in self.terms for i in self.tree.children(noun, "amod"))

    def has_feelings(self, node: int) -> bool:
        return self.tree.words[node].pos != "NOUN" or self.is_a(node, "onlooker")

    def is_felt(self, node: int) -> bool:
        """Whether it is the state of the one who judges, unlike in "it has disappointed me"."""
        is_verb = self.tree.words[node].pos == "VERB"
        return self.is_a(node, "feeling") and not (is_verb and self.is_active(node))

    def is_active(self, verb: int) -> bool:
        perfect = any(self.is_a(i, "perfect") for i in self.tree.children(verb, "aux")[-1:])
        return perfect or bool(self.tree.children(verb, "obj"))

    def things_in_gap(self, term: Term) -> list[int]:
        """As "Acme" is in "puts Acme to shame"."""
        written = fold(term.entry.term).split() if term.entry else []
        words = range(term.start, term.stop) if GAP in written else ()
        return [i for i in words if self.is_thing(i) and not self.tree.words[i].is_in(written)]

    def subjects(self, predicate: int) -> list[int]:
        tree, found = self.tree, []
        for subject in tree.children(predicate, "nsubj")[-2:]:
            if tree.relations[predicate] == "acl" and self.is_a(subject, "relative"):
                subject = tree.heads[predicate]  # "the soup, which was cold"
            elif self.is_a(subject, "container") or tree.words[subject].pos not in NOUNS:
                subject = [subject, *tree.children(subject, "nmod")][-1]  # "all of the dishes"
            found.append(subject)
        return found

    def coordinated(self, head: int, opinion: int) -> list[int]:
        """ "the food and the wine were good"; but not a conjunct with an opinion of its own."""
        tree = self.tree
        members = [
            other
            for other in tree.children(head, "conj", "appos")
            if other not in self.terms
            and not tree.has(other, "contrast_word", "cc")
            and not tree.children(other, "nsubj", "cop", "acl")
            and not self.is_described(other)
            and not (other + 1 in self.terms and tree.heads[other + 1] == other)
        ]
        if tree.relations[opinion] == "amod" and tree.heads[opinion] == head:
            # "great food and service"
            members = [i for i in members if not tree.children(i, "det") and opinion < head]
            first = tree.heads[head]
            if opinion > head and tree.relations[head] == "conj" and head - first == 2:
                # "comida y servicio excelentes"
                members += [first] if self.is_plural(opinion) and first not in self.terms else []
        return [head, *members]

    def phrase(self, head: int) -> range:
        """A compound is one thing: "work life balance"."""
        tree = self.tree
        start, stop = head, head + 1
        while stop - start < _LONGEST_TARGET and self._joins(start - 1, head, "compound"):
            start -= 1
        while stop - start < _LONGEST_TARGET and self._joins(stop, head, "flat", "compound"):
            stop += 1
        start += tree.words[start].form == "-"
        return range(start, stop - (tree.words[stop - 1].form == "-"))

    def _joins(self, node: int, head: int, *relations: str) -> bool:
        tree = self.tree
        if not tree.form(head, node - head):
            return False
        if node in self.terms and (tree.words[node].pos not in NOUNS or not self._is_judged(head)):
            return False
        hyphen = tree.words[node].form == "-" and not tree.spaced[node]
        is_near = abs(tree.heads[node] - node) <= _LONGEST_TARGET
        return hyphen or (is_near and tree.relations[node] in relations)

    def _is_judged(self, noun: int) -> bool:
        """Whether something other than its own parts is said of it."""
        tree = self.tree
        others = (tree.heads[noun], *tree.children(noun, "amod"))
        return any(other in self.terms and other != noun for other in others)
