import csv
import io
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

import spacy_syntsent
from spacy_syntsent import cli

os.environ["OMP_NUM_THREADS"] = "1"  # the tests run in parallel, and torch would take every core
settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=100, database=None
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def en():
    return spacy_syntsent.load("en")


@pytest.fixture(scope="session")
def es():
    return spacy_syntsent.load("es")


@pytest.fixture(scope="session")
def pipelines(en, es):
    return {"en": en, "es": es}


@pytest.fixture(scope="session")
def rules_alone():
    return {lang: spacy_syntsent.load(lang, exclude=["polarity_tagger"]) for lang in ("en", "es")}


@pytest.fixture(scope="session")
def reviews():
    return Path(__file__).parent.parent / "examples" / "reviews.csv"


@pytest.fixture(scope="session")
def _job_pipelines():
    return {}


@pytest.fixture
def cached_loading(_job_pipelines, monkeypatch):
    """Jobs get a bundled pipeline that is loaded once, with what the last job changed put back."""

    def load(lang, **options):
        if any(options.values()):
            return spacy_syntsent.load(lang, **options)
        if lang not in _job_pipelines:
            nlp = spacy_syntsent.load(lang)
            _job_pipelines[lang] = nlp, nlp.get_pipe("sentiment_rules").analyzer
        nlp, analyzer = _job_pipelines[lang]
        nlp.get_pipe("sentiment_rules").analyzer = analyzer
        nlp.get_pipe("polarity_tagger").fitted_layer = None
        if nlp.has_pipe("sentiment_classifier"):
            nlp.remove_pipe("sentiment_classifier")
        return nlp

    monkeypatch.setattr("spacy_syntsent.jobs.scorer.load", load)
    monkeypatch.setattr("spacy_syntsent.jobs.cluster._loaded", [])


@pytest.fixture
def syntsent(capsys, cached_loading, monkeypatch, tmp_path):
    """Run the command in this process, in an empty folder. `error` is its one-line complaint."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["syntsent", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as stop:
            cli.main()
        out, err = capsys.readouterr()
        rows = lambda: list(csv.DictReader(io.StringIO(out, newline="")))  # noqa: E731
        return SimpleNamespace(out=out, err=err, error=stop.value.code or None, rows=rows)

    return run


@pytest.fixture
def write_csv(tmp_path):
    def write(name, rows):
        with (tmp_path / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        return tmp_path / name

    return write
