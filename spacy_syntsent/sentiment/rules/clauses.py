"""Questions that several rules ask of a tree."""

from collections.abc import Iterator

from ..sentence import Sentence
from ..terms import Term
from ..tree import Tree

PREDICATE = frozenset({"amod", "advmod", "compound", "obj", "xcomp"})
COMPLEMENTS = PREDICATE | {"obl", "nmod"}
WHOLE_CLAUSE = COMPLEMENTS | {"nsubj"}
WITH_SUBCLAUSES = WHOLE_CLAUSE | {"ccomp", "acl", "appos", "csubj", "iobj", "flat"}


def clause_words(tree: Tree, node: int, relations: frozenset[str]) -> Iterator[int]:
    """A word, and the words above it for as long as the arcs have these relations."""
    yield node
    for child, relation, head in tree.climb(node):
        is_bare = relation == "conj" and not tree.children(child, "nsubj", "aux", "cop")
        if relation not in relations and not is_bare:
            return
        yield head


def is_presupposed(sentence: Sentence, term: Term) -> bool:
    """Whatever else is wished or asked, "this great company" is said to be great.

    It reads the class `pointing`.
    """
    tree = sentence.tree
    noun = tree.heads[term.node] if tree.relations[term.node] == "amod" else term.node
    if term.kind or tree.children(noun, "cop"):
        return False
    return sentence.has(noun, "pointing", "det")


def first_conjunct(tree: Tree, node: int) -> int:
    """The word whose place in the sentence a list shares: "fire" in "fire, theft and damage"."""
    for child, relation, head in tree.climb(node):
        if relation not in ("conj", "appos") or tree.children(child, "nsubj", "cop"):
            break
        if tree.words[head].pos in ("VERB", "AUX") and tree.words[child].pos != "VERB":
            break
        node = head
    return node
