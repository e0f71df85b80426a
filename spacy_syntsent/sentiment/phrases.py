"""Follow a tree of phrases along the words of a text."""

from collections.abc import Iterable

from .lexicon import ENTRIES, TRIGGER, Node
from .sieve import GAP, MAX_GAP, MOST_SKIPPED
from .words import Word

Found = list[tuple[tuple[int, ...], Node]]


def walk(firsts: Iterable[Node], words: list[Word], start: int, stop: int) -> Found:
    """Each phrase that starts here, as its words and its node. `firsts` are the first word's."""
    found: Found = []
    for node in firsts:
        _follow(node, (start,), words, stop, found)
    return found


def _follow(
    node: Node, places: tuple[int, ...], words: list[Word], stop: int, found: Found
) -> None:
    if ENTRIES in node or TRIGGER in node:
        found.append((places, node))
    i = after = places[-1] + 1
    while i < stop:
        word = words[i]
        if word.form in node:
            _follow(node[word.form], (*places, i), words, stop, found)
        if word.lemma in node and word.lemma != word.form:
            _follow(node[word.lemma], (*places, i), words, stop, found)
        if not word.skippable or i - after >= MOST_SKIPPED:
            break
        i += 1
    if GAP in node:
        node, width = node[GAP], 0
        for i in range(after + 1, min(after + 3 * MAX_GAP, stop)):
            # "five-year" is one word of a gap.
            before, word = words[i - 1], words[i]
            width += -1 if before.form == "-" else 1
            if width > MAX_GAP or (before.pos == "PUNCT" and before.form != "-"):
                break
            if word.form in node:
                _follow(node[word.form], (*places, i), words, stop, found)
            if word.lemma in node and word.lemma != word.form:
                _follow(node[word.lemma], (*places, i), words, stop, found)
