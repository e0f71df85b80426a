import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_syntsent import encodings
from spacy_syntsent.parser.encodings import UNKNOWN, read_label


@st.composite
def tagged_heads(draw):
    n = draw(st.integers(1, 15))
    heads = draw(st.lists(st.integers(0, n - 1), min_size=n, max_size=n))
    return heads, draw(st.lists(st.sampled_from(["NOUN", "VERB", "X"]), min_size=n, max_size=n))


@pytest.mark.parametrize("name", ["absolute", "relative", "pos"])
@given(tagged_heads())
def test_round_trip(name, sentence):
    heads, tags = sentence
    encoding = encodings.get(name)()
    assert encoding.decode(encoding.encode(heads, tags), tags) == heads


@pytest.mark.parametrize(
    ("name", "codes", "outside"),
    [
        ("absolute", ["2", "0", "2"], "9"),
        ("relative", ["+1", "0", "-1"], "-1"),
        ("pos", ["+1VERB", "0", "-1VERB"], "+2VERB"),
    ],
)
def test_codes(name, codes, outside):
    encoding, tags = encodings.get(name)(), ["PRON", "VERB", "NOUN"]
    assert encoding.encode([1, 1, 1], tags) == codes
    assert encoding.decode([outside, *codes[1:]], tags) == [UNKNOWN, 1, 1]


@pytest.mark.parametrize(
    ("label", "read"),
    [
        ("+2@nsubj", (2, "nsubj")),
        ("-3@root", (0, "ROOT")),
        ("NN", (None, "dep")),
        ("x@obj", (None, "obj")),
    ],
)
def test_read_label(label, read):
    assert read_label(label) == read
