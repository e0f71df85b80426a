"""The further things that an opinion reaches through its target."""

from ..terms import Term
from ..tree import MAX_REACH
from .aboutness import TargetFinder

CLASSES = "as", "aspect", "exemplifying", "occasion"

_LINKS = frozenset({"exemplifying"})


def widened(finder: TargetFinder, term: Term, heads: list[int]) -> list[int]:
    found = [*heads]
    for head in heads:
        if finder.is_a(head, "aspect") or finder.is_a(head, "occasion"):
            found += _owners(finder, head)
    if heads and finder.sentence_has(term.node, _LINKS):
        found += _examples(finder, term, heads)
    return found


def _owners(finder: TargetFinder, aspect: int) -> list[int]:
    """To judge "the quality of the food" or "our stay at the Ritz" is to judge the last noun."""
    tree = finder.tree
    owners = tree.children(aspect, "nmod")
    if finder.is_a(aspect, "occasion"):
        # In "we enjoyed our stay at the Ritz" the parser may give the place to the verb.
        beside = tree.children(tree.heads[aspect], "obl")
        owners += [i for i in beside if aspect + 1 in tree.children(i, "case")]
    owners = [i for i in owners if i > aspect and finder.is_governed(i)][:1]
    owners = [i for i in owners if not finder.is_a_landmark(i, aspect)]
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
                is_simile = finder.is_a(mark, "as") and (
                    tree.words[mark - 1].pos == "ADJ" or mark - 1 in finder.terms
                )  # "blanda como la mantequilla"
                return [] if is_simile else _noun_phrases(finder, mark)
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
