"""Results under all that spaCy lets a user do to Docs and pipelines."""

import json
import warnings
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

import spacy_syntsent
from spacy_syntsent import InputError, bundled, explain, opinions, render
from spacy_syntsent.results import restoring

TEXT = "We had a terrible room and no towels. The staff weren't very kind, but I love the pool!"
PARSER = "head_tagger", "head_decoder", "suffix_lemmatizer"
ATTRIBUTES = "polarity", "polarity_label", "stars", "positivity", "negativity"


def account(text):
    """All that does not depend on how the text is cut into tokens."""
    terms = [
        (t.entry, t.prior, t.value, t.share, [(s.rule, s.before, s.after) for s in t.steps])
        for t in explain(text)
    ]
    return [text._.get(name) for name in ATTRIBUTES], terms


def borrowing(source, *names):
    nlp = spacy.blank(source.lang)
    for name in names:
        nlp.add_pipe(name, source=source if name in source.pipe_names else None)
    return nlp


def through_docbin(doc, **options):
    return next(DocBin().from_bytes(DocBin(docs=[doc], **options).to_bytes()).get_docs(Vocab()))


def retokenize(doc, start, length):
    with doc.retokenize() as retokenizer:
        token = doc[start]
        if length > 1:
            retokenizer.merge(doc[start : start + length])
        elif len(token) > 1:
            retokenizer.split(token, [token.text[0], token.text[1:]], [(token, 1), token.head])


@settings(max_examples=40)
@given(st.integers(0, 19), st.integers(1, 6), st.booleans())
def test_merges_and_splits_change_nothing(en, start, length, before_the_rules):
    whole, doc = en(TEXT), en(TEXT, disable=["sentiment_rules"] * before_the_rules)
    retokenize(doc, start, length)
    if before_the_rules:
        doc = en.get_pipe("sentiment_rules")(doc)
    assert account(doc) == account(whole) == account(en(doc.copy()))
    assert sum(token._.polarity for token in doc) == pytest.approx(
        sum(token._.polarity for token in whole)
    )
    for term, original in zip(explain(doc), explain(whole), strict=True):
        assert original.span.text in term.span.text
        for step, own in zip(term.steps, original.steps, strict=True):
            assert all(token.text in "".join(map(str, step.tokens)) for token in own.tokens)
    assert {o.polarity for o in opinions(doc)} == {o.polarity for o in opinions(whole)}


@pytest.mark.parametrize("place", [3, 4, 5], ids=["before the tagger", "before", "after"])
def test_merged_noun_chunks(en, place):
    names = list(en.pipe_names)
    names.insert(place, "merge_noun_chunks")
    doc = borrowing(en, *names)(TEXT)
    assert doc[2].text == "a terrible room"
    assert account(doc) == account(en(TEXT))
    assert opinions(doc)[0].target.text == "a terrible room"
    assert "a terrible room" in render(doc)


def test_merged_tokens_from_a_parser_elsewhere(en):
    nlp = spacy.blank("en")
    nlp.add_pipe("sentiment_rules")
    doc = Doc(nlp.vocab, words=["a terrible room"], spaces=[False], heads=[0], deps=["ROOT"])
    assert account(nlp(doc)) == account(en("a terrible room"))


@pytest.mark.parametrize("text", [TEXT, "The room has a door."])
def test_a_doc_without_results_reads_none(en, text):
    scored = en(text)
    unscored = [
        en.make_doc(text),
        en(text, disable=["sentiment_rules"]),
        through_docbin(scored),
        Doc(Vocab()).from_bytes(scored.to_bytes(exclude=["user_data"])),
        scored[:].as_doc(),
        through_docbin(scored, store_user_data=True)[:].as_doc(),
    ]
    for doc in unscored:
        assert [part._.get(name) for part in (doc, doc[:2]) for name in ATTRIBUTES] == [None] * 10
        assert doc[0]._.polarity is None
        for read in (explain, opinions, render):
            with pytest.raises(InputError, match="store_user_data=True"):
                read(doc)
    with warnings.catch_warnings(action="error"):
        assert account(Doc(Vocab()).from_bytes(scored.to_bytes())) == account(scored)


def test_joining_a_scored_doc_to_one_that_is_not(en):
    joined = Doc.from_docs([en("It is bad."), en("It is good.", disable=["sentiment_rules"])])
    assert [part._.polarity_label for part in (*joined.sents, joined)] == ["negative", None, None]


@pytest.mark.parametrize("order", [(0, 2), (2, 1, 0), (0, 2, 1), (1, 1)])
def test_sentences_that_are_cut_out_and_joined(en, order):
    texts = ["It is bad.", "We love it.", "The lift is not good."]
    parts = [sentence.as_doc(copy_user_data=True) for sentence in en(" ".join(texts)).sents]
    joined = Doc.from_docs([parts[i] for i in order])
    assert account(joined) == account(en(" ".join(texts[i] for i in order)))


@pytest.mark.parametrize(
    "text",
    ["not good the room was clean no towels great view", "never again bad food nice staff", TEXT],
)
def test_running_again_changes_nothing(en, text):
    once = en(text)
    for doc in (en(text), through_docbin(once)):
        again = en(doc)
        assert account(again) == account(once)
        assert [token.tag_ for token in again] == [token.tag_ for token in once]


def test_given_boundaries_outlast_a_second_run(en):
    words, starts = ["it", "is", "not", "good"], [True, False, False, True]
    doc = en(en(Doc(en.vocab, words=words, sent_starts=starts)))
    assert [token.is_sent_start for token in doc] == starts


def test_components_work_in_another_pipeline(en):
    nlp, text = borrowing(en, *en.pipe_names), "The zorbliest quuxes were not lovely."
    doc = nlp(text)
    assert account(doc) == account(en(text))
    assert doc.to_json()["tokens"] == en(text).to_json()["tokens"]
    assert [chunk.text for chunk in doc.noun_chunks] == ["The zorbliest quuxes"]


@pytest.mark.parametrize("medium", ["bytes", "disk"])
def test_what_was_saved_wins_over_the_receivers_settings(tmp_path, medium):
    (tmp_path / "words.tsv").write_text("term\tvalue\nlift\t0.9\n")
    saved, receiver = spacy.blank("en"), spacy.blank("en")
    config = {"lexicons": [str(tmp_path / "words.tsv")], "preset": "window"}
    rules = saved.add_pipe("sentiment_rules", config=config | {"disable_rules": ["forms"]})
    rules.analyzer = replace(rules.analyzer, weights={**rules.analyzer.weights, "negation": -0.1})
    receiver.add_pipe("sentiment_rules")
    if medium == "bytes":
        receiver.from_bytes(saved.to_bytes())
    else:
        saved.to_disk(tmp_path / "saved")
        receiver.from_disk(tmp_path / "saved")
    receiver.to_disk(tmp_path / "again")
    for nlp in (receiver, spacy.load(tmp_path / "again")):
        assert nlp.get_pipe("sentiment_rules").analyzer == rules.analyzer
        assert nlp("no LIFT")[1]._.polarity == pytest.approx(-0.09)


def test_a_setting_given_on_loading_wins(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("sentiment_rules", config={"lexicons": ["vader"], "preset": "gins"})
    nlp.to_disk(tmp_path)
    config = {"components.sentiment_rules.preset": "window"}
    loaded = spacy.load(tmp_path, config=config).get_pipe("sentiment_rules").analyzer
    saved = nlp.get_pipe("sentiment_rules").analyzer
    assert (loaded.preset_name, loaded.entries) == ("window", saved.entries)


def test_opinions_and_the_classifier_use_the_pipelines_grammar(en, tmp_path):
    table = (bundled.folder("en") / "grammar.toml").read_text("utf-8")
    table = table.replace("no_target = [", 'no_target = ["pool",')
    (tmp_path / "own.toml").write_text(table.replace("negator = [", 'negator = ["nae",'), "utf-8")
    nlp = borrowing(en, *PARSER)
    nlp.add_pipe("sentiment_rules", config={"grammar": str(tmp_path / "own.toml")})
    doc = nlp("The pool is lovely.")
    stored = through_docbin(doc, store_user_data=True)
    assert [opinions(d)[0].to_dict()["target"] for d in (doc, stored)] == [None, None]
    assert opinions(en(doc.text))[0].target.text == "pool"
    docs = list(nlp.pipe(["It is good.", "It is bad."] * 6))
    classifier = nlp.add_pipe("sentiment_classifier")
    classifier.fit(docs, ["up", "down"] * 6)
    assert "nae" in json.loads(classifier.to_bytes())["negators"]


def test_opinions_of_each_sentence_read_the_doc_once(en, monkeypatch):
    doc, read, lengths = en("The pool is lovely. " * 50), restoring.read_trees, []
    monkeypatch.setattr(
        restoring,
        "read_trees",
        lambda docs, words: lengths.append(len(docs[0])) or read(docs, words),
    )
    assert [opinions(sentence)[0].target.start for sentence in doc.sents] == [*range(1, 250, 5)]
    assert lengths == [250]


def test_threads_with_vocabularies_of_their_own(en):
    docs = [through_docbin(en(f"The gizmo{i} is lovely."), store_user_data=True) for i in range(60)]
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda doc: opinions(doc)[0].target.text, docs))
    assert found == [f"gizmo{i}" for i in range(60)]


@pytest.mark.parametrize(
    ("lang", "text", "chunks"),
    [
        ("en", "I love the pool.", ["I", "the pool"]),
        ("en", "The hotel is a very good choice.", ["The hotel", "a very good choice"]),
        ("en", "We ate in the hotel bar with my kids.", ["We", "the hotel bar", "my kids"]),
        ("en", "Mary Smith bought apples and red pears.", ["Mary Smith", "apples", "red pears"]),
        ("es", "El hotel tiene una piscina muy grande.", ["El hotel", "una piscina muy grande"]),
        ("es", "La vista de la sala es una maravilla.", ["La vista", "la sala", "una maravilla"]),
    ],
)
def test_noun_chunks(pipelines, lang, text, chunks):
    nlp = pipelines[lang]
    for doc in (nlp(text), Doc(nlp.vocab).from_bytes(nlp(text).to_bytes())):
        assert [chunk.text for chunk in doc.noun_chunks] == chunks


def test_another_parser_on_the_same_vocabulary_keeps_its_chunks(en):
    annotation = {
        "pos": ["VERB", "NOUN", "NOUN"],
        "heads": [0] * 3,
        "deps": ["ROOT", "dobj", "dep"],
    }
    doc = Doc(en.vocab, words=["eat", "pie", "today"], **annotation)
    assert [chunk.text for chunk in doc.noun_chunks] == ["pie"]


def test_components_declare_what_they_need(en):
    assert not any(en.analyze_pipes()["problems"].values())
    alone = borrowing(en, "sentiment_classifier", "sentiment_rules").analyze_pipes()["problems"]
    assert "token.dep" in alone["sentiment_rules"]
    assert "doc._.polarity" in alone["sentiment_classifier"]


def test_spacy_info(en):
    assert spacy.info(spacy_syntsent.__name__)["pipeline"] == en.pipe_names
