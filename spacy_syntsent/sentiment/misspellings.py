"""The word that a misspelling stands for, where only one can be meant."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

_VOWELS = str.maketrans("", "", "aeiouy")
_DOUBLE = re.compile(r"(.)\1+")
SHORTEST = 4
_SHORTEST_WITH_A_SLIP = 6
_SHORTEST_WITH_A_LOSS = 8


class Spelling(NamedTuple):
    word: str  # folded, like the others
    others: str  # the real words that look like misspellings of it, joined by "|"


class Speller:
    """A misspelling sounds the same as its word or, in a long word, is one slip away from that."""

    def __init__(self, rows: Iterable[Spelling], sounds: Mapping[str, str]) -> None:
        self.rows = list(rows)
        self.sounds = sounds
        self._letters = re.compile("|".join(map(re.escape, sorted(sounds, key=len)[::-1])) or "$^")

    def __call__(self, form: str) -> str | None:
        if not self.rows or len(form) < SHORTEST or not form.isalpha() or form in self._real:
            return None
        sound = self._sound(form)
        found = self._by_consonants.get(sound.translate(_VOWELS), ())
        words = [word for word, own in found if own == sound]
        if not words and len(form) >= _SHORTEST_WITH_A_SLIP:
            found = [*found, *self._with_a_consonant_more(sound)]
            words = [*{w for w, own in found if own[0] == sound[0] and _one_slip(own, sound)}]
        return words[0] if len(words) == 1 else None

    def consonants(self, form: str) -> str:
        return self._sound(form).translate(_VOWELS)

    def sounds_like(self, form: str, word: str) -> bool:
        return self._sound(form) == self._sound(word)

    def _with_a_consonant_more(self, sound: str) -> Iterable[tuple[str, str]]:
        """People drop one in a long word: "espetacular"."""
        if len(sound) < _SHORTEST_WITH_A_LOSS:
            return ()
        return self._by_fewer_consonants.get(sound.translate(_VOWELS), ())

    def _sound(self, form: str) -> str:
        sound = self._letters.sub(lambda match: self.sounds[match[0]], form)
        return _DOUBLE.sub(lambda match: match[1], sound) or form

    @cached_property
    def _real(self) -> frozenset[str]:
        return frozenset("|".join("|".join(row) for row in self.rows).split("|"))

    @cached_property
    def _by_consonants(self) -> dict[str, list[tuple[str, str]]]:
        index = defaultdict(list)
        for word, _ in self.rows:
            sound = self._sound(word)
            index[sound.translate(_VOWELS)].append((word, sound))
        return index

    @cached_property
    def _by_fewer_consonants(self) -> dict[str, list[tuple[str, str]]]:
        index: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for key, words in self._by_consonants.items():
            if long := [pair for pair in words if len(pair[1]) > _SHORTEST_WITH_A_LOSS]:
                for place in range(1, len(key) - 1):
                    index[key[:place] + key[place + 1 :]] += long
        return index


def _one_slip(right: str, typed: str) -> bool:
    """A letter added, dropped, changed or swapped with the next."""
    i = next((i for i, (a, b) in enumerate(zip(right, typed, strict=False)) if a != b), None)
    if i is None:
        return abs(len(right) - len(typed)) == 1
    right, typed = right[i:], typed[i:]
    swapped = right[1:2] + right[0] + right[2:]
    return right[1:] in (typed, typed[1:]) or typed == swapped or right == typed[1:]
