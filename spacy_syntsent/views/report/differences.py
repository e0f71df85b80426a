"""Find where a group or the latest period complains more, or less, than chance would explain."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.stats import hypergeom

LEVEL = 0.05  # the most that the chance of any false finding may be
LEAST_TEXTS = 5
# In a large file a trifling difference is beyond chance too.
_LEAST_RATIO = 1.25


class Difference(NamedTuple):
    split: int
    group: int
    subject: int
    hits: int  # the group's texts that complain of the subject
    size: int
    other_hits: int
    other_size: int
    chance: float

    @property
    def is_worse(self) -> bool:
        return self.hits * self.other_size > self.other_hits * self.size


def find_differences(
    splits: Sequence[tuple[np.ndarray, Sequence[int]]], texts: np.ndarray, subjects: np.ndarray
) -> list[Difference]:
    """List them, the surest first, by Fisher's exact test with Holm's correction over them all.

    A split is each text's group, or -1, and the groups to compare with all the others.
    `texts` and `subjects` have an item for each complaint, and no pair comes twice.
    """
    significant: list[Difference] = []
    comparisons, width = 0, int(subjects.max(initial=0)) + 1
    for number, (codes, tested) in enumerate(splits):
        sizes = np.bincount(codes[codes >= 0], minlength=max(tested, default=0) + 1)
        total, owners = int(sizes.sum()), codes[texts]
        groups = [g for g in tested if LEAST_TEXTS <= sizes[g] <= total - LEAST_TEXTS]
        all_hits = np.bincount(subjects[owners >= 0], minlength=width)
        comparisons += len(groups) * int(np.count_nonzero(all_hits))
        places = np.full(len(sizes) + 1, -1)  # the last is for the code -1
        places[groups] = range(len(groups))
        cells = (places[owners] * width + subjects)[places[owners] >= 0]
        hits = np.bincount(cells, minlength=len(groups) * width).reshape(-1, width)
        size = sizes[groups][:, None]
        share, other = hits / size, (all_hits - hits) / (total - size)
        # The rest are not worked out, and count as failing, which only makes the test stricter.
        notable = (share > _LEAST_RATIO * other) | (other > _LEAST_RATIO * share)
        notable &= np.abs(hits - size * all_hits / max(total, 1)) >= 1
        rows, columns = np.nonzero(notable)
        seen, drawn, pool = hits[rows, columns], size[rows, 0], all_hits[columns]
        tails = hypergeom.sf(seen - 1, total, pool, drawn), hypergeom.cdf(seen, total, pool, drawn)
        chances = 2 * np.minimum(*tails)
        figures = np.column_stack([columns, seen, drawn, pool - seen, total - drawn]).tolist()
        significant += [
            Difference._make([number, groups[rows[i]], *figures[i], float(chances[i])])
            for i in np.flatnonzero(chances <= LEVEL)
        ]
    significant.sort(key=lambda difference: difference.chance)
    for rank, difference in enumerate(significant):
        if difference.chance * (comparisons - rank) > LEVEL:
            return significant[:rank]
    return significant
