"""Check opinions against what the polarity tagger says of each noun, and add its own."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter

import numpy as np

from ..labels import LEVELS, Labels
from ..scale import LABELS
from ..terms import CONTEXT, Reading, Term, TreeOpinion
from ..tree import Tree
from .aboutness import TargetFinder
from .clauses import clause_around, clause_of

# How many times likelier than an opinion's sign the opposite, or neutral, must be to drop it.
_OPPOSITE_ODDS, _NEUTRAL_ODDS = 2.0, 3.0
_SURE = 0.6  # the least chance of a sign that gives a noun an opinion
# And its least chance of being a target, by its relation. A mere setting needs the most.
_AS_TARGET = dict.fromkeys(("nsubj", "root", "appos", "nmod", "obj"), 0.2) | {"conj": 0.1}
_OTHER_AS_TARGET, _NO_TARGET = 0.5, 0.02
_IN_A_NAME = "compound", "flat"
_LEAST_POLARITY, _MOST_POLARITY = 0.25, 0.6


def check_opinions(
    finder: TargetFinder, labels: Labels, opinions: Iterable[TreeOpinion], words: range
) -> list[TreeOpinion]:
    """Return the opinions of some whole sentences, as the tagger's labels of their words have them.

    One whose target the tagger contradicts is dropped. A noun that it clearly judges, and that is
    no target yet, gets an opinion of its clause that agrees, or else one that quotes the clause.
    """
    tree, checked, loose = finder.tree, [], {}
    by_sentence = defaultdict(list)
    for opinion in opinions:
        if opinion.head is None or _is_no_target(finder, labels, opinion):
            loose[id(opinion.term)] = opinion._replace(head=None, target=range(0))
        elif is_beyond_the_tagger(tree, opinion) or not _is_contradicted(labels, opinion):
            checked.append(opinion)
        if not opinion.rival:
            by_sentence[tree.sentences[opinion.term.node]].append(opinion)
    claimed = {word for opinion in checked for word in opinion.target}
    for head, sign, chance in _judged_things(finder, labels, words):
        if head in claimed:
            continue
        clause, target = clause_of(tree, head), finder.phrase(head)
        agreeing = [
            (id(opinion.term) not in loose, abs(opinion.term.node - head), number)
            for number, opinion in enumerate(by_sentence[tree.sentences[head]])
            if opinion.polarity * sign > 0 and clause_of(tree, opinion.term.node) == clause
        ]
        if agreeing:
            term, polarity, *_ = by_sentence[tree.sentences[head]][min(agreeing)[2]]
            checked.append(TreeOpinion(term, polarity, head, target, by_context=True))
        else:
            checked.append(clause_opinion(tree, head, target, sign, chance))
        claimed.update(target)
    # A term of the tagger's may only have added weight to an opinion that is there already.
    placed = {(id(each.term), each.polarity > 0) for each in checked}
    stated = {(tree.sentences[each.term.node], each.polarity > 0) for each in checked}
    for each in loose.values():
        is_echo = each.by_context and (tree.sentences[each.term.node], each.polarity > 0) in stated
        if not is_echo and (id(each.term), each.polarity > 0) not in placed:
            checked.append(each)
    return sorted(checked, key=lambda opinion: opinion.term.node)


def _judged_things(
    finder: TargetFinder, labels: Labels, words: range
) -> Iterator[tuple[int, int, float]]:
    """Yield the head of each thing that the tagger clearly judges, with the sign and its chance."""
    tree, rows = finder.tree, labels.words[words.start : words.stop]
    is_clear = np.maximum(rows[:, 0], rows[:, 2]) >= _SURE * LEVELS
    is_likely = rows[:, 3] >= min(_AS_TARGET.values()) * LEVELS
    for node in (np.flatnonzero(is_clear & is_likely) + words.start).tolist():
        head = _head_of_name(finder, node)
        negative, _, positive, as_target = label_of(labels, [node])
        pos, relation = tree.words[head].pos, tree.relations[head]
        is_party = pos == "NOUN" or (pos == "PROPN" and relation in ("nsubj", "conj"))
        # The guests are not judged in "the guests were disappointed".
        feels = finder.is_a(head, "onlooker") and finder.is_felt(tree.heads[head])
        is_target = as_target >= _AS_TARGET.get(relation, _OTHER_AS_TARGET)
        if is_party and is_target and not feels and finder.is_thing(head):
            yield head, 1 if positive > negative else -1, max(negative, positive)


def clause_opinion(tree: Tree, head: int, target: range, sign: int, chance: float) -> TreeOpinion:
    """Return an opinion that quotes the clause of its target. Its term is no part of the score."""
    words, _ = clause_around(tree, head)
    term = Term(words.start, words.stop, head, None, 0.0, 0.0, names_a_thing=False)
    term.assign(CONTEXT, [], sign * max(_LEAST_POLARITY, round(_MOST_POLARITY * chance**2, 2)))
    term.reading = Reading(LABELS[1 + sign], round(chance, 2))
    return TreeOpinion(term, term.value, head, target, by_context=True)


def label_of(labels: Labels, words: Sequence[int]) -> list[float]:
    """Return what the tagger says of a phrase: its label of the word that is likeliest a target."""
    rows = labels.words[words[0] : words[-1] + 1].tolist()
    return [level / LEVELS for level in max(rows, key=itemgetter(3))]


def is_beyond_the_tagger(tree: Tree, opinion: TreeOpinion) -> bool:
    """It reads one sentence at a time, and gives both sides of a comparison the same sign."""
    if opinion.head is None:
        return False
    # It has no say either where tokens have been merged since.
    is_merged = " " in tree.words[opinion.head].text + tree.words[opinion.term.node].text
    return opinion.rival or is_merged or opinion.head not in tree.sentence(opinion.term.node)


def is_confirmed(tree: Tree, term: Term, target: Sequence[int], polarity: float) -> bool:
    """Tell whether the tagger is sure of a sign on a target or, with none, on an adjective."""
    words = target or [term.node] * (tree.words[term.node].pos == "ADJ" and bool(term.entry))
    return bool(tree.labels and words and label_of(tree.labels, words)[2 * (polarity > 0)] >= _SURE)


def _is_contradicted(labels: Labels, opinion: TreeOpinion) -> bool:
    negative, neutral, positive, _ = label_of(labels, opinion.target)
    agreeing, opposite = (positive, negative) if opinion.polarity > 0 else (negative, positive)
    return opposite > _OPPOSITE_ODDS * agreeing or neutral > _NEUTRAL_ODDS * agreeing


def _is_no_target(finder: TargetFinder, labels: Labels, opinion: TreeOpinion) -> bool:
    """Tell an object or a setting that the tagger is sure is not what is judged."""
    tree, term, head = finder.tree, opinion.term, opinion.head or 0
    if is_beyond_the_tagger(tree, opinion) or term.start <= head < term.stop:
        return False
    if tree.words[head].pos != "NOUN" or tree.relations[head] not in ("obj", "obl"):
        return False
    *chances, as_target = label_of(labels, opinion.target)
    return any(chances) and as_target < _NO_TARGET


def _head_of_name(finder: TargetFinder, node: int) -> int:
    """Return the word itself, or the head of the compound that it is in."""
    tree, phrase = finder.tree, finder.phrase
    return tree.highest(node, lambda i, arc, head: arc not in _IN_A_NAME or i not in phrase(head))
