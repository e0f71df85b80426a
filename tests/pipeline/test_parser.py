import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc


def assert_valid(doc):
    assert sum(len(sentence) for sentence in doc.sents) == len(doc)
    for sentence in doc.sents:
        assert [token for token in sentence if token.dep_ == "ROOT"] == [sentence.root]
        assert sorted(token.i for token in sentence.root.subtree) == list(
            range(sentence.start, sentence.end)
        )


def test_labels_tags_and_lemmas(en):
    doc = en("The children were eating apples.")
    assert [t._.head_label for t in doc] == [
        "+1@det",
        "+2@nsubj",
        "+1@aux",
        "0@ROOT",
        "-1@obj",
        "-2@punct",
    ]
    assert [t.pos_ for t in doc] == ["DET", "NOUN", "AUX", "VERB", "NOUN", "PUNCT"]
    assert [t.lemma_ for t in doc] == ["the", "child", "be", "eat", "apple", "."]


def test_spanish_keeps_its_text_and_has_mood_and_degree(es):
    text = "Espero que la vista del hotel sea más amplia para poder disfrutarla."
    doc = es(text)
    by_text = {token.text: token for token in doc}
    assert doc.text == text
    assert (by_text["del"].dep_, by_text["disfrutarla"].lemma_) == ("case", "disfrutar")
    assert by_text["sea"].morph.get("Mood") == ["Sub"]
    assert by_text["más"].morph.get("Degree") == ["Cmp"]


@pytest.mark.parametrize(
    "sentences",
    [
        ["We met Mr. Smith at 5 p.m. on Friday.", "He was late!", "Nobody minded."],
        ["the room was clean", "the staff were very friendly"],
        ["Good value\n\n", "the bed was soft"],
        ["The bed in our\nroom was soft."],
    ],
)
def test_sentence_boundaries(en, sentences):
    doc = en(" ".join(sentences).replace("\n ", "\n"))
    assert [sentence.text for sentence in doc.sents] == sentences


def test_given_boundaries_are_kept(en):
    words = ["I", "left", ".", "She", "stayed", "at", "home"]
    starts = [True, False, False, False, False, True, False]
    assert [
        token.is_sent_start for token in en(Doc(en.vocab, words=words, sent_starts=starts))
    ] == starts


def test_a_long_text_without_punctuation_is_parsed_to_its_end(en):
    doc = en("the room was nice and we liked it " * 100 + "but the food was not good")
    assert_valid(doc)
    assert doc[-2].head == doc[-1]
    assert doc[-1]._.polarity < 0


@settings(max_examples=60)
@given(st.text() | st.text(" \n\t.!?ab'#:)(-👍🏽\u200d", max_size=40))
def test_any_text_gives_valid_trees(en, text):
    doc = en(text)
    assert doc.text == text
    if text:
        assert_valid(doc)
    assert all(t._.head_label == f"{t.head.i - t.i:+d}@{t.dep_}".replace("+0", "0") for t in doc)


@pytest.fixture(scope="module")
def decoder():
    nlp = spacy.blank("en")
    nlp.add_pipe("head_decoder")
    return nlp


labels = st.builds(
    "{:+d}@{}".format, st.integers(-8, 8), st.sampled_from(["obj", "root"])
) | st.sampled_from(["", "NN", "@", "99999999999999@x"])


@given(st.lists(labels, min_size=1, max_size=20).filter(any))
def test_the_decoder_takes_any_tags(decoder, tags):
    assert_valid(decoder(Doc(decoder.vocab, words=["w"] * len(tags), tags=tags)))


def test_the_decoder_follows_valid_bare_labels(decoder):
    tags = ["+1@nsubj", "0@root", "0@root", "-1@obj"]
    doc = decoder(Doc(decoder.vocab, words=["I", "left", "eat", "it"], tags=tags))
    assert [(t.head.i, t.dep_) for t in doc] == [(1, "nsubj"), (1, "ROOT"), (2, "ROOT"), (2, "obj")]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("ok👍🏽🤦‍♀️ 🇪🇸!", ["ok", "👍🏽", "🤦‍♀️", "🇪🇸", "!"]),
        ("DON'T DONT isn´t", ["DO", "N'T", "DO", "NT", "is", "n´t"]),
        ("didn 't", ["didn", "'t"]),
        ("good!but", ["good", "!", "but"]),
        ("terrible.staff", ["terrible", ".", "staff"]),
        ("bad.it ok.i", ["bad", ".", "it", "ok", ".", "i"]),
        ("great.food/drinks", ["great", ".", "food", "/", "drinks"]),
        ("5.awful nice&cheap", ["5", ".", "awful", "nice", "&", "cheap"]),
        ("awful.5 stars", ["awful", ".", "5", "stars"]),
        ("AT&T e.g. 3.5 U.S.", ["AT&T", "e.g.", "3.5", "U.S."]),
        ("(awful.com) www.awful.it", ["(", "awful.com", ")", "www.awful.it"]),
        ("http://a.awful bit.ly/bad a@b.it", ["http://a.awful", "bit.ly/bad", "a@b.it"]),
    ],
)
def test_tokens(en, text, tokens):
    assert [token.text for token in en.make_doc(text)] == tokens


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("😡" * 5000, "negative"),
        ("a" * 100_000 + " is good", "positive"),
        ("very " * 3000 + "good", "positive"),
        ("good," * 2000, "positive"),
        ("!?" * 3000, "neutral"),
    ],
    ids=["emoji", "word", "very", "commas", "marks"],
)
def test_extreme_texts(en, text, label):
    doc = en(text)
    assert (doc.text, doc._.polarity_label) == (text, label)
