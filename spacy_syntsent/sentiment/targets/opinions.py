"""Turn the terms of a text into opinions, each with the thing that it is about."""

from collections.abc import Iterable, Sequence

from ..presets import EMPHASIS
from ..terms import Step, Term, TreeOpinion
from . import aboutness, antecedents, comparisons, fragments, nominals, widening
from .aboutness import TargetFinder
from .checking import check_opinions
from .nominals import NOUNS

_FINDERS = aboutness, antecedents, comparisons, fragments, nominals, widening
CLASSES = sorted({name for module in _FINDERS for name in module.CLASSES})

# A term that is weaker than this, after the rules, is a leaning and not an opinion.
LEAST_OPINION = 0.1


def find_opinions(finder: TargetFinder, terms: Iterable[Term], text: range) -> list[TreeOpinion]:
    """Return one opinion for each term and each thing that it is about, in the terms' order."""
    opinions = []
    for term in terms:
        value = unstressed(term.value, term.steps) if term.steps else term.value
        value = max(-1.0, min(1.0, value))
        if term.is_from_context:
            opinions.append(TreeOpinion(term, value, None, range(0), by_context=True))
        elif abs(value) >= LEAST_OPINION:
            opinions += _of_term(finder, term, value, text.start)
    # In "career growth is slow", "growth" is what is judged, and no praise of the career.
    judged = {i for each in opinions if each.term.node not in each.target for i in each.target}
    words = finder.tree.words
    judged = {i for i in judged if words[i].pos in NOUNS and words[i].text.isalpha()}
    opinions = [each for each in opinions if each.term.node not in judged or each.by_context]
    labels = finder.tree.labels
    return check_opinions(finder, labels, opinions, text) if labels else opinions


def _of_term(finder: TargetFinder, term: Term, value: float, first: int) -> list[TreeOpinion]:
    heads = widening.widened(finder, term, fragments.stated_of(finder, term, finder.heads(term)))
    if standards := comparisons.other_side(finder, term):
        heads = [head for head in heads if head not in standards]
    further = antecedents.doers if heads else antecedents.antecedents
    opinions = [
        TreeOpinion(term, value, head, finder.phrase(head))
        for head in dict.fromkeys(heads + further(finder, term, first))
    ] or [TreeOpinion(term, value, None, range(0))]
    for side in standards:
        if comparisons.is_opposed(finder, term, side):
            opinions.append(TreeOpinion(term, -value, side, finder.phrase(side), rival=True))
    return opinions


def unstressed(value: float, steps: Iterable[Step | Sequence]) -> float:
    """Return a term's value without the steps of emphasis, such as contrast.

    Those say which opinion matters more to the text, and not how each is meant.
    """
    for rule, _, before, after in steps:
        if rule in EMPHASIS and before and after:
            value *= before / after
    return value
