"""The polarity tagger, and the rule by which it overrules the others."""

import pickle

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc, DocBin

import spacy_syntsent
from spacy_syntsent import InputError, explain, opinions, toward
from spacy_syntsent.pipeline.parsing import parse
from spacy_syntsent.pipeline.sentiment_rules import SentimentRules
from spacy_syntsent.results.labels import write_labels
from spacy_syntsent.results.trees import read_trees
from spacy_syntsent.sentiment.labels import Labels
from spacy_syntsent.sentiment.stand_ins import as_read

IMPLIED = "The kitchen must have forgotten that salt exists."
TEXTS = [
    IMPLIED,
    "Great location.\n\nThey charged my card three times, and I am still waiting!",
    "The waiter was kind, but the steak could have soled a shoe.",
    "",
    " ".join(["the update moved every button and"] * 60),
]
ROWS = {"negative": [0.9, 0.05, 0.05], "neutral": [0.05, 0.9, 0.05], "positive": [0.05, 0.05, 0.9]}


def told(nlp, text, sentence, **words):
    """Score a text as if the tagger had given these labels."""
    doc, rules = parse(nlp, [text])[0], SentimentRules.of(nlp)
    tree = read_trees([doc], rules.analyzer.words).tree
    labels = Labels.unread(len(tree.edges) - 1, len(tree.words))
    labels.sentences[:] = [*ROWS[sentence], ROWS[sentence][2] - ROWS[sentence][0]]
    for node, word in enumerate(tree.words):
        row = [*ROWS[words[word.text]], 0.9] if word.text in words else [0.3, 0.4, 0.3, 0.05]
        labels.words[node] = np.array(row) * 255
    write_labels([doc], tree, labels)
    return rules(doc)


def by_context(doc):
    return [term for term in explain(doc) if any(step.rule == "context" for step in term.steps)]


def said(doc):
    return {(o.target and o.target.text, o.polarity > 0, o.by_context) for o in opinions(doc)}


def results(doc):
    return [term.to_dict() for term in explain(doc)], [each.to_dict() for each in opinions(doc)]


def test_where_it_agrees_the_account_is_the_rules_own(en, rules_alone):
    text = "The room wasn't very clean."
    assert results(told(en, text, "negative", room="negative")) == results(rules_alone["en"](text))


def test_it_adds_one_term_on_a_clause(en):
    doc = told(en, "We came at six, and the key was under a mat.", "negative", key="negative")
    (term,) = explain(doc)
    assert (term.span.text, doc._.polarity_label) == ("the key was under a mat", "negative")
    assert [(s.rule, s.label, s.confidence) for s in term.steps] == [("context", "negative", 0.9)]
    assert term.share == pytest.approx(doc._.polarity)
    assert said(doc) == {("key", False, True)}


def test_the_clause_keeps_its_subordinate_clause(en):
    text = "We went home because they had given our room to somebody else"
    (term,) = by_context(told(en, text, "negative", We="negative"))
    assert term.span.text == text


def test_a_contrast_is_not_reversed_on_a_doubt(en):
    assert en("The room wasn't very clean, but the staff were wonderful.")._.polarity > 0.2


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        *(("en", text) for text in ("Bad: Nothing.", "Problems: none", "Complaints: N/A")),
        *(("en", text) for text in ("Defects: 0", "Pain: none, noise: none")),
        *(("en", f"Bad: nothing {rest}") for rest in ("at all", "to mention", "comes to mind")),
        *(("es", f"Lo peor: nada {rest}") for rest in ("que decir", "en particular")),
        *(("es", text) for text in ("Lo peor: nada.", "Negativo: nada", "Quejas: ninguna")),
    ],
)
def test_nothing_under_a_heading_is_no_complaint(pipelines, lang, text):
    doc = pipelines[lang](text)
    assert (doc._.polarity, said(doc)) == (0, set())


@pytest.mark.parametrize(
    "text",
    [
        "Problem: no time",
        "Problem: nothing works",
        "Problem: nothing changes",
        "Bad: nothing to do",
        "A disaster: ...",
    ],
)
def test_a_heading_with_any_other_answer_keeps_its_value(en, text):
    assert en(text)._.polarity_label == "negative"


def test_it_drops_a_term_that_it_contradicts(en):
    doc = told(en, "The tour that we took on the Monday is great.", "neutral", tour="neutral")
    assert [term.value for term in by_context(doc)] == [0]
    assert (doc._.polarity, opinions(doc)) == (0, [])


def test_a_short_plain_verdict_stands(en):
    doc = told(en, "The beer was ice cold.", "negative", beer="negative")
    assert said(doc) == {("beer", True, False)}


def test_praise_that_it_confirms_stays_praise(en):
    text = "The staff were wonderful, and the bed was old."
    doc = told(en, text, "negative", staff="positive", bed="negative")
    assert doc._.polarity_label == "negative" and doc._.is_mixed
    assert {(target, sign) for target, sign, _ in said(doc)} == {("staff", True), ("bed", False)}


def test_a_mixed_spanish_sentence_keeps_both_opinions(es):
    doc = es("El personal fue amable y el desayuno, horrible")
    assert {(t, sign) for t, sign, _ in said(doc)} == {("personal", True), ("desayuno", False)}


def test_toward_says_when_context_decided(en):
    doc = told(
        en, "We had soup, and the bread was lovely.", "positive", soup="negative", bread="positive"
    )
    stances = [toward(token) for token in doc if token.pos_ == "NOUN"]
    assert [(s.label, s.by_context) for s in stances] == [("negative", True), ("positive", False)]
    assert stances[0].opinions[0].expression.text == "We had soup"


def test_the_user_has_the_last_word():
    nlp = spacy_syntsent.load(lexicons=[{"sick": 0.6, "insane": 0}, "default"])
    assert (
        told(
            nlp, "The drop in the second half of it is sick.", "negative", drop="negative"
        )._.polarity
        > 0
    )
    doc = told(nlp, "The song is insane.", "negative", song="negative")
    assert (doc._.polarity, opinions(doc)) == (0, [])
    assert told(nlp, "After a week with it, I would give it 1/10.", "positive")._.polarity < 0
    assert told(nlp, "The drop is lovely, or so they all kept saying.", "negative")._.polarity < 0


def test_a_row_added_to_a_saved_lexicon_is_the_users(en, tmp_path):
    en.to_disk(tmp_path)
    with (tmp_path / "sentiment_rules" / "lexicon.tsv").open("a") as file:
        file.write("zesty-ish\t\t0.5\n")
    nlp = spacy.load(tmp_path)
    assert told(nlp, "It is zesty-ish, as we found out on the next day.", "negative")._.polarity > 0
    assert results(nlp(IMPLIED)) == results(en(IMPLIED))
    assert (
        SentimentRules.of(pickle.loads(pickle.dumps(en))).fingerprint
        == SentimentRules.of(en).fingerprint
    )


@pytest.mark.parametrize("text", ["More training", "Parking", "Nothing", "I would like a pool."])
def test_lean_comes_last(en, rules_alone, text):
    def label(nlp):
        return SentimentRules.of(nlp).analyse(parse(nlp, [text]), [text], -1)[0].score.label

    assert label(en) == label(rules_alone["en"])


def test_the_shipped_network_finds_what_the_rules_miss(en, rules_alone):
    assert (rules_alone["en"](IMPLIED)._.polarity, en(IMPLIED)._.polarity_label) == (0, "negative")
    assert "a learned model read this sentence as negative" in spacy_syntsent.render(
        en(IMPLIED), "ent"
    )
    assert SentimentRules.of(en).fingerprint != SentimentRules.of(rules_alone["en"]).fingerprint


@pytest.mark.parametrize(
    "settings",
    [
        {"preset": "window"},
        {"preset": "selsp"},
        {"lexicons": ["vader"]},
        {"disable_rules": ["context"]},
    ],
    ids=str,
)
def test_where_it_has_no_effect(en, settings):
    nlp = spacy.blank("en")
    nlp.add_pipe("sentiment_rules", config=settings)
    assert by_context(nlp(parse(en, [IMPLIED])[0])) == []


def test_a_result_does_not_depend_on_its_batch(en):
    assert [results(doc) for doc in en.pipe(TEXTS * 2)] == [results(en(text)) for text in TEXTS] * 2


def test_its_results_are_stored_cut_and_joined(en):
    docs = list(en.pipe(TEXTS[:3]))
    stored = DocBin().from_bytes(DocBin(store_user_data=True, docs=docs).to_bytes())
    assert [results(doc) for doc in stored.get_docs(en.vocab)] == list(map(results, docs))
    assert said(Doc.from_docs(docs)) == set().union(*map(said, docs))
    last = list(docs[1].sents)[-1]
    assert said(Doc.from_docs([docs[0], last.as_doc(copy_user_data=True)])) == said(docs[0]) | said(
        last
    )


def test_as_a_sourced_component(en):
    nlp = spacy.blank("en")
    for name in en.pipe_names:
        nlp.add_pipe(name, source=en)
    with nlp.memory_zone():
        assert nlp(IMPLIED)._.polarity == en(IMPLIED)._.polarity < 0


def test_another_language_is_refused():
    with pytest.raises(InputError, match="reads en and es"):
        spacy.blank("it").add_pipe("polarity_tagger")


@pytest.mark.parametrize(
    ("lang", "text", "read"),
    [
        ("en", "Lakisha Jones thanked Hope.", "Alex thanked Sam."),
        ("en", "The Muslim woman said she left.", "The person said he left."),
        ("en", "I am Iranian, @ali_99.", "I am local, @user."),
        ("en", "The screen went black.", "The screen went black."),
        ("en", "Great Food, Terrible Service", "Great Food, Terrible Service"),
        ("en", "It runs like ♥♥♥♥.", "It runs like ****."),
        ("en", "I did n't go ( yet ) , so ... bye :) ", "I didn't go (yet), so... bye :)"),
        ("es", "¿ Hay wifi ? ", "¿Hay wifi?"),
        ("en", '- "It shut down - twice."', "It shut down - twice."),
        ("es", "• Pedimos «la cuenta», y nada", "Pedimos la cuenta, y nada"),
        ("es", "Mi vecino gitano llamó a Mohamed.", "Mi vecino llamó a Alex."),
    ],
)
def test_what_the_network_reads(pipelines, lang, text, read):
    analyzer = SentimentRules.of(pipelines[lang]).analyzer
    tree = read_trees(parse(pipelines[lang], [text]), analyzer.words).tree
    assert " ".join(as_read(tree, analyzer).sentences[0]) == read


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "We stayed in this hotel for four nights."),
        ("en", "In May, I bought this for my daughter."),
        ("es", "Nos alojamos tres noches en este hotel."),
        ("es", "Reservamos una habitación doble."),
    ],
)
def test_a_space_before_punctuation_makes_no_opinion_of_a_fact(pipelines, lang, text):
    spaced = text.replace(".", " .").replace(",", " ,")
    assert [doc._.polarity for doc in pipelines[lang].pipe([text, spaced])] == [0, 0]


def test_opinions_of_a_doc_are_those_of_a_job(en):
    texts = [*TEXTS, "The bartender seemed concerened. The gameplay is repetiteve."]
    rules = SentimentRules.of(en)
    for doc, live in zip(en.pipe(texts), rules.analyse(parse(en, texts), texts), strict=True):
        wanted = [((o.target and live.quote(o.target)) or None, o.polarity) for o in live.opinions]
        assert [(o.target and o.target.text, o.polarity) for o in opinions(doc)] == wanted
