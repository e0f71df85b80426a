"""A score that the writer gives."""

import re

from ..rule import rule
from ..sentence import Sentence

_SCORE = re.compile(r"(?!0\d)(\d+(?:[.,]\d)?)(?: ?/ ?(\d+))?")
_SCALES = 5, 10, 100


@rule(
    "score",
    triggers="rating",
    roles="negator",
    classes="stars star_sign empty_star rating_verb indefinite own numbered reviewed_classes",
    weights={"score": 1.0},
)
def read_scores(sentence: Sentence) -> None:
    """A score counts by where it lies on its scale: "1/10", "4 out of 5", "zero stars"."""
    tree = sentence.tree
    for trigger in sentence.with_role("rating"):
        if not (found := _score_at(sentence, trigger.tokens)):
            continue
        start, stop, share = found
        if 0 <= share <= 2 and _is_verdict(sentence, start, stop):
            for node in [node for node in sentence.terms if start <= node < stop]:
                del sentence.terms[node]
            for place in range(start, stop):
                if inner := sentence.triggers.get(place):
                    inner.used = inner.gave_value = True
            # The middle of most scales, as people use them, is 3 of 5 and 6 of 10.
            value = max(-1.0, min((share - 0.6) / 0.4, 1.0)) * sentence.weights["score"]
            if value:
                term = sentence.add_term(start, stop, tree.top(range(start, stop)))
                term.assign("score", range(start, stop), value)
                term.settled = True


def _number_at(sentence: Sentence, node: int, offset: int) -> float | None:
    form = sentence.tree.form(node, offset)
    form = sentence.grammar.numbers.get(form, form)
    return float(form.replace(",", ".")) if re.fullmatch(r"\d{1,3}([.,]\d)?", form) else None


def _score_at(sentence: Sentence, tokens: range) -> tuple[int, int, float] | None:
    """The words of the score that a trigger is in, and its share of the scale."""
    tree, first, last = sentence.tree, tokens[0], tokens[-1]
    if sentence.is_a(first, "star_sign") or sentence.is_a(first, "empty_star"):
        return _drawn_score(sentence, first)
    if (match := _SCORE.fullmatch(tree.words[first].form)) and match[2]:
        start, stop = first, first + 1
        given, top = float(match[1].replace(",", ".")), float(match[2])
    elif (before := _number_at(sentence, first, -1)) is None:
        return None
    elif sentence.is_a(first, "stars"):
        ends_another = sentence.trigger(first - 2, "rating") or tree.form(first, -2) == "-"
        return None if ends_another else (first - 1, first + 1, before / 5)
    else:
        start, stop, given, top = first - 1, last + 2, before, _number_at(sentence, last, 1) or 0
    if stop < sentence.stop and sentence.is_a(stop, "stars"):
        stop += 1
    return (start, stop, given / top) if top in _SCALES else None


def _drawn_score(sentence: Sentence, first: int) -> tuple[int, int, float] | None:
    """Five signs in a row, of which some may be empty: "★★☆☆☆"."""
    tree, full = sentence.tree, sentence.grammar.classes["star_sign"]
    signs = full | sentence.grammar.classes["empty_star"]
    row = [tree.form(first, offset)[:1] for offset in range(-1, 6)]
    if [sign in signs for sign in row] != [False, *[True] * 5, False]:
        return None
    return first, first + 5, sum(sign in full for sign in row) / 5


def _is_verdict(sentence: Sentence, start: int, stop: int) -> bool:
    """It is no date, share of a group or class of hotel: "on 3/10", "4 out of 5 dentists"."""
    tree = sentence.tree
    if sentence.is_a(start, "star_sign") or sentence.is_a(start, "empty_star"):
        return True
    if any(sentence.trigger(start - back, "negator") for back in (1, 2, 3)):
        return False  # "it is not 4 stars"
    goes_on = stop < sentence.stop
    if goes_on and (tree.words[stop].pos in ("NOUN", "PROPN") or tree.form(stop, 0) == "/"):
        return False
    before = tree.words[start - 1] if start > sentence.start else None
    if before and sentence.is_a(start - 1, "own"):
        return False  # "the hotel has 4 stars"
    if tree.relations[stop - 1] == "obj" and sentence.is_a(tree.heads[stop - 1], "rating_verb"):
        return True  # "I give the book 2 stars"
    if before and before.pos in ("ADP", "NOUN", "PROPN"):
        return sentence.is_a(start - 1, "rating_verb") or _is_rated(sentence, start - 1, stop)
    has_article = before and sentence.is_a(start - 1, "indefinite")
    return not (has_article and sentence.is_a(stop - 1, "stars"))


def _is_rated(sentence: Sentence, noun: int, stop: int) -> bool:
    """A list may give each thing its own score: "food 9/10, service 4/10"."""
    if sentence.tree.form(stop - 1, 1).isalpha() or sentence.is_a(stop - 1, "stars"):
        return False
    if sentence.is_a(noun, "numbered"):
        return False  # "episode 3/10"
    return sentence.names_a(noun, "reviewed_classes")
