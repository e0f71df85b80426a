"""What an opinion is about where there is no verb: "Lobby lovely, staff rude".

Treebanks have few such sentences, so here the order of the words is surer than the tree.
"""

from ..terms import Term
from ..tree import MAX_REACH
from .aboutness import TargetFinder
from .nominals import NOUNS

CLASSES = "contrast_word", "definite"

_MARKS = frozenset(",;:.!?()…–—") | {"-", "--", "..."}


def stated_of(finder: TargetFinder, term: Term, by_tree: list[int]) -> list[int]:
    """The things that stand beside an opinion in a stretch with no verb, or else `by_tree`."""
    tree = finder.tree
    if not _may_be_a_predicate(finder, term):
        return by_tree
    if (before := _stretch(finder, term.start - 1, -1)) is None:
        return by_tree
    if (after := _stretch(finder, term.stop, 1)) is None:
        return by_tree
    own = _noun_of(finder, before)
    if after and tree.words[after[0]].pos in NOUNS:  # "y magnífica atención"
        kept = own is not None or not set(after).isdisjoint(by_tree)
        following = None if kept else _noun_of(finder, after)
        return by_tree if following is None else [following]
    start = before[0] if before else term.start
    if own is None and tree.form(start, -1) == ":" and _noun_of(finder, after) is None:
        before = _stretch(finder, start - 2, -1) or []  # "Service: excellent"
        own = _noun_of(finder, before)
    if own is None or own in finder.terms:
        return by_tree
    inner = [i for i in by_tree if i in before and i != own]
    if inner and (after or not tree.has(own, "definite", "det")):
        return by_tree  # "sopa con pan duro"; but not "la atención de las camareras excepcional"
    return [*_listed_before(finder, before[0]), own]


def _may_be_a_predicate(finder: TargetFinder, term: Term) -> bool:
    tree, node = finder.tree, term.node
    pos = tree.words[node].pos
    fits = pos in ("ADJ", "ADV") or (pos == "VERB" and "VerbForm=Part" in tree.features[node])
    return fits and not tree.children(node, "cop", "aux") and not finder.is_felt(node)


def _is_a_break(finder: TargetFinder, node: int) -> bool:
    tree = finder.tree
    word = tree.words[node]
    hyphen = word.form == "-" and not tree.spaced[node]
    return word.pos == "CCONJ" or (word.form in _MARKS and not hyphen)


def _stretch(finder: TargetFinder, first: int, step: int) -> list[int] | None:
    """The words from one to the next break, in the text's order. None if they hold a verb."""
    tree = finder.tree
    found: list[int] = []
    inside = first - step  # a word that is known to be in the sentence
    for node in range(first, first + step * MAX_REACH, step):
        if not tree.form(inside, node - inside) or _is_a_break(finder, node):
            return sorted(found)
        pos = tree.words[node].pos
        if pos == "AUX" or (pos == "VERB" and "VerbForm=Part" not in tree.features[node]):
            return None
        found.append(node)
    return None


def _noun_of(finder: TargetFinder, words: list[int]) -> int | None:
    """The head of the noun phrase that opens some words."""
    tree = finder.tree
    for node in words:
        if tree.words[node].pos in ("ADP", "SCONJ"):
            return None
        if finder.is_thing(node):
            while tree.relations[node] == "compound" and node < tree.heads[node] <= words[-1]:
                node = tree.heads[node]
            return node if finder.is_thing(node) else None
    return None


def _listed_before(finder: TargetFinder, start: int) -> list[int]:
    """The first nouns of "el local, la comida y el trato estupendos" and "bed, bath, all new"."""
    tree = finder.tree
    found: list[int] = []
    if not tree.form(start, -1):
        return []
    if tree.words[start - 1].pos != "CCONJ" and not finder.is_a(start, "everything"):
        return []
    while tree.form(start, -1) and not finder.is_a(start - 1, "contrast_word"):
        words = _stretch(finder, start - 2, -1)
        if words is None:
            return []  # "we had soup, bread and wine so sour"
        judged = any(i in finder.terms or tree.words[i].pos == "ADJ" for i in words)
        if judged or (noun := _noun_of(finder, words)) is None or len(found) == MAX_REACH:
            break
        found.append(noun)
        start = words[0]
        if tree.form(start, -1) != ",":
            break
    return found[::-1]
