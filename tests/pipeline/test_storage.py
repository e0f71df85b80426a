import csv
import json
import pickle
import subprocess
import sys

import pytest
import spacy
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

import spacy_syntsent
from spacy_syntsent import InputError, explain

TEXT = "The room wasn't very clean, but the staff were wonderful. I hate the lift."


def results(doc):
    labels = [token._.head_label for token in doc]
    return (
        doc._.polarity,
        doc._.polarity_label,
        doc._.stars,
        labels,
        [t.to_dict() for t in explain(doc)],
    )


@pytest.fixture(scope="module")
def texts(reviews):
    return [row["text"] for row in csv.DictReader(reviews.read_text("utf-8").splitlines())] + [
        "no end",
        "Start",
        "so.",
        " ",
    ]


def test_types(en):
    doc = en(TEXT)
    assert (type(doc._.polarity), type(doc._.stars), type(doc[5]._.polarity)) == (float, int, float)
    assert (doc[1]._.polarity, en("")._.polarity) == (0.0, 0.0)
    assert (doc[5].text, doc[5]._.polarity < 0) == ("clean", True)
    assert [sentence._.polarity_label for sentence in doc.sents] == ["positive", "negative"]


def test_bytes_and_docbin(en):
    doc = en(TEXT)
    assert results(Doc(Vocab()).from_bytes(doc.to_bytes())) == results(doc)
    saved = DocBin(store_user_data=True, docs=[doc]).to_bytes()
    assert results(next(DocBin().from_bytes(saved).get_docs(Vocab()))) == results(doc)


def test_joining_and_cutting(en):
    parts = [en("It is not good."), en("We really love it.")]
    joined = Doc.from_docs(parts)
    assert joined._.polarity == en("It is not good. We really love it.")._.polarity
    for sentence, part in zip(joined.sents, parts, strict=True):
        assert sentence._.polarity == part._.polarity
        assert results(sentence.as_doc(copy_user_data=True)) == results(part)


def test_a_result_is_the_same_in_any_batch_order_or_process(en, texts):
    alone = [results(en(text)) for text in texts]
    for options in ({"batch_size": 3}, {"batch_size": 1000}, {"n_process": 2, "batch_size": 4}):
        assert [results(doc) for doc in en.pipe(texts, **options)] == alone
    assert [results(doc) for doc in en.pipe(texts[::-1] * 20)] == alone[::-1] * 20


def test_scoring_twice_changes_nothing(en):
    assert results(en(en(TEXT))) == results(en(TEXT))


def test_memory_zones_and_pickling():
    nlp = spacy_syntsent.load("en")
    seen = []
    for _ in range(2):
        with nlp.memory_zone():
            doc = nlp(TEXT + " Zorbly blenders rock.")
            seen.append((results(doc), [(token.lemma_, str(token.morph)) for token in doc]))
    assert seen[0] == seen[1]
    assert results(pickle.loads(pickle.dumps(nlp))(TEXT)) == results(nlp(TEXT))


def test_a_saved_pipeline_keeps_its_lexicons(tmp_path):
    words, folder = tmp_path / "words.tsv", tmp_path / "saved"
    words.write_text("term\tvalue\nlift\t0.9\n")
    nlp = spacy_syntsent.load("en", lexicons=[words, "default"])
    nlp.to_disk(folder)
    words.unlink()
    loaded = spacy.load(folder)
    assert results(loaded(TEXT)) == results(nlp(TEXT))
    assert loaded.get_pipe("sentiment_rules").analyzer == nlp.get_pipe("sentiment_rules").analyzer
    assert loaded("lift")[0]._.polarity == 0.9

    table = folder / "sentiment_rules" / "lexicon.tsv"
    table.write_text(table.read_text("utf-8").replace("lift\t\t0.9", "lift\t\t-0.3"), "utf-8")
    assert spacy.load(folder)("lift")[0]._.polarity == -0.3

    data = folder / "sentiment_rules" / "data.json"
    data.write_text(json.dumps({**json.loads(data.read_text()), "format": 99}))
    with pytest.raises(InputError, match="format 99"):
        spacy.load(folder)


def test_two_languages_do_not_disturb_each_other(en, es):
    english, spanish = en("It is bad."), es("Es muy bueno.")
    assert english._.polarity < 0 < spanish._.polarity


def test_a_clash_of_extension_names(en):
    ours = Doc.remove_extension("polarity")
    Doc.set_extension("polarity", getter=json.dumps)
    try:
        for action in (lambda: en("Good."), spacy_syntsent.load):
            with pytest.raises(InputError, match=r"Doc._.polarity belongs to json"):
                action()
        doc = spacy_syntsent.load(extension="syntsent")("It is good.")
        assert doc._.syntsent == sum(term.share for term in explain(doc, extension="syntsent")) > 0
        assert Doc.get_extension("polarity")[2] is json.dumps
    finally:
        Doc.set_extension("polarity", getter=ours[2], force=True)


@pytest.mark.parametrize("name", ["spacy_syntsent", "saved"])
def test_spacy_loads_it_with_no_import_of_ours_or_of_our_torch_layers(en, tmp_path, name):
    en.to_disk(tmp_path / "saved")
    code = f"""
import sys, spacy
doc = spacy.load("{name}")("Lovely.")
print(doc._.polarity_label, "spacy_syntsent.parser.networks.torch_wrapper" in sys.modules)
"""
    output = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert output == "positive False\n"
