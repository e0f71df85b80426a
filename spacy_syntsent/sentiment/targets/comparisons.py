"""The other side of a comparison, which gets the opposite sign."""

from functools import lru_cache

from ...spelling import fold
from ..tables.phrases import GAP
from ..terms import Term
from ..tree import MAX_REACH
from .aboutness import TargetFinder

CLASSES = (
    *("as", "comparative", "compared", "more", "outdoing", "outdoing_phrase", "over"),
    *("preferring", "than", "unlike"),
)
_LINKS = frozenset({"as", "compared", "outdoing", "preferring", "than", "unlike"})


def other_side(finder: TargetFinder, term: Term) -> list[int]:
    """The last noun of "better than the sequel", "beats the bus" and "unlike the website"."""
    tree, node = finder.tree, term.node
    if term.entry and _is_an_idiom(term.entry.term, finder.classes["outdoing_phrase"]):
        return finder.things_in_gap(term)[-1:] if GAP in term.entry.term else _after(finder, term)
    if not finder.sentence_has(node, _LINKS):
        return []
    # The phrase "can't be beaten" says that nothing outdoes it.
    if finder.is_a(node, "outdoing") and finder.subjects(node) and term.start == node:
        others = [i for i in tree.children(node, "obl", "nmod") if _follows(finder, i, "over")]
        if others := tree.children(node, "obj") or others:
            return [i for i in others[:1] if finder.is_thing(i)]
    if finder.is_a(node, "preferring") and (objects := tree.children(node, "obj")):
        # "I prefer tea to coffee"
        others = tree.children(node, "obl") + tree.children(objects[0], "nmod")
        return [i for i in others if _follows(finder, i, "over") and finder.is_thing(i)][:1]
    marked = _unlike(finder, node) or _compared_with(finder, node) or _liked_less(finder, node)
    link = "as" if _falls_short(finder, term) else "than" if _is_comparative(finder, term) else ""
    if link and not marked:
        for place in range(term.stop, term.stop + 3):
            if tree.form(node, place - node) in finder.classes[link]:
                marked = [tree.heads[place]] if tree.heads[place] > place else []
                break
    return [i for i in marked if _is_nominal(finder, i) and not tree.children(i, "cop")]


def _unlike(finder: TargetFinder, node: int) -> list[int]:
    tree = finder.tree
    dependents = tree.children(node, "obl", "advcl", "nmod")
    found = [i for i in dependents if _follows(finder, i, "unlike")]
    return [[i, *tree.children(i, "nmod")][-1] if finder.is_a(i, "unlike") else i for i in found]


def _liked_less(finder: TargetFinder, verb: int) -> list[int]:
    """ "I like tea more than coffee"."""
    tree = finder.tree
    more = [i for i in tree.children(verb, "advmod") if finder.is_a(i, "more")]
    if not more or not (finder.is_a(verb, "liking") or finder.is_a(verb, "pleasing")):
        return []
    near = tree.children(more[0], "obl", "nmod") + tree.children(verb, "obl", "nmod")
    return [i for i in near if _follows(finder, i, "than")]


def _compared_with(finder: TargetFinder, node: int) -> list[int]:
    """A rival, as in "compared with the Ritz", and no measure, as in "compared with the price"."""
    tree = finder.tree
    links = tree.children(node, "obl", "advcl", "acl", "nmod")
    found = [i for i in links if _follows(finder, i, "compared")]
    found += [i for link in found for i in tree.children(link, "obl", "nmod")[:1] if link < i]
    rivals = (i for i in found if tree.words[i].pos == "PROPN" or tree.children(i, "amod"))
    return [i for i in rivals if not finder.is_a(i, "compared")][:1]


@lru_cache(8192)
def _is_an_idiom(entry: str, idioms: frozenset[str]) -> bool:
    return " " in entry and any(idiom in fold(entry) for idiom in idioms)


def _after(finder: TargetFinder, term: Term) -> list[int]:
    """The last noun of "runs rings around the bus"."""
    tree, last = finder.tree, term.stop - 1
    goes_on = any(tree.form(last, 1) in finder.classes[name] for name in ("over", "about"))
    links = [last, last + 1] if goes_on else [last]
    nouns = (tree.heads[i] for i in links if tree.relations[i] == "case")
    return [i for i in nouns if i > last and _is_nominal(finder, i)][:1]


def is_opposed(finder: TargetFinder, term: Term, side: int) -> bool:
    """ "Not as good as the bus" praises the bus, and "no worse than the bus" says nothing of it."""
    return not _is_negated(term) or _falls_short(finder, term) or _follows(finder, side, "unlike")


def _is_negated(term: Term) -> bool:
    return term.has_step("negation", "litotes")


def _falls_short(finder: TargetFinder, term: Term) -> bool:
    return finder.tree.form(term.start, -1) in finder.classes["as"] and _is_negated(term)


def _is_nominal(finder: TargetFinder, node: int) -> bool:
    """An adjective with an article stands for a thing: "the original"."""
    tree = finder.tree
    is_adjective = tree.words[node].pos == "ADJ"
    return finder.is_thing(node) or (is_adjective and bool(tree.children(node, "det")))


def _is_comparative(finder: TargetFinder, term: Term) -> bool:
    tree, node = finder.tree, term.node
    return (
        "Degree=Cmp" in tree.features[node]
        or any(w.form in finder.classes["comparative"] for w in tree.words[term.start : term.stop])
        or tree.form(term.start, -1) in finder.classes["more"]
    )


def _follows(finder: TargetFinder, noun: int, name: str) -> bool:
    """Whether the phrase that a noun heads has a word of this class."""
    tree = finder.tree
    marks = tree.children(noun, "case", "mark")
    between = (i for mark in marks for i in range(mark, min(noun, mark + MAX_REACH)))
    return any(finder.is_a(i, name) for i in (noun, *between))
