"""The further things that an opinion reaches through its target."""

from .aboutness import TargetFinder
from .terms import Term
from .tree import MAX_REACH

CLASSES = "aspect", "exemplifying"


def widened(finder: TargetFinder, term: Term, heads: list[int]) -> list[int]:
    found = [*heads]
    for head in heads:
        found += _owners(finder, head) if finder.is_a(head, "aspect") else ()
    found += _examples(finder, term, heads) if heads else ()
    return list(dict.fromkeys(found))


def _owners(finder: TargetFinder, aspect: int) -> list[int]:
    """To judge "the quality of the food" or "our stay at the Ritz" is to judge the last noun."""
    tree = finder.tree
    owners = [i for i in tree.children(aspect, "nmod") if i > aspect and finder.is_governed(i)][:1]
    if tree.relations[aspect] == "nmod" and finder.is_about(aspect):
        owners.append(tree.heads[aspect])  # "carne de gran calidad"
    members = (member for owner in owners for member in finder.coordinated(owner, aspect))
    return [i for i in members if finder.is_thing(i) and not finder.is_described(i)]


def _examples(finder: TargetFinder, term: Term, heads: list[int]) -> list[int]:
    """ "The food was superb, especially the fish"."""
    tree = finder.tree
    for head in heads[:1]:
        first = min(head, term.node)
        for mark in range(first + 1, max(head, term.stop - 1) + 3):
            if tree.form(first, mark - first) in finder.classes["exemplifying"]:
                return _noun_phrases(finder, mark)
    return []


def _noun_phrases(finder: TargetFinder, mark: int) -> list[int]:
    """Those that follow a word directly, and have no opinion or clause of their own."""
    tree = finder.tree
    for node in range(mark + 1, mark + MAX_REACH):
        if not tree.form(mark, node - mark) or node in finder.terms:
            break
        if finder.is_thing(node) and tree.relations[node] != "compound":
            starts_a_clause = tree.relations[node] == "nsubj" and tree.heads[node] > node
            members = [] if starts_a_clause else finder.coordinated(node, mark)
            return [i for i in members if finder.is_thing(i) and not finder.is_described(i)]
        if tree.words[node].pos not in ("DET", "PRON", "ADJ", "NOUN", "PROPN"):
            break
    return []
