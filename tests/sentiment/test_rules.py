import tomllib
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

import spacy_syntsent
from scripts.corpora import polarities
from spacy_syntsent import InputError, explain
from spacy_syntsent.learning.parsed import terms_of
from spacy_syntsent.results.trees import read_trees
from spacy_syntsent.sentiment.presets import DEFAULT
from spacy_syntsent.sentiment.tables.lexicon import Entry

CASES = tomllib.loads(Path(__file__).with_name("cases.toml").read_text("utf-8"))


def by_language(table):
    return [(lang, case) for lang in ("en", "es") for case in table[lang]]


def rules_in(doc):
    return {step.rule for term in explain(doc) for step in term.steps}


@pytest.mark.parametrize(("lang", "case"), by_language(CASES), ids=str)
def test_label_and_rule(rules_alone, lang, case):
    text, label, rule = case
    doc = rules_alone[lang](text)
    assert doc._.polarity_label == label
    assert not rule or rule in rules_in(doc)


@pytest.mark.parametrize(("lang", "texts"), by_language(CASES["order"]), ids=str)
def test_order(rules_alone, lang, texts):
    scores = [doc._.polarity for doc in rules_alone[lang].pipe(texts)]
    assert scores == sorted(set(scores))


@pytest.mark.parametrize(("lang", "texts"), by_language(CASES["same"]), ids=str)
def test_same_score(rules_alone, lang, texts):
    scores = [doc._.polarity for doc in rules_alone[lang].pipe(texts)]
    assert scores == [scores[0]] * len(texts) and scores[0]


def test_every_rule_can_be_switched_off(rules_alone):
    more = {
        "en": [
            "Not only cheap but good.",
            "Alright, we left.",
            "Well, we got there.",
            "No response",
        ],
        "es": ["No, buenísimo."],
    }
    idle = set(DEFAULT.names) - {"context"}  # test_context.py has that one
    for lang, texts in more.items():
        texts += [text for text, _, _ in CASES[lang]]
        texts += [text for group in CASES["order"][lang] for text in group]
        docs = list(rules_alone[lang].pipe(texts))
        analyzer = rules_alone[lang].get_pipe("sentiment_rules").analyzer
        usual = polarities(analyzer, docs).tolist()
        for name in sorted(idle):
            without = replace(analyzer, disabled=frozenset([name]))
            vars(without).update(lexicon=analyzer.lexicon, noun_index=analyzer.noun_index)
            if polarities(without, docs).tolist() != usual:
                idle.remove(name)
            assert name not in {s.rule for _, term in terms_of(without, docs) for s in term.steps}
    assert idle == set()


def test_rules_are_switched_off_by_name():
    assert (
        spacy_syntsent.load(disable_rules=["negation", "absence", "context"])(
            "It is not good."
        )._.polarity
        > 0
    )
    with pytest.raises(InputError, match="no rule is named 'sarcasm'"):
        spacy_syntsent.load(disable_rules=["sarcasm"])


WORDS = "not very too good bad love but if would wish no enough never ! ? , . the is 👍 lack and"


@given(st.lists(st.sampled_from(WORDS.split()), max_size=40).map(" ".join))
def test_the_account_is_exact(en, text):
    doc = en(text)
    terms = explain(doc)
    assert -1 <= doc._.polarity <= 1
    assert sum(term.share for term in terms) == pytest.approx(doc._.polarity, abs=1e-9)
    assert doc._.positivity - doc._.negativity == pytest.approx(doc._.polarity, abs=1e-9)
    for term in terms:
        values = [term.prior, *(step.after for step in term.steps)]
        assert [(step.before, step.after) for step in term.steps] == list(pairwise(values))
        assert values[-1] == term.value == term.token._.polarity


def test_long_texts_do_not_saturate(en):
    mild, strong = (en(f"The food was {word}. " * 200)._.polarity for word in ("decent", "superb"))
    assert 0 < mild < strong - 0.1 < 0.8


def test_mixed_feelings_differ_from_none(en):
    mixed, plain = en("The food was great. The room was awful."), en("The room has a door.")
    assert min(mixed._.positivity, mixed._.negativity) > 0.2
    assert plain._.positivity == plain._.negativity == 0


def parsed(nlp, spec):
    words, lemmas, pos, heads, deps = zip(
        *(token.split("/") for token in spec.split()), strict=True
    )
    return nlp(
        Doc(
            nlp.vocab,
            words=list(words),
            lemmas=list(lemmas),
            pos=list(pos),
            heads=list(map(int, heads)),
            deps=list(deps),
        )
    )


def test_spacys_english_labels_give_the_same_score():
    nlp = spacy.blank("en")
    nlp.add_pipe("sentiment_rules")
    start = "I/I/PRON/3/nsubj do/do/AUX/3/aux not/not/PART/3/{} think/think/VERB/3/ROOT "
    ud = parsed(
        nlp, start.format("advmod") + "it/it/PRON/6/nsubj is/be/AUX/6/cop good/good/ADJ/3/ccomp"
    )
    clear = parsed(
        nlp, start.format("neg") + "it/it/PRON/5/nsubj is/be/AUX/3/ccomp good/good/ADJ/5/acomp"
    )
    assert ud._.polarity == clear._.polarity < 0
    with pytest.raises(InputError, match="needs a parser"):
        nlp("It is good.")


@pytest.mark.parametrize("preset", ["default", "selsp"])
def test_a_very_deep_tree(preset):
    nlp, n = spacy.blank("en"), 3000
    nlp.add_pipe("sentiment_rules", config={"preset": preset})
    doc = nlp(
        Doc(
            nlp.vocab,
            words=["good"] * n,
            heads=[max(i - 1, 0) for i in range(n)],
            deps=["ROOT"] + ["conj"] * (n - 1),
        )
    )
    assert 0 < doc._.polarity <= 1


def paper_pipeline(preset, values, degree):
    nlp = spacy.blank("en")
    rules = nlp.add_pipe("sentiment_rules", config={"preset": preset})
    entries = tuple(Entry(term, "", value) for term, value in values.items())
    grammar = rules.analyzer.grammar.with_parts(degree=degree)
    rules.analyzer = replace(rules.analyzer, entries=entries, grammar=grammar)
    return nlp


@pytest.mark.parametrize(
    ("spec", "fifths"),
    [
        ("very/very/ADV/1/advmod good/good/ADJ/1/ROOT", 3 * 1.25),
        ("so/so/ADV/2/advmod very/very/ADV/2/advmod good/good/ADJ/2/ROOT", 3 * (1 + 0.25 * 1.4)),
        ("not/not/PART/1/advmod good/good/ADJ/1/ROOT", 3 - 4),
        ("good/good/ADJ/1/amod mess/mess/NOUN/1/ROOT", 3),
        (
            "not/not/PART/1/advmod good/good/ADJ/1/ROOT but/but/CCONJ/3/cc mess/mess/NOUN/1/conj",
            (-1 - 2 * 1.25) / 2,
        ),
        ("good/good/ADJ/0/ROOT it/it/PRON/1/ROOT mess/mess/NOUN/2/ROOT", (3 - 2) / 2),
    ],
)
def test_selsp(spec, fifths):
    nlp = paper_pipeline("selsp", {"good": 0.6, "mess": -0.4}, {"very": 1.25, "so": 1.4})
    doc = parsed(nlp, spec)
    assert doc._.polarity == pytest.approx(fifths / 5) == sum(term.share for term in explain(doc))
    assert doc._.polarity_label == ("positive" if fifths > 0 else "neutral")


@pytest.mark.parametrize(
    ("text", "score"), [("very big bad", -7.54), ("very deeply enjoyed", 8.34), ("not bad", 2.5)]
)
def test_the_worked_examples_of_gins(text, score):
    degree = {"very": [2.15, 1.45], "big": [2.08, 1.2], "deeply": [2.5, 1.8]}
    nlp = paper_pipeline("gins", {"bad": -2.5 / 4, "enjoyed": 2.3 / 4}, degree)
    assert 4 * nlp(text)[-1]._.polarity == pytest.approx(score, abs=0.005)


def test_the_two_aggregations_of_gins():
    text = "It is superb. It is meh. It is meh."
    scores = []
    for preset in ("gins", "gins-vote"):
        nlp = paper_pipeline(preset, {"superb": 0.9, "meh": -0.15}, {})
        nlp.add_pipe("sentencizer", first=True)
        scores.append(nlp(text)._.polarity)
    assert scores == pytest.approx([0.2, -1 / 3])


def test_an_endless_sentence_is_read_in_parts(en):
    words = ["the", "soup", "was", "awful", "and"] * 120
    analyzer = en.get_pipe("sentiment_rules").analyzer
    doc = Doc(en.vocab, words=words, heads=[0] * 600, deps=["ROOT"] + ["dep"] * 599)
    parts = list(analyzer.sentences(read_trees([doc], analyzer.words).tree))
    assert [(part.start, part.stop) for part in parts] == [(0, 250), (250, 500), (500, 600)]
    assert sum(len(part.terms) for part in parts) == 120
