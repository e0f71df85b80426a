"""Words in a text that are not its writer's opinion: what a form, a site or a filter put there."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ..rule import rule
from ..sentence import Sentence
from ..tables.grammar import Grammar
from ..tree import Tree

_LONGEST_FORMULA = 16  # words
_ALTERNATIVES = re.compile("[/,.;-]+")
_UNTICKED = frozenset("☐□▢◻⬜🔲○◯⚪")
_TICKED = frozenset("☑☒✅✔✓✗✘■▣◼⬛🔳●◉⚫")
MASK = "♥"  # Steam writes one for each letter of a swear word
_SHORTEST_MASK = 3
_SIGNS = _UNTICKED | {"[", MASK}


@rule("boilerplate", classes="non_answer placeholder")
def skips_boilerplate(sentence: Sentence) -> None:
    """Non-answers, placeholders, unticked options and masked swearing are not scored.

    The matcher passes over what `find_boilerplate` marks.
    """


def find_boilerplate(tree: Tree, grammar: Grammar) -> np.ndarray:
    """Return, for each word, whether it is boilerplate."""
    marked = np.zeros(len(tree.words), bool)
    for words in _formulas(tree, grammar):
        marked[words] = True
    if not _SIGNS.isdisjoint(tree.spellings.forms):
        is_sign = np.array([form in _SIGNS for form in tree.spellings.forms])[tree.types]
        for number in np.unique(np.searchsorted(tree.texts, np.flatnonzero(is_sign), "right")):
            text = range(*tree.texts[number - 1 : number + 1])
            for words in (*_unticked_options(tree, text), *_masks(tree, text)):
                marked[words] = True
    return marked


def _formulas(tree: Tree, grammar: Grammar) -> Iterator[slice]:
    """Yield placeholders, which are sentences, and non-answers, which are whole texts.

    "No response" declines a question, but complains after "I wrote twice."
    """
    placeholders = grammar.formulas["placeholder"]
    non_answers = grammar.formulas["non_answer"].whole
    for start, stop in pairwise(tree.edges):
        if 1 < stop - start <= _LONGEST_FORMULA:
            opens = tree.words[start].form + tree.words[start + 1].form in placeholders.beginnings
            if opens and _run_together(tree, start, stop) in placeholders.whole:
                yield slice(start, stop)
    for start, stop in pairwise(tree.texts):
        if 0 < stop - start <= _LONGEST_FORMULA:
            answer = _run_together(tree, start, stop).strip('()[]<>*"-.')
            if answer in non_answers or non_answers.issuperset(_ALTERNATIVES.split(answer)):
                yield slice(start, stop)


def _run_together(tree: Tree, start: int, stop: int) -> str:
    return "".join([word.form for word in tree.words[start:stop]]).rstrip(".!")


def _unticked_options(tree: Tree, text: range) -> Iterator[slice]:
    """Yield each empty box with its option, which runs to the next box or the end of its line."""
    boxes = {i: box for i in text if (box := _box_at(tree, i))}
    some_ticked = "ticked" in boxes.values()
    for start, stop in pairwise([*boxes, text.stop]):
        # Elsewhere an empty square may be a character that was lost.
        opens_a_line = start == text.start or tree.line_ends[start - 1]
        if boxes[start] == "empty" and (some_ticked or opens_a_line):
            ends = np.flatnonzero(tree.line_ends[start:stop])
            yield slice(start, start + 1 + ends[0] if ends.size else stop)
        elif boxes[start] == "ticked" and "empty" in boxes.values():
            yield slice(start, start + 1)  # the tick is no praise


def _box_at(tree: Tree, node: int) -> str | None:
    form = tree.words[node].form
    if form == "[":
        inside = "".join(word.form for word in tree.words[node + 1 : node + 3])
        return "empty" if inside.startswith(("]", "_]")) else "ticked" if inside == "x]" else None
    return "empty" if form in _UNTICKED else "ticked" if form in _TICKED else None


def _masks(tree: Tree, text: range) -> Iterator[slice]:
    """Yield the runs of plain hearts in a text that has words. Alone, they are hearts."""
    words = tree.words[text.start : text.stop]
    if any(word.text.isalpha() for word in words):
        signs = "".join(MASK if word.text == MASK else " " for word in words)
        for run in re.finditer(f"{MASK}{{{_SHORTEST_MASK},}}", signs):
            yield slice(text.start + run.start(), text.start + run.end())
