from hypothesis import given
from hypothesis import strategies as st

from spacy_syntsent.parser.lemmas import learn_table, lemmatize

words = st.text("abc", min_size=1, max_size=10)


@given(st.dictionaries(words, words, max_size=20))
def test_every_known_word_gets_its_lemma(lemmas):
    table = learn_table(lemmas)
    assert {word: lemmatize(word, table) for word in lemmas} == lemmas


def test_unknown_words_follow_their_ending():
    known = {
        "cats": "cat",
        "dogs": "dog",
        "hats": "hat",
        "ladies": "lady",
        "cities": "city",
        "mice": "mouse",
    }
    table = learn_table(known)
    assert [lemmatize(word, table) for word in ("rugs", "ponies", "rice")] == [
        "rug",
        "pony",
        "rice",
    ]
