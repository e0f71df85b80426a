"""What an analysis says of one mention, such as a name."""

from collections.abc import Iterable

from ..sentiment.targets.checking import clause_opinion, is_beyond_the_tagger, label_of
from ..sentiment.targets.clauses import OPENING, clause_of
from ..sentiment.targets.nominals import NOUNS
from ..sentiment.targets.opinions import TreeOpinion
from ..sentiment.terms import CLEAR_OPINION
from ..sentiment.tree import MAX_REACH, Tree
from .analysis import Analysis

# How many times likelier than the rules' label the tagger's must be: negative, neutral, positive.
_ODDS = 1.4, 2.0, 1.4
_SAME_PHRASE = frozenset({"conj", "compound", "appos", "flat"})


def stance_toward(analysis: Analysis, mention: range) -> tuple[float, list[TreeOpinion], bool]:
    """Return the polarity toward a mention, its opinions, and whether the tagger decided it."""
    aimed = aimed_at(analysis, mention)
    sources = aimed or (nearby(analysis, mention) if mention else [])
    polarity = pooled(sources)
    is_settled = any(is_beyond_the_tagger(analysis.tree, opinion) for opinion in aimed)
    if mention and not is_settled and (labels := analysis.tree.labels):
        *chances, _ = label_of(labels, mention)
        best = max(range(3), key=chances.__getitem__)
        if chances[best] > _ODDS[best] * chances[analysis.scale.classes(polarity)]:
            sign, head = best - 1, analysis.tree.top(mention)
            sources = [each for each in sources if each.polarity * sign >= CLEAR_OPINION]
            if sign and not sources:
                sources = [clause_opinion(analysis.tree, head, mention, sign, chances[best])]
            return pooled(sources), sources, True
    return polarity, sources, any(opinion.by_context for opinion in sources)


def aimed_at(analysis: Analysis, mention: range) -> list[TreeOpinion]:
    """The opinions whose target the mention is part of."""
    aimed = (each for word in mention for each in analysis.by_word.get(word, ()))
    return list({id(each): each for each in aimed}.values())


def nearby(analysis: Analysis, mention: range) -> list[TreeOpinion]:
    """What the mention's own clause says of it, where no opinion is aimed at it."""
    tree = analysis.tree
    node = _top_of_phrase(tree, tree.top(mention))
    words, reach = analysis.sentence(node), 2 * MAX_REACH
    near = analysis.between(max(words.start, node - reach), min(words.stop, node + reach + 1))
    near = [each for each in near if not each.term.is_from_context]
    if own := [j for j in near if j.term.start < mention.stop and mention.start < j.term.stop]:
        return own  # it is part of the opinion: "a long wait"
    if not near or _holds_the_opinion(analysis, node):
        return []
    clause = clause_of(tree, node)
    found = [j for j in near if clause_of(tree, j.term.node) == clause]
    if tree.relations[node] == "nsubj" or tree.words[node].pos in ("PROPN", "PRON"):
        return found or _in_its_train(analysis, node, near)
    if tree.words[node].pos != "NOUN" or tree.relations[node] not in ("obj", "obl", "nmod"):
        return found
    # A common noun that is only an object or a setting shares little: "rude at dinner".
    head, case = tree.heads[node], tree.children(node, "case")
    if not case:
        return [j for j in found if j.head is None and abs(j.polarity) >= CLEAR_OPINION]
    is_about = any(analysis.finder.is_a(word, "about") for word in case)
    return [j for j in found if is_about and head in (j.head, j.term.node)]


def _in_its_train(analysis: Analysis, node: int, near: list[TreeOpinion]) -> list[TreeOpinion]:
    """What goes on about a subject or a name: "Acme raised the rent, ruining us".

    That is in a clause with no subject of its own, or else has no target: "and I was furious".
    """
    tree, finder = analysis.tree, analysis.finder
    near = [j for j in near if not finder.is_a(j.term.node, "liking")]
    clause = _clause_with_a_subject(tree, node)
    found = [j for j in near if _clause_with_a_subject(tree, j.term.node) == clause]
    return found or [j for j in near if j.head is None and not _parted(analysis, node, j.term.node)]


def _parted(analysis: Analysis, one: int, other: int) -> bool:
    between = range(min(one, other), max(one, other))
    return any(analysis.finder.is_a(word, "contrast_word") for word in between)


def pooled(opinions: Iterable[TreeOpinion]) -> float:
    """Their polarity, in which a term with several targets counts once."""
    values = {(j.term.node, j.polarity): j.polarity for j in opinions}.values()
    return sum(values) / (1 + sum(map(abs, values)))


def _holds_the_opinion(analysis: Analysis, node: int) -> bool:
    """Smith is not judged in "Smith criticised Jones", nor in "Smith said that it was awful"."""
    tree, head = analysis.tree, analysis.tree.heads[node]
    is_a = analysis.finder.is_a
    if tree.relations[node] == "obl":  # "Jones was criticised by Smith"
        return is_a(head, "liking") and "VerbForm=Part" in tree.features[head]
    holds = is_a(head, "liking") or is_a(head, "feeling") or bool(tree.children(head, "ccomp"))
    return holds and tree.relations[node] == "nsubj"


def _top_of_phrase(tree: Tree, node: int) -> int:
    for _, relation, head in tree.climb(node):
        if relation not in _SAME_PHRASE or tree.words[head].pos not in NOUNS:
            break
        if tree.children(node, "nsubj", "cop"):
            break
        node = head
    return node


def _clause_with_a_subject(tree: Tree, node: int) -> int:
    return tree.highest(node, lambda i, arc, _: arc in OPENING and tree.children(i, "nsubj"))
