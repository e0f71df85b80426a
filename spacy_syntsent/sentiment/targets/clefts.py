"""Sentences that give the opinion first, and then name its thing: "the best part was the pool"."""

from ..terms import Term
from .aboutness import TargetFinder
from .nominals import NOUNS

CLASSES = "cleft", "definite", "heading", "no_target", "redeeming", "sole"

_EMPTY = frozenset({"cleft", "heading", "no_target"})
_LONGEST_SUBJECT = 8  # words, from the opinion to the copula
_LONGEST_NAME = 5


def named_last(finder: TargetFinder, term: Term) -> list[int]:
    """As in "what I loved was the garden" and "la única pega es el ascensor"."""
    tree, last = finder.tree, term.stop - 1
    if not finder.sentence_has(last, _EMPTY) or not _stands_for_a_thing(finder, term):
        return []
    for node in range(term.stop, term.stop + _LONGEST_SUBJECT):
        if not tree.form(last, node - last) or tree.words[node].pos in ("CCONJ", "VERB"):
            break
        if tree.words[node].pos == "AUX" and tree.relations[node] != "aux":
            return _named_after(finder, node, term)
    return []


def spares_its_thing(finder: TargetFinder, term: Term) -> bool:
    """ "The only good thing was the view" blames the whole, and praises the view."""
    if term.value >= 0 or term.stop - term.start == 1:
        return False
    words = range(term.start, term.stop)
    named = finder.tree.form(term.start, -1) in finder.classes["definite"]
    named = named or finder.is_a(term.start, "definite")
    has = (any(finder.is_a(i, name) for i in words) for name in ("sole", "redeeming"))
    return named and all(has)


def _stands_for_a_thing(finder: TargetFinder, term: Term) -> bool:
    """Whether its phrase is empty without what follows: "the worst part", "lo que me gustó"."""
    tree, node = finder.tree, term.node
    if tree.words[node].pos == "VERB" or tree.relations[node] == "acl":
        before = range(node - 1, node - _LONGEST_NAME - 1, -1)
        return any(tree.form(node, i - node) in finder.classes["cleft"] for i in before)
    noun = tree.heads[node] if tree.relations[node] == "amod" else node
    if tree.words[noun].pos not in NOUNS:
        return tree.form(term.start, -1) in finder.classes["cleft"]
    return finder.is_a(noun, "no_target") or finder.is_a(noun, "heading")


def _named_after(finder: TargetFinder, copula: int, term: Term) -> list[int]:
    tree = finder.tree
    for node in range(copula + 1, copula + _LONGEST_NAME + 1):
        if not tree.form(copula, node - copula) or finder.is_a(node, "indefinite"):
            break
        if tree.words[node].pos not in ("DET", "PRON", "ADJ", "ADV", *NOUNS):
            break
        if finder.is_thing(node) and tree.relations[node] != "compound":
            if tree.relations[node] == "nsubj" and tree.heads[node] > node:
                break  # "the problem is the staff don't care"
            return [i for i in finder.coordinated(node, term.node) if finder.is_thing(i)]
    return []
