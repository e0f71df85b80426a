"""The rule `context`, by which the polarity tagger overrules what the rules made of a sentence."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from .labels import LEVELS, Labels
from .rule import CLEAR, rule
from .scale import LABELS
from .sentence import Sentence
from .targets.aboutness import TargetFinder
from .targets.checking import is_confirmed
from .targets.clauses import clause_around
from .terms import CLEAR_OPINION, CONTEXT, Reading, Term
from .tree import Tree

_FAINTEST, _FAINT = 0.06, 0.15  # sums of values, on each side of the edge of neutral
_PLAIN, _SHORT = 0.3, 8  # a sum that is a plain verdict, and the words of a short sentence
_LIKELY = 0.5  # the least chance of a label that overrules a plain verdict
_ONLY_TERMS = 10.0  # a sum that only a list of opinions reaches
# The rules that read what a writer has stated outright. The tagger takes a request for praise.
_STATED = "score", "heading", "request", "demand"
# The weights that say how many times likelier the tagger's label must be than that of the rules.
# Rows are the rules' label, and columns the tagger's.
_ODDS = (
    ("context_reversal", "context_no_blame", "context_reversal"),
    ("context_new_blame", "context_reversal", "context_new_praise"),
    ("context_reversal", "context_no_praise", "context_reversal"),
)
_NOMINAL = "NOUN", "PROPN", "PRON"


def apply_context(
    tree: Tree, labels: Labels, terms: list[Term], new_sentence: Callable[[int, int], Sentence]
) -> list[Term]:
    """Return the terms, changed in each sentence about which the tagger clearly disagrees."""
    by_sentence = defaultdict(list)
    for term in terms:
        by_sentence[tree.sentences[term.node]].append(term)
    stated = (t for t in terms if (t.settled or t.unreal) and t.has_step(*_STATED))
    for number in tree.corrected.union(tree.sentences[term.node] for term in stated):
        labels.forget(number, tree.edges)  # the user's entries have the last word too
    weights = new_sentence(0, 0).weights
    best = labels.sentences[:, :3].argmax(axis=1).tolist()
    for number, (label, chances) in enumerate(zip(best, labels.sentences.tolist(), strict=True)):
        values = [term.value for term in by_sentence.get(number, ())]
        total = sum(values)
        # A faint sum counts as neutral against a clear label, and as its sign against neutral.
        by_rules = 1 if abs(total) < (_FAINTEST if label == 1 else _FAINT) else 2 * (total > 0)
        odds = weights[_ODDS[by_rules][label]]
        if label == by_rules or chances[label] <= odds * chances[by_rules]:
            continue
        start, stop = tree.edges[number : number + 2]
        if abs(total) >= _PLAIN:
            is_bare = _words_read(tree, labels, start, stop) <= _SHORT or abs(total) >= _ONLY_TERMS
            if is_bare and not _is_mixed(values):
                labels.forget(number, tree.edges)  # with no context, the rules are more often right
                continue
            odds = weights["context_against_plain"] if label != 1 else 0
            if chances[label] <= max(odds * chances[by_rules], _LIKELY):
                continue
        sentence = new_sentence(start, stop)
        sentence.terms = {term.node: term for term in by_sentence[number]}
        if added := follow_context(sentence, labels, label - 1):
            terms.append(added)
    return terms


def _words_read(tree: Tree, labels: Labels, start: int, stop: int) -> int:
    """Count the words that the tagger saw, so that neither a surname nor a description counts."""
    rows = labels.words[start:stop].tolist()
    words = zip(tree.words[start:stop], rows, [None, *rows], strict=False)
    return sum(any(row) and not (word.text.istitle() and row == last) for word, row, last in words)


def _is_mixed(values: Sequence[float]) -> bool:
    return bool(values) and min(max(values), -min(values)) >= CLEAR_OPINION / 2


@rule(
    CONTEXT,
    weights={
        "context_reversal": 1.5,
        "context_against_plain": 5.0,
        "context_new_blame": 2.0,
        "context_new_praise": 3.0,
        "context_no_blame": 2.0,
        "context_no_praise": 1.3,
        "context_outweighed": 0.2,
        "context_least": 0.25,
        "context_strength": 0.8,
        **CLEAR,
    },
    emphasis=True,
)
def follow_context(sentence: Sentence, labels: Labels, sign: int) -> Term | None:
    """Weaken the terms that the tagger contradicts and, if that is not enough, return a new one.

    A term that is wrong goes to 0. One that is only outweighed counts for less, and stays an
    opinion: the tagger confirms it on its target or itself, or it has none in a mixed sentence.
    """
    tree, weights, terms = sentence.tree, sentence.weights, list(sentence.terms.values())
    *chances, strength = labels.sentences[tree.sentences[sentence.start]].tolist()
    reading = Reading(LABELS[1 + sign], round(chances[1 + sign], 2))
    finder = TargetFinder(tree, sentence.grammar.classes, terms)
    is_mixed = _is_mixed([term.value for term in terms])
    for term in terms:
        if term.value and term.value * sign <= 0:
            targets = [[head] for head in finder.heads(term)]
            stays = any(is_confirmed(tree, term, words, term.value) for words in (*targets, []))
            stays |= is_mixed and not targets and abs(term.value) >= weights["clear"]
            term.scale(CONTEXT, [], weights["context_outweighed"] * stays)
            term.reading = reading
    total = sum(term.value for term in terms)
    if not sign or sign * total >= weights["context_least"]:
        return None
    words, head = _carrier(sentence, labels, sign)
    free = [i for i in words if i not in sentence.terms]
    free = free or [i for i in range(sentence.start, sentence.stop) if i not in sentence.terms]
    if not free:  # every word is a term, and a word holds one value
        return None
    node = min(free, key=lambda i: (tree.words[i].pos == "PUNCT", abs(i - head)))
    start, stop = min(words.start, node), max(words.stop, node + 1)
    added = Term(start, stop, node, None, 0.0, 0.0, names_a_thing=False)
    wanted = max(weights["context_least"], weights["context_strength"] * sign * strength)
    added.assign(CONTEXT, [], round(sign * max(wanted - sign * total, weights["clear"]), 2))
    added.reading = reading
    return added


def _carrier(sentence: Sentence, labels: Labels, sign: int) -> tuple[range, int]:
    """Return the clause of whose nouns the tagger most clearly says this, and its head."""
    words = slice(sentence.start, sentence.stop)
    rows = labels.words[words] / LEVELS
    is_nominal = np.array([word.pos in _NOMINAL for word in sentence.tree.words[words]])
    clearness = rows[:, 1 + sign] * (0.5 + rows[:, 3]) * (0.2 + is_nominal)
    return clause_around(sentence.tree, sentence.start + int(clearness.argmax()))
