"""Rule out, for a whole batch at once, most of the words at which no phrase starts.

Half of all words open some phrase, and one in thirty is followed by the rest of it. The sieve holds
a hash of each beginning of each phrase. Hashes may collide, so it lets a few words through in vain,
but it never stops one that `PhraseIndex.walk` would match.
"""

from collections.abc import Sequence

import numpy as np

GAP = "_"  # in a phrase, one to MAX_GAP other words
MAX_GAP = 3
MOST_SKIPPED = 3  # words in a row, inside a phrase

_WORTH_SIEVING = 500  # words
_BITS = 20
_MASK = (1 << _BITS) - 1
_MIXER = 1_000_003
_HYPHEN = hash("-") & _MASK
_NEXT_WORD = np.array([[0], [1], [0]])
# The flags of a word's code, above the hashes of its form and its lemma.
OPENS, SKIPPABLE, SCORED, TAG = (1 << 2 * _BITS + bit for bit in range(4))
SIGILS = "#@"  # of a hashtag or a handle, which is a TAG


def word_code(form: str, lemma: str, flags: int) -> int:
    flags |= TAG * (form[:1] in SIGILS)
    return hash(form) & _MASK | (hash(lemma) & _MASK) << _BITS | flags


class Sieve:
    def __init__(self) -> None:
        # Apart, so that threads which add phrases only ever write a 1.
        self._begun, self._ended = bytearray(_MASK + 1), bytearray(_MASK + 1)

    def add(self, keys: Sequence[str]) -> None:
        state = 0
        for key in keys:
            state = (state * _MIXER ^ hash(key)) & _MASK
            self._begun[state] = 1
        self._ended[state] = 1

    def may_start(self, codes: np.ndarray, among: np.ndarray) -> np.ndarray:
        """For each word, by its code, whether a phrase that has been added may start there.

        Only the words that `among` marks are tried.
        """
        if len(codes) < _WORTH_SIEVING:
            return among
        begun, ended = np.frombuffer(self._begun, bool), np.frombuffer(self._ended, bool)
        padded = np.concatenate([codes, np.zeros(3 * MAX_GAP + 2, codes.dtype)])
        forms, lemmas = padded & _MASK, padded >> _BITS & _MASK
        skippable, hyphens = padded & SKIPPABLE > 0, np.cumsum(forms == _HYPHEN)
        found = np.zeros(len(codes), bool)
        # Each column is a match under way: its first word, its next word, and its hash so far.
        starts = np.flatnonzero(among)
        paths = np.stack([starts, starts, np.zeros_like(starts)])
        while paths.size:
            paths = paths[:, paths[1] < len(codes)]
            by_lemma = paths[:, forms[paths[1]] != lemmas[paths[1]]]
            keys = np.concatenate([forms[paths[1]], lemmas[by_lemma[1]]])
            paths = np.concatenate([paths, by_lemma], axis=1)
            paths[2] = (paths[2] * _MIXER ^ keys) & _MASK
            paths = paths[:, begun[paths[2]]]
            found[paths[0, ended[paths[2]]]] = True
            paths = paths[:, ~found[paths[0]]]
            paths[1] += 1
            onward = [paths]
            for _ in range(MOST_SKIPPED):
                onward.append(onward[-1][:, skippable[onward[-1][1]]] + _NEXT_WORD)
            gapped = (paths[2] * _MIXER ^ hash(GAP) & _MASK) & _MASK
            gaps = np.stack([paths[0], paths[1], gapped])[:, begun[gapped]]
            onward += [gaps + width * _NEXT_WORD for width in range(1, MAX_GAP + 1)]
            # Hyphens widen a gap, which is rare enough to leave to the walk.
            found[gaps[0, hyphens[gaps[1] + MAX_GAP] > hyphens[gaps[1] - 1]]] = True
            paths = np.concatenate(onward, axis=1)
        return found
