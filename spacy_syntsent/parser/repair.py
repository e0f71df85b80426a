"""Make any heads into contiguous, single-rooted, acyclic sentences.

A sentence ends wherever no arc passes over. Most proposed sentences are already trees, which is
checked for a whole batch at once; only the others are searched.
"""

from collections.abc import Callable, Iterator

import numpy as np

from .encodings import UNKNOWN
from .spanning import best_forest, best_tree

# A broken stretch is searched in pieces of at most this many words, which keeps time linear.
MAX_SEARCH = 256

# The values of spaCy's SENT_START.
START, FREE, INSIDE = 1, 0, -1

ArcSource = Callable[[int, int], np.ndarray]


def repair(heads: np.ndarray, starts: np.ndarray, score: ArcSource) -> np.ndarray:
    """Valid heads, equal to `heads` in every sentence that was valid.

    heads: (n,) positions; a root is its own head; UNKNOWN or anything out of range is no head.
    starts: (n,) START where a sentence must start, INSIDE where none may, else FREE.
    score: gives the (k, k) arc scores of the words `start:stop`, with roots on the diagonal.
    """
    n = len(heads)
    if not n:
        return heads
    places = np.arange(n)
    given = np.cumsum(starts == START)
    lost = (heads < 0) | (heads >= n)
    lost |= given[np.where(lost, places, heads)] != given
    result = np.where(lost, places, heads)
    roots = (result == places) & ~lost

    cuts = _gaps(result) & (starts != INSIDE)
    # A stretch with no root is no sentence. It joins the one before, or else the one after.
    edges = np.flatnonzero(cuts)
    rootless = ~np.logical_or.reduceat(roots, edges)
    cuts[edges[rootless]] = False
    cuts[edges[1:][rootless[:-1] & (starts[edges[:-1]] == START)]] = False
    cuts |= starts == START
    cuts[0] = True

    edges = np.flatnonzero(cuts)
    stops = np.append(edges[1:], n)
    tops = result
    for _ in range(int((stops - edges).max()).bit_length()):
        tops = tops[tops]
    valid = (np.add.reduceat(roots, edges) == 1) & np.logical_and.reduceat(roots[tops], edges)
    for start, stop in zip(edges[~valid].tolist(), stops[~valid].tolist(), strict=True):
        for first in range(start, stop, MAX_SEARCH):
            last = min(first + MAX_SEARCH, stop)
            result[first:last] = first + _search(score(first, last), starts[first:last] != INSIDE)
            if first > start and starts[first] == INSIDE:
                root = first + int((result[first:last] == places[first:last]).argmax())
                result[root] = first - 1
    return result


def label_scores(heads: np.ndarray) -> np.ndarray:
    """Arc scores for bare labels: keep as many as possible, and attach the rest close by."""
    n = len(heads)
    places = np.arange(n)
    scores = -1000 - np.abs(places[:, None] - places) / n
    scores.flat[:: n + 1] = -1002
    known = (heads > UNKNOWN) & (heads < n)
    scores[places[known], heads[known]] = 0
    return scores


def _gaps(heads: np.ndarray) -> np.ndarray:
    """For each word, whether no arc joins the words before it to the rest."""
    n = len(heads)
    places = np.arange(n)
    opened = np.bincount(np.minimum(heads, places), minlength=n)
    closed = np.bincount(np.maximum(heads, places), minlength=n)
    gaps = np.ones(n, dtype=bool)
    gaps[1:] = np.cumsum(opened - closed)[:-1] == 0
    return gaps


def _search(scores: np.ndarray, may_start: np.ndarray) -> np.ndarray:
    """The best forest, with any trees that interleave either cut apart or joined."""
    result = np.empty(len(scores), dtype=np.intp)
    pending = [(0, len(scores))]
    while pending:
        start, stop = pending.pop()
        result[start:stop] = best_forest(scores[start:stop, start:stop])
        tangles = list(_tangles(result[start:stop], may_start[start:stop]))
        result[start:stop] += start
        for first, last, roots in tangles:
            first, last = start + first, start + last
            block = scores[first:last, first:last]
            if cut := _cheap_cut(block, roots, may_start[first:last]):
                pending += [(first, first + cut), (first + cut, last)]
            else:
                result[first:last] = first + np.array(best_tree(block))
    return result


def _tangles(heads: np.ndarray, may_start: np.ndarray) -> Iterator[tuple[int, int, list[int]]]:
    """The would-be sentences that have several roots, and where in them those are."""
    roots = [i for i, head in enumerate(heads.tolist()) if i == head]
    if len(roots) > 1:
        cuts = (np.flatnonzero((_gaps(heads) & may_start)[1:]) + 1).tolist()
        for first, last in zip([0, *cuts], [*cuts, len(heads)], strict=True):
            inside = [root - first for root in roots if first <= root < last]
            if len(inside) > 1:
                yield first, last, inside


def _cheap_cut(scores: np.ndarray, roots: list[int], may_start: np.ndarray) -> int | None:
    """A boundary between the two middle roots, if it loses less than attaching either would."""
    left, right = roots[(len(roots) - 1) // 2 :][:2]
    cuts = left + 1 + np.flatnonzero(may_start[left + 1 : right + 1])
    if not len(cuts):
        return None
    before = np.maximum.accumulate(scores, axis=1)[:, cuts - 1]
    after = np.maximum.accumulate(scores[:, ::-1], axis=1)[:, ::-1][:, cuts]
    kept = np.where(np.arange(len(scores))[:, None] < cuts, before, after).sum(axis=0)
    attaching = min(scores[r, r] - np.delete(scores[r], r).max() for r in (left, right))
    cutting = scores.max(axis=1).sum() - kept.max()
    return int(cuts[kept.argmax()]) if cutting <= attaching else None
