"""The shipped polarity network, as the component uses it."""

import multiprocessing
import pickle
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from random import Random

import numpy as np
import pytest

from spacy_syntsent.parser.networks.polarity_network import PolarityNetwork, sentence_scores

NEGATIVE, NEUTRAL, POSITIVE, TARGET = range(4)
NETWORK = PolarityNetwork((files("spacy_syntsent") / "data/polarity_tagger.onnx").read_bytes())
LABELLED = [
    ("The battery died after two days.", NEGATIVE),
    ("The meeting is on Tuesday.", NEUTRAL),
    ("What a lovely little hotel 😍", POSITIVE),
    ("La habitación olía fatal.", NEGATIVE),
    ("El tren sale a las ocho.", NEUTRAL),
    ("Volveremos sin duda, nos encantó.", POSITIVE),
]


def read(*texts):
    return NETWORK.read([text.split() for text in texts])


@pytest.mark.parametrize(("text", "label"), LABELLED)
def test_plain_sentences_in_any_case(text, label):
    plain, shouted = read(text, text.upper()).sentences
    assert plain[:3].argmax() == label
    assert plain[:3].sum() == pytest.approx(1)
    assert (plain == shouted).all()


def test_each_noun_has_its_own_chances():
    reading = read("Fine.", "Great food,service was terrible.")
    food, service, was = reading.at([2, 2, 3], [0, 5, 0])
    assert (food[:3].argmax(), service[:3].argmax()) == (POSITIVE, NEGATIVE)
    assert min(food[TARGET], service[TARGET]) > 0.5 > was[TARGET]


def test_characters_find_their_pieces_where_lower_case_is_longer():
    reading = read("İİİİ,food,bad")
    comma, food, last = reading.at([0, 0, 0], [4, 5, 12])
    assert reading.offsets[[-4, -3, -2, -1]].tolist() == [4, 5, 9, 10]
    assert (np.array([comma, food, last]) == reading.pieces[[-4, -3, -1]]).all()


def test_nothing_to_read():
    assert read().sentences.shape == (0, 4)
    assert read().at([], []).shape == (0, 4)
    reading = read("Awful", "", "\u200b", "\u200b Awful")
    assert np.isfinite(reading.sentences).all()
    assert (reading.sentences[0] == reading.sentences[3]).all()
    assert reading.at([1, 2], [0, 0]).tolist() == [[0, 1, 0, 0]] * 2


def test_a_result_does_not_depend_on_its_batch():
    random, words = Random(0), " ".join(text for text, _ in LABELLED).split()
    lengths = [*range(1, 12)] * 10 + [150, 400, 400]
    sentences = [random.choices(words, k=length) for length in lengths]
    together, alone = NETWORK.read(sentences), [NETWORK.read([chunks]) for chunks in sentences]
    for field in ("sentences", "states", "pieces"):
        assert (getattr(together, field) == np.vstack([getattr(r, field) for r in alone])).all()


def test_a_long_sentence_is_read_to_its_end():
    reading = read("the food was great and " * 60 + "the staff were rude and " * 60)
    labels = reading.at(np.arange(1, 600, 5), np.zeros(120))[:, :3].argmax(axis=1)
    assert set(labels[:45]) == {POSITIVE}
    assert set(labels[-45:]) == {NEGATIVE}


def test_the_sentence_layer_reads_the_states():
    reading = read("Awful", "Lovely")
    flipped = sentence_scores(reading.states, NETWORK.weight[::-1], NETWORK.bias[::-1])
    assert flipped[:, 3].argmax() == 0  # the logit of negative, in the strength's place


def strengths(_=None):
    return read(*(text for text, _ in LABELLED)).sentences[:, 3].tolist()


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_threads_forks_and_pickles():
    expected = strengths()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(strengths, range(16))) == [expected] * 16
    copy = pickle.loads(pickle.dumps(NETWORK))
    assert copy.read([text.split() for text, _ in LABELLED]).sentences[:, 3].tolist() == expected
    if "fork" in multiprocessing.get_all_start_methods():
        context = multiprocessing.get_context("fork")
        results = context.Queue()
        context.Process(target=lambda: results.put(strengths()), daemon=True).start()
        assert results.get(timeout=30) == expected
