"""An index of phrases, and following it along the words of a text."""

from collections.abc import Iterable, Sequence
from typing import Generic, Protocol, TypeVar

from .sieve import GAP, MAX_GAP, MOST_SKIPPED, Sieve

T = TypeVar("T")


class Matchable(Protocol):
    form: str
    lemma: str
    pos: str
    skippable: bool


class PhraseIndex(Generic[T]):
    """It is one flat dict of strings, so that the cycle collector has little of it to visit."""

    def __init__(self) -> None:
        self.sieve = Sieve()
        # Each beginning of a phrase, with its keys joined by tabs, and the items that end there.
        self._paths: dict[str, tuple[T, ...]] = {}

    def __contains__(self, first: str) -> bool:
        return first in self._paths

    def add(self, keys: Sequence[str], item: T) -> None:
        paths, path = self._paths, keys[0]
        for key in keys[1:]:
            paths.setdefault(path, ())
            path = f"{path}\t{key}"
        paths[path] = (*paths.get(path, ()), item)
        self.sieve.add(keys)

    def get(self, keys: Sequence[str]) -> tuple[T, ...]:
        return self._paths.get("\t".join(keys), ())

    def walk(
        self, firsts: Iterable[str], words: Sequence[Matchable], start: int, stop: int
    ) -> list[tuple[tuple[int, ...], tuple[T, ...]]]:
        """The words and items of each phrase that starts here with one of these keys."""
        found: list = []
        for first in firsts:
            self._follow(first, (start,), words, stop, found)
        return found

    def _follow(
        self, path: str, places: tuple[int, ...], words: Sequence[Matchable], stop: int, found: list
    ) -> None:
        paths = self._paths
        if items := paths[path]:
            found.append((places, items))
        path += "\t"
        i = after = places[-1] + 1
        while i < stop:
            word = words[i]
            if path + word.form in paths:
                self._follow(path + word.form, (*places, i), words, stop, found)
            if word.lemma != word.form and path + word.lemma in paths:
                self._follow(path + word.lemma, (*places, i), words, stop, found)
            if not word.skippable or i - after >= MOST_SKIPPED:
                break
            i += 1
        if path + GAP not in paths:
            return
        path, width = f"{path}{GAP}\t", 0
        for i in range(after + 1, min(after + 3 * MAX_GAP, stop)):
            # "five-year" is one word of a gap.
            before, word = words[i - 1], words[i]
            width += -1 if before.form == "-" else 1
            if width > MAX_GAP or (before.pos == "PUNCT" and before.form != "-"):
                break
            if path + word.form in paths:
                self._follow(path + word.form, (*places, i), words, stop, found)
            if word.lemma != word.form and path + word.lemma in paths:
                self._follow(path + word.lemma, (*places, i), words, stop, found)
