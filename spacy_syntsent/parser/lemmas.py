"""Lemmas by the longest known ending of a word.

A table maps endings to edits, for one part of speech. "^" marks the start of a word, so that a
whole word is an ending too. The edit "3y" takes three letters off and adds "y":

    {"": "0", "s": "1", "ies": "3y", "^mice": "3ouse"}
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import takewhile
from operator import eq

MAX_ENDING = 7

Endings = dict[str, str]


def lemmatize(word: str, table: Mapping[str, str]) -> str:
    """`word` is in lower case."""
    edit = _find(f"^{word}", table)
    added = edit.lstrip("0123456789")
    return word[: len(word) - int(edit.removesuffix(added))] + added or word


def learn_table(lemmas: Mapping[str, str]) -> Endings:
    """The smallest table of this kind that gives each word its lemma.

    Each word has one vote for its endings, since unknown words resemble rare words.
    """
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for word, lemma in lemmas.items():
        kept = len(list(takewhile(bool, map(eq, word, lemma))))
        edit = f"{len(word) - kept}{lemma[kept:]}"
        if lemma[kept : kept + 1].isdigit():
            continue
        votes[f"^{word}"][edit] += 2
        for length in range(len(word) - kept, min(len(word), MAX_ENDING) + 1):
            votes[word[len(word) - length :]][edit] += 1
    table: Endings = {}
    for ending in sorted(votes, key=lambda ending: (len(ending), ending)):
        edit, count = votes[ending].most_common(1)[0]
        shorter = _find(ending, table)
        if count > max(votes[ending][shorter], len(ending) < 5):
            table[ending] = edit
    return table


def _find(ending: str, table: Mapping[str, str]) -> str:
    if ending in table:
        return table[ending]
    for length in range(min(len(ending), MAX_ENDING), 0, -1):
        if edit := table.get(ending[-length:]):
            return edit
    return table.get("", "0")
