from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from spacy_syntsent.parser.repair import FREE, INSIDE, START, label_scores, repair
from spacy_syntsent.parser.spanning import best_forest, best_tree
from spacy_syntsent.parser.windows import MARGIN, MAX_WORDS, cover

matrices = st.integers(1, 5).flatmap(
    lambda n: arrays(float, (n, n), elements=st.integers(-9, 9), fill=st.nothing())
)


def tops(heads):
    """Each word's root, or None if there is a cycle."""
    found = np.array(heads)
    for _ in range(len(heads).bit_length()):
        found = found[found]
    return found.tolist() if all(heads[top] == top for top in found) else None


def total(scores, heads):
    return sum(scores[i, head] for i, head in enumerate(heads))


def forests(n):
    return [heads for heads in product(range(n), repeat=n) if tops(heads)]


FORESTS = {n: forests(n) for n in range(1, 6)}
TREES = {
    n: [heads for heads in found if len(set(tops(heads))) == 1] for n, found in FORESTS.items()
}


@pytest.mark.parametrize(("search", "valid"), [(best_forest, FORESTS), (best_tree, TREES)])
@given(scores=matrices)
def test_search_matches_brute_force(search, valid, scores):
    heads = tuple(search(scores))
    assert heads in valid[len(scores)]
    assert total(scores, heads) == max(total(scores, other) for other in valid[len(scores)])


@given(matrices)
def test_repair_of_one_given_sentence_matches_brute_force(scores):
    n = len(scores)
    heads = repair(
        scores.argmax(axis=1), np.array([START] + [INSIDE] * (n - 1)), lambda a, b: scores[a:b, a:b]
    )
    assert total(scores, heads) == max(total(scores, other) for other in TREES[n])


def assert_sentences(heads, starts):
    roots = tops(heads.tolist())
    assert roots == sorted(roots)  # so each root's words are contiguous
    for (before, this), start in zip(pairwise(roots), starts[1:], strict=True):
        assert start == FREE or (before != this) == (start == START)


def repaired(heads, starts):
    return repair(heads, starts, lambda a, b: label_scores(heads[a:b] - a))


@given(
    st.lists(
        st.tuples(st.integers(-6, 6), st.sampled_from([FREE] * 4 + [START, INSIDE])),
        min_size=1,
        max_size=25,
    )
)
def test_any_labels_give_sentences_and_valid_ones_are_kept(words):
    offsets, starts = np.array(words).T
    starts[0] = START
    heads = repaired(np.arange(len(words)) + offsets, starts)
    assert_sentences(heads, starts)
    assert repaired(heads, starts).tolist() == heads.tolist()


@pytest.mark.parametrize("boundaries", [FREE, INSIDE])
@pytest.mark.parametrize("offsets", [[1], [0], [1, -1], [300, -7, 0, 2]])
def test_stretches_longer_than_one_search(offsets, boundaries):
    starts = np.array([START] + [boundaries] * 699)
    assert_sentences(repaired(np.arange(700) + np.resize(offsets, 700), starts), starts)


def test_one_stray_arc_does_not_join_two_sentences():
    scores = np.full((5, 5), -9.0)
    scores[[0, 1, 2, 3, 4, 4], [1, 1, 3, 3, 0, 3]] = [0, 0, 0, 0, 0, -1]
    starts = np.array([START] + [FREE] * 4)
    heads = repair(scores.argmax(axis=1), starts, lambda a, b: scores[a:b, a:b])
    assert heads.tolist() == [1, 1, 3, 3, 3]


@given(st.integers(1, 1000))
def test_windows_tile_any_length(n):
    windows = cover(np.array([0, n])).tolist()
    assert [i for *_, first, last in windows for i in range(first, last)] == list(range(n))
    for start, stop, first, last in windows:
        assert stop - start <= MAX_WORDS
        assert (first == 0 or first - start >= MARGIN) and (last == n or stop - last >= MARGIN)
