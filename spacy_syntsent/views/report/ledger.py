"""The codes of every text and mention of a file, from which any count can be made."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from functools import partial
from typing import Generic, TypeVar

import numpy as np

from .digest import Digest

K = TypeVar("K", bound=Hashable)

_MOST_DRIVERS, _MOST_ADJECTIVES = 15, 40
# An adjective that is scored in more of its uses than this is not listed as unscored.
_SCORED_SHARE = 0.1
RAISING, LOWERING, UNSCORED_WORDS = range(3)


class Codes(dict[K, int]):
    """It numbers keys as they come."""

    def __missing__(self, key: K) -> int:
        self[key] = code = len(self)
        return code


class Wordings(Generic[K]):
    """Numbers for keys, and the way in which the file most often writes each."""

    def __init__(self) -> None:
        self.codes = Codes[K]()
        self._counts: Counter[tuple[int, str]] = Counter()

    def add(self, key: K, words: str) -> int:
        self._counts[code := self.codes[key], words] += 1
        return code

    def usual(self) -> list[str]:
        best: dict[int, tuple[int, int, str]] = {}
        for (code, words), count in self._counts.items():
            rank = -count, len(words), words
            best[code] = min(best.get(code, rank), rank)
        return [best[code][2] for code in range(len(best))]


class Ledger:
    """Columns of whole numbers. A name starts with what the column has an item for.

    `text_mentions` says how many mentions each text has, and `mention_said` how many things are
    said in each mention, so that the items of each lie together.
    """

    def __init__(self) -> None:
        self.topics = Codes[str]()
        self.said = Wordings[tuple[int, int, str]]()  # by topic, label and key
        self._columns: dict[str, array] = defaultdict(partial(array, "i"))
        self._words = Wordings[tuple[bool, str]]()  # by whether it is scored, and key
        self._weights: dict[int, float] = defaultdict(float)
        self._scored_adjectives: Counter[str] = Counter()

    def __getitem__(self, name: str) -> np.ndarray:
        return np.array(self._columns[name], dtype=np.int64)

    def add(self, number: int, digest: Digest) -> None:
        """`number` is its row's, in a spreadsheet."""
        columns = self._columns
        columns["text_row"].append(number)
        columns["text_label"].append(digest.label)
        columns["text_polarity"].append(round(100 * digest.polarity))
        columns["text_mentions"].append(len(digest.talks))
        for talk in digest.talks:
            columns["mention_topic"].append(topic := self.topics[talk.topic])
            columns["mention_label"].append(talk.label)
            columns["mention_said"].append(len(talk.said))
            for key, words, _ in talk.said:
                columns["said_code"].append(self.said.add((topic, talk.label, key), words))
        codes = set()
        for key, words, share in digest.drivers:
            codes.add(code := self._words.add((True, key), words))
            self._weights[code] += share
        for lemma, form, is_scored in digest.adjectives:
            if is_scored:
                self._scored_adjectives[lemma] += 1
            else:
                codes.add(self._words.add((False, lemma), form))
        columns["text_words"].append(len(codes))
        columns["word_code"].extend(codes)

    def owners(self, name: str) -> np.ndarray:
        """From a column of counts, the place of the owner of each thing counted."""
        return np.repeat(np.arange(len(self._columns[name])), self[name])

    def notable_words(self) -> tuple[list[tuple[int, str]], dict[str, np.ndarray]]:
        """The kind and the form of the few words that a report lists, and which texts have them."""
        uses = np.bincount(self["word_code"], minlength=len(self._words.codes))
        weights, ranked = self._weights, sorted(self._weights, key=self._weights.__getitem__)
        unscored = [
            code
            for (is_scored, key), code in self._words.codes.items()
            if not is_scored and uses[code] > max(1, self._scored_adjectives[key] / _SCORED_SHARE)
        ]
        lists: dict[int, Iterable[int]] = {
            RAISING: (code for code in ranked[::-1][:_MOST_DRIVERS] if weights[code] > 0),
            LOWERING: (code for code in ranked[:_MOST_DRIVERS] if weights[code] < 0),
            UNSCORED_WORDS: sorted(unscored, key=lambda code: -uses[code])[:_MOST_ADJECTIVES],
        }
        chosen = [(kind, code) for kind, codes in lists.items() for code in codes]
        places, forms = np.full(len(uses), -1), self._words.usual()
        places[[code for _, code in chosen]] = range(len(chosen))
        codes = places[self["word_code"]]
        texts = self.owners("text_words")[codes >= 0]
        counts = np.bincount(texts, minlength=len(self._columns["text_words"]))
        listed = [(kind, forms[code]) for kind, code in chosen]
        return listed, {"text_words": counts, "word_code": codes[codes >= 0]}
