"""The trie finds exactly what a plain search by the definition of a phrase does."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from spacy_syntsent.sentiment.tables.phrases import (
    GAP,
    MAX_GAP,
    MOST_SKIPPED,
    PhraseIndex,
    Spellings,
    gap_width,
)

KEYS = st.sampled_from("abc")
PHRASES = st.lists(
    st.tuples(KEYS, st.booleans(), st.lists(KEYS, min_size=1, max_size=3)), max_size=6
)
WORDS = st.lists(st.tuples(st.sampled_from("abcxy,"), KEYS, st.booleans()), max_size=14)


def found_by_the_trie(phrases, words, stop=None):
    forms, lemmas, skippable = zip(*words, strict=True) if words else ((), (), ())
    widths = np.array([gap_width(form, "PUNCT" * (form in ",-")) for form in forms], int)
    spellings = Spellings(np.arange(len(words)), forms, lemmas, np.array(skippable, bool), widths)
    index = PhraseIndex([" ".join(keys) for keys in phrases])
    matches = index.find(spellings, np.full(len(words), stop or len(words)))
    every = [match for some in matches.values() for match in some]
    return {(number, taken) for taken, state in every for number in index.phrases(state)}


def search(keys, words, taken):
    if not keys:
        yield taken
        return
    gapped, after = keys[0] == GAP, taken[-1] + 1
    for place in range(after, len(words)):
        between = words[after:place]
        if gapped:
            allowed = 0 < len(between) <= MAX_GAP and all(form != "," for form, *_ in between)
        else:
            allowed = len(between) <= MOST_SKIPPED and all(skip for *_, skip in between)
        if allowed and keys[gapped] in words[place][:2]:
            yield from search(keys[gapped + 1 :], words, (*taken, place))


@given(PHRASES, WORDS)
def test_against_a_plain_search(phrases, words):
    phrases = [[first, *GAP * gap, *rest] for first, gap, rest in phrases]
    assert found_by_the_trie(phrases, words) == {
        (number, taken)
        for number, keys in enumerate(phrases)
        for start, word in enumerate(words)
        if keys[0] in word[:2]
        for taken in search(keys[1:], words, (start,))
    }


def test_words_with_hyphens_are_one_word_of_a_gap():
    words = [(form, form, False) for form in "ax-x-xxxb"]
    assert found_by_the_trie(["a_b"], words) == {(0, (0, 8))}


def test_a_phrase_stays_within_its_sentence():
    words = [(form, form, False) for form in "abc"]
    assert found_by_the_trie(["ab", "abc"], words, stop=2) == {(0, (0, 1))}
