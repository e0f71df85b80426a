"""The word that a misspelling stands for, where only one can be meant."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from ...memo import Memo
from ...spelling import squeeze

VOWELS = str.maketrans("", "", "aeiouy")
_DOUBLE = re.compile(r"(.)(?=\1)")
SHORTEST = 4
_SHORTEST_WITH_A_SLIP = 6
_SHORTEST_WITH_A_LOSS = 8
_OPENING = 2  # letters, which settle a word's first sound

_Index = dict[str, list[tuple[str, str]]]


class Spelling(NamedTuple):
    word: str  # folded, like the others
    others: str  # the real words that look like misspellings of it, joined by "|"


class Speller:
    """A misspelling sounds the same as its word or, in a long word, is one slip away from that."""

    def __init__(self, rows: Iterable[Spelling], sounds: Mapping[str, str]) -> None:
        self.rows = list(rows)
        self.sounds = sounds
        self._letters = re.compile("|".join(map(re.escape, sorted(sounds, key=len)[::-1])) or "$^")
        self._meant = Memo(self._find)
        self._indexes = Memo(self._index)
        self._first_sounds: Memo[str, str] = Memo(lambda opening: self.sound(opening)[0])

    def __call__(self, form: str) -> str | None:
        if not self.rows or len(form) < SHORTEST or not form.isalpha() or form in self._real:
            return None
        return self._meant[form]

    def _find(self, form: str) -> str | None:
        sound = self.sound(form)
        consonants = sound.translate(VOWELS)
        same, fuller = self._indexes[sound[0]]
        similar = same.get(consonants, [])
        words = [word for word, other in similar if other == sound]
        if not words and len(squeeze(form)) >= _SHORTEST_WITH_A_SLIP:
            similar = similar + fuller.get(consonants, [])
            words = [*{word for word, other in similar if _one_slip(other, sound)}]
        return words[0] if len(words) == 1 else None

    def sound(self, form: str) -> str:
        sound = self._letters.sub(lambda match: self.sounds[match[0]], form)
        return _DOUBLE.sub("", sound) or form

    @cached_property
    def _real(self) -> frozenset[str]:
        return frozenset("|".join("|".join(row) for row in self.rows).split("|"))

    @cached_property
    def _by_opening(self) -> dict[str, list[str]]:
        similar = defaultdict(list)
        for word, _ in self.rows:
            similar[word[:_OPENING]].append(word)
        return similar

    def _index(self, first: str) -> tuple[_Index, _Index]:
        """The words that start with a sound, by their consonants, and by all but one of those.

        People drop a consonant in a long word: "espetacular".
        """
        same: _Index = defaultdict(list)
        fuller: _Index = defaultdict(list)
        for opening, words in self._by_opening.items():
            if self._first_sounds[opening] != first:
                continue
            sounds = self.sound("\n".join(words))  # all at once, which is several times quicker
            keys = sounds.translate(VOWELS).split("\n")
            for word, sound, key in zip(words, sounds.split("\n"), keys, strict=True):
                same[key].append((word, sound))
                for place in range(1, len(key)) if len(sound) > _SHORTEST_WITH_A_LOSS else ():
                    fuller[key[:place] + key[place + 1 :]].append((word, sound))
        return same, fuller


def _one_slip(right: str, typed: str) -> bool:
    """A letter added, dropped, changed or swapped with the next."""
    i = next((i for i, (a, b) in enumerate(zip(right, typed, strict=False)) if a != b), None)
    if i is None:
        return abs(len(right) - len(typed)) == 1
    right, typed = right[i:], typed[i:]
    swapped = right[1:2] + right[0] + right[2:]
    return right[1:] in (typed, typed[1:]) or typed == swapped or right == typed[1:]
