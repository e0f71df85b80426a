"""The other side of a comparison, which gets the opposite sign."""

from .aboutness import TargetFinder
from .terms import Term
from .tree import MAX_REACH

CLASSES = "as", "comparative", "more", "outdoing", "over", "preferring", "than", "unlike"


def other_side(finder: TargetFinder, term: Term) -> list[int]:
    """The last noun of "better than the sequel", "beats the bus" and "unlike the website"."""
    tree, node = finder.tree, term.node
    # The phrase "can't be beaten" says that nothing outdoes it.
    if finder.is_a(node, "outdoing") and finder.subjects(node) and term.start == node:
        return [i for i in tree.children(node, "obj", "obl")[:1] if finder.is_thing(i)]
    if finder.is_a(node, "preferring") and tree.children(node, "obj"):  # "I prefer tea to coffee"
        others = [i for i in tree.children(node, "obl") if _follows(finder, i, "over")]
        return [i for i in others[:1] if finder.is_thing(i)]
    marked = [
        i for i in tree.children(node, "obl", "advcl", "nmod") if _follows(finder, i, "unlike")
    ]
    marked = [[i, *tree.children(i, "nmod")][-1] if finder.is_a(i, "unlike") else i for i in marked]
    link = "as" if _falls_short(finder, term) else "than" if _is_comparative(finder, term) else ""
    if link and not marked:
        for place in range(term.stop, term.stop + 3):
            if tree.form(node, place - node) in finder.classes[link]:
                marked = [tree.heads[place]] if tree.heads[place] > place else []
                break
    return [i for i in marked if _is_nominal(finder, i) and not tree.children(i, "cop")]


def is_one_sided(finder: TargetFinder, term: Term) -> bool:
    """ "Not as good as the bus" praises the bus, and "no worse than the bus" says nothing of it."""
    return not _is_negated(term) or _falls_short(finder, term)


def _is_negated(term: Term) -> bool:
    return any(step.rule in ("negation", "litotes") for step in term.steps)


def _falls_short(finder: TargetFinder, term: Term) -> bool:
    return finder.tree.form(term.start, -1) in finder.classes["as"] and _is_negated(term)


def _is_nominal(finder: TargetFinder, node: int) -> bool:
    """An adjective with an article stands for a thing: "the original"."""
    tree = finder.tree
    return finder.is_thing(node) or (
        tree.words[node].pos == "ADJ" and bool(tree.children(node, "det"))
    )


def _is_comparative(finder: TargetFinder, term: Term) -> bool:
    tree, node = finder.tree, term.node
    return (
        "Degree=Cmp" in tree.features[node]
        or tree.words[term.stop - 1].form in finder.classes["comparative"]
        or tree.form(term.start, -1) in finder.classes["more"]
    )


def _follows(finder: TargetFinder, noun: int, name: str) -> bool:
    """Whether the phrase that a noun heads has a word of this class."""
    tree = finder.tree
    marks = tree.children(noun, "case", "mark")
    return finder.is_a(noun, name) or any(
        finder.is_a(i, name) for mark in marks for i in range(mark, min(noun, mark + MAX_REACH))
    )
