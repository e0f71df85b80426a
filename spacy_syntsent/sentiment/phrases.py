"""Follow a tree of phrases along the words of a text."""

from collections.abc import Iterable, Iterator

from .lexicon import ENTRIES, GAP, MAX_GAP, TRIGGER, Node
from .words import Word

_MOST_SKIPPED = 3


def walk(
    firsts: Iterable[Node], words: list[Word], start: int, stop: int
) -> Iterator[tuple[list[int], Node]]:
    """Each phrase that starts here, as its words and its node. `firsts` are the first word's."""
    pending = [([start], node, start + 1) for node in firsts]
    while pending:
        places, node, i = pending.pop()
        if i == places[-1] + 1:
            if ENTRIES in node or TRIGGER in node:
                yield places, node
            if GAP in node:
                for j in range(i + 1, min(i + MAX_GAP + 1, stop)):
                    if words[j - 1].pos == "PUNCT":
                        break
                    pending.append((places, node[GAP], j))
        if i < stop:
            word = words[i]
            if word.form in node:
                pending.append(([*places, i], node[word.form], i + 1))
            if word.lemma != word.form and word.lemma in node:
                pending.append(([*places, i], node[word.lemma], i + 1))
            if word.skippable and i - places[-1] <= _MOST_SKIPPED:
                pending.append((places, node, i + 1))
