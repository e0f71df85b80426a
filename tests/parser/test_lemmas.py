import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.training import Example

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


def test_half_of_a_split_word_does_not_learn_the_whole(en):
    nlp = spacy.blank("en")
    gold = Doc(
        nlp.vocab,
        words=["over", "priced", "odd"],
        lemmas=["overpriced", "", "odd"],
        pos=["ADJ", "X", "ADJ"],
        heads=[0, 0, 0],
        deps=["ROOT", "goeswith", "conj"],
    )
    lemmatizer = nlp.add_pipe("suffix_lemmatizer")
    lemmatizer.initialize(lambda: [Example(gold, gold)])
    assert lemmatizer(Doc(nlp.vocab, words=["over"], pos=["ADJ"]))[0].lemma_ == "over"
    assert en("We met Amanda and Daniel.")[2:5].lemma_ == "Amanda and Daniel"


@pytest.mark.parametrize(
    ("text", "lemmas"),
    [
        ("No pudimos ver a los jefes", "no poder ver a el jefe"),
        ("Habíamos pedido los postres", "haber pedir el postre"),
        ("La web tarda en cargar las imágenes", "el web tardar en cargar el imagen"),
    ],
)
def test_spanish_lemmas(es, text, lemmas):
    assert es(text)[:].lemma_ == lemmas
