"""What users stored with each released format opens whole, and gives the results that it gave."""

import json
import shutil
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

import spacy_syntsent
from tests.formats.write import results

ARCHIVES = sorted(Path(__file__).parent.glob("*.zip"))


@pytest.fixture(scope="module", params=ARCHIVES, ids=lambda path: f"format {path.stem}")
def stored(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored")
    shutil.unpack_archive(request.param, folder)
    return folder


def rounded(value):
    return json.loads(json.dumps(value), parse_float=lambda text: round(float(text), 9))


def expected(stored, name):
    return rounded(json.loads((stored / "expected.json").read_text("utf-8"))[name])


def as_then(docs, wanted):
    """Give the results of some Docs, without the fields of a term or an opinion that came later."""
    now = rounded(list(map(results, docs)))
    for part in ("terms", "opinions"):
        fields = {field for item in wanted for each in item[part] for field in each}
        for item in now:
            item[part] = [{key: each[key] for key in fields} for each in item[part]]
    return now


def assert_scores_as(nlp, wanted):
    assert as_then(nlp.pipe(item["text"] for item in wanted), wanted) == wanted


def test_pipelines(stored, tmp_path):
    names = [path.parent.name for path in stored.glob("*/config.cfg")]
    assert len(names) >= 3
    for name in names:
        nlp = spacy.load(stored / name)
        assert_scores_as(nlp, expected(stored, name))
        nlp.to_disk(tmp_path / name)
        assert_scores_as(spacy.load(tmp_path / name), expected(stored, name))


def test_bytes(stored):
    nlp = spacy.load(stored / "saved").from_bytes((stored / "fitted.bytes").read_bytes())
    assert_scores_as(nlp, expected(stored, "fitted"))


def test_docs(stored, en):
    docs = DocBin().from_disk(stored / "docs.spacy").get_docs(en.vocab)
    assert as_then(docs, expected(stored, "docs")) == expected(stored, "docs")


def test_lexicon_files(stored):
    nlp = spacy_syntsent.load(lexicons=[stored / "lexicon.tsv", stored / "fitted" / "changes.tsv"])
    doc = nlp("The wine is corked and musty. It drove me mad. We had hard cheese.")
    found = {term.entry: term.prior for term in spacy_syntsent.explain(doc)}
    assert found.pop("musty") < 0
    assert found == {"corked": -0.7, "drive _ mad": -0.7}
