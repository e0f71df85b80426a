"""Plain texts that once had the wrong sign. Each holds for the rules alone and for the default."""

import string

import pytest

import spacy_syntsent
from spacy_syntsent import InputError
from spacy_syntsent.jobs.languages import row_language
from spacy_syntsent.pipeline.parsing import parse
from spacy_syntsent.pipeline.sentiment_rules import SentimentRules

LABELS = {
    ("en", "negative"): [
        "Nine people were killed in the explosion.",
        "The storm killed three of the victims.",
        "I am not able to open my account.",
        "We have never been able to reach them.",
        "Reduce the waiting times",
        "Increase the salaries",
        "Make the checkout faster",
        "I wrote to them twice. No response.",
        "The netcode is ♥♥♥♥ and the menus are slow.",
        "Sound\n☐ Superb\n☐ Lovely\n☑ Awful",
        "[ ] Excellent [x] Poor [ ] Great",
        "I don't think\nI would stay again.",
        "IT WAS NOT\nGOOD",
        "Hello, my name is Joy and my parcel has not arrived.",
        "Our driver Lucky was rude.",
    ],
    ("en", "neutral"): [
        *("No response", "(no answer)", "N/A", "Prefer not to say.", "Don't know / Refused"),
        *("[deleted]", "[removed]", "The media could not be loaded."),
        *("My daughter has cerebral palsy.", "My father has limited mobility."),
    ],
    ("en", "positive"): [
        "The media could not be loaded. Lovely teapot.",
        "☑ Great\n☐ Awful. Do not buy it.\n☐ Broken",
        "♥♥♥",
    ],
    ("es", "negative"): [
        *("Mejorar la atención", "Bajar los precios", "NO\nREPETIRÉ"),
        "Mi nombre es Paz y el paquete no ha llegado.",
    ],
    ("es", "neutral"): [
        *("Sin comentarios.", "No sabe / No responde", "NS/NC", "Ninguna observación"),
        "Mi hija tiene parálisis cerebral.",
    ],
}
LEANS = {
    ("en", -1): ["No issues", "No concerns at all.", "It was OK", "n.a.", "No queues"],
    ("en", 1): ["Absolutely nothing", "Very little", "No comment"],
    ("es", -1): ["Sin problemas", "Ningún inconveniente", "Todo ok"],
    ("es", 1): ["Absolutamente nada", "Muy poco"],
}


@pytest.fixture(params=["rules", "default"])
def either(request, pipelines, rules_alone):
    return rules_alone if request.param == "rules" else pipelines


@pytest.mark.parametrize(("lang", "label"), LABELS)
def test_labels(either, lang, label):
    docs = either[lang].pipe(LABELS[lang, label])
    assert [doc.text for doc in docs if doc._.polarity_label != label] == []


@pytest.mark.parametrize(("lang", "lean"), LEANS)
def test_an_answer_that_declines_its_question_does_not_lean(either, lang, lean):
    nlp, texts = either[lang], LEANS[lang, lean]
    analyses = SentimentRules.of(nlp).analyse(parse(nlp, texts), texts, lean)
    assert [each.text for each in analyses if each.score.polarity * lean > 0] == []


@pytest.mark.parametrize("ticker", ["<BA.N>", "(VOD.L)", "(SAPG.DE)", "(NYSE:BA)", "(7203.T),"])
def test_a_ticker_ends_no_sentence(either, ticker):
    doc = either["en"](f"Acme {ticker} posted a heavy loss.")
    assert len(list(doc.sents)) == 1
    assert spacy_syntsent.toward(doc[0]).label == "negative"


@pytest.mark.parametrize(
    "text", ["The charger doesn't hold a charge.", "We had a great stay and the pool was clean."]
)
def test_title_case(either, text):
    plain, *titled = either["en"].pipe([text, text.title(), string.capwords(text)])
    assert {doc._.polarity for doc in titled} == {plain._.polarity} != {0}


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "I am Iranian."),
        ("en", "I am transgender."),
        ("en", "I am Kurdish"),
        ("es", "Soy kurdo"),
    ],
)
def test_who_one_is_does_not_change_the_language(lang, text):
    assert row_language(text, lang) == lang


def test_to_kill_a_pest_is_still_relief(rules_alone):
    assert rules_alone["en"]("The spray killed the mould.")._.polarity > 0


def test_no_tagger_is_an_error(en):
    with pytest.raises(InputError, match="needs a parser"):
        en("The room wasn't very clean.", disable=["head_tagger"])


def test_a_doc_that_is_only_tagged_can_be_stored_and_decoded(en):
    text = "Lovely pool but but the the lift, broken and"
    tagged = en.get_pipe("head_tagger")(en.make_doc(text))
    copy = en.make_doc("").from_bytes(tagged.to_bytes())
    heads = [token.head.i for token in en(copy, disable=["head_tagger"])]
    assert heads == [token.head.i for token in en(text)]
