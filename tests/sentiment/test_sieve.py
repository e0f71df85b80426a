"""The sieve never stops a word at which the walk finds a phrase."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from spacy_syntsent.sentiment.tables.phrases import PhraseIndex
from spacy_syntsent.sentiment.tables.sieve import SKIPPABLE, word_code
from spacy_syntsent.sentiment.tables.words import Word

KEYS = st.sampled_from("abcde")
PHRASES = st.lists(
    st.tuples(KEYS, st.booleans(), st.lists(KEYS, min_size=1, max_size=3)), max_size=6
)
WORDS = st.lists(
    st.tuples(st.sampled_from("abcdexyz-"), KEYS, st.booleans()), min_size=1, max_size=30
)


def sieved(phrases, words):
    index = PhraseIndex()
    for keys in phrases:
        index.add(keys, True)
    firsts = [[key for key in {word.form, word.lemma} if key in index] for word in words]
    walked = np.array([bool(index.walk(own, words, i, len(words))) for i, own in enumerate(firsts)])
    codes = [word_code(word.form, word.lemma, SKIPPABLE * word.skippable) for word in words]
    codes = np.array([word_code("filler", "filler", 0)] * 500 + codes)
    return walked, index.sieve.may_start(codes, np.ones(len(codes), bool))[500:]


@given(PHRASES, WORDS)
def test_no_phrase_is_lost(phrases, words):
    phrases = [[first, *"_" * gap, *rest] for first, gap, rest in phrases]
    words = [Word(form, form, lemma, "", skippable=skip) for form, lemma, skip in words]
    walked, passed = sieved(phrases, words)
    assert passed[walked].all()


def test_a_phrase_that_is_only_begun_is_stopped():
    words = [Word(form, form, form, "") for form in "abxabcaxxd"]
    walked, passed = sieved(["abc", "a_d"], words)
    assert np.flatnonzero(passed).tolist() == np.flatnonzero(walked).tolist() == [3, 6]
