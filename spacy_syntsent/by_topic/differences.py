"""Find where a group or a period complains more, or less, than chance would explain."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

LEAST_TEXTS = 5
# In a large file a trifling difference is beyond chance too.
_LEAST_RATIO = 1.25
OTHERS, BEFORE, AFTER = "others", "before", "after"  # what a group or period is compared with


class Difference(NamedTuple):
    split: int
    group: int
    against: str
    subject: int
    hits: int  # the group's texts that complain of the subject
    size: int
    other_hits: int
    other_size: int
    chance: float = 0.0

    @property
    def is_worse(self) -> bool:
        return self.hits * self.other_size > self.other_hits * self.size


def find_differences(
    splits: Sequence[np.ndarray], complaints: np.ndarray, level: float, in_time: bool = False
) -> list[Difference]:
    """List them, the surest first, by Fisher's exact test with Holm's correction over them all.

    A split is each text's group, or -1, and each of the `complaints` is a text and a subject.
    `level` is the most that the chance of any false finding may be.
    """
    texts, subjects = np.unique(complaints, axis=0).T if splits else complaints[:0].T
    notable, comparisons = [], 0
    for split, codes in enumerate(splits):
        for group, against, hits, size, rest, rest_size in _pairs(codes, texts, subjects, in_time):
            is_tested = hits + rest >= LEAST_TEXTS
            comparisons += int(is_tested.sum())
            share, other = hits / size, rest / rest_size
            # The rest are not worked out, and count as failing, which only makes the test stricter.
            is_apart = share > _LEAST_RATIO * other
            is_apart |= (other > _LEAST_RATIO * share) & (against != AFTER)
            expected = (hits + rest) * size / (size + rest_size)
            spread = np.sqrt(expected * rest_size / (size + rest_size) * (1 - expected / size))
            for i in np.flatnonzero(is_tested & is_apart & (abs(hits - expected) > 2 * spread)):
                counts = int(i), int(hits[i]), size, int(rest[i]), rest_size
                notable.append(Difference(split, group, against, *counts))
    if not notable:
        return []
    from scipy.stats import hypergeom  # it takes most of a second to import

    hits, size, rest, rest_size = np.array([one[4:8] for one in notable], int).reshape(-1, 4).T
    pool = size + rest_size, hits + rest, size
    chances = 2 * np.minimum(hypergeom.sf(hits - 1, *pool), hypergeom.cdf(hits, *pool))
    significant: list[Difference] = []
    for i in np.argsort(chances, kind="stable"):
        if chances[i] * (comparisons - len(significant)) > level:
            break
        significant.append(notable[i]._replace(chance=float(chances[i])))
    return significant


def tested_groups(codes: np.ndarray) -> list[int]:
    """List the groups that have enough texts, and enough to be compared with."""
    sizes = np.bincount(codes[codes >= 0])
    return np.flatnonzero((sizes >= LEAST_TEXTS) & (sizes.sum() - sizes >= LEAST_TEXTS)).tolist()


def _pairs(
    codes: np.ndarray, texts: np.ndarray, subjects: np.ndarray, in_time: bool
) -> Iterator[tuple[int, str, np.ndarray, int, np.ndarray, int]]:
    """Yield each group with what it is set against, and the complaints and the size of each.

    A period is set against those before it and, where they are small beside it, those after it.
    """
    width, sizes = int(subjects.max(initial=0)) + 1, np.bincount(codes[codes >= 0]).tolist()
    order = np.argsort(codes[texts])
    edges = np.searchsorted(codes[texts][order], range(len(sizes) + 1))
    parts = np.split(subjects[order], edges)[1:-1]
    total, rest = np.bincount(subjects[codes[texts] >= 0], minlength=width), sum(sizes)
    before, size_before = np.zeros(width, int), 0
    for group, (part, size) in enumerate(zip(parts, sizes, strict=True)):
        hits = np.bincount(part, minlength=width)
        others = {OTHERS: (total - hits, rest - size)}
        if in_time:
            others = {BEFORE: (before, size_before)}
            if size_before < 1.5 * size:
                others[AFTER] = total - before - hits, rest - size_before - size
        for against, (other_hits, other_size) in others.items():
            if min(size, other_size) >= LEAST_TEXTS:
                yield group, against, hits, size, other_hits, other_size
        before, size_before = before + hits, size_before + size
