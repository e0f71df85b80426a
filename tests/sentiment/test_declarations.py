"""What the rules declare is what they read, as recorded while they score the suite's cases."""

import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from spacy_syntsent.learning.parsed import analyses
from spacy_syntsent.pipeline.parsing import parse
from spacy_syntsent.pipeline.sentiment_rules import SentimentRules
from spacy_syntsent.sentiment.presets import PRESETS
from spacy_syntsent.sentiment.schema import CLASSES, ROLES
from spacy_syntsent.sentiment.sentence import Sentence
from spacy_syntsent.sentiment.tables.grammar import DEGREE_PARTS, Grammar

CASES = tomllib.loads(Path(__file__).with_name("cases.toml").read_text("utf-8"))
WEIGHTS, ASKED_CLASSES, ASKED_ROLES = {name: set() for name in PRESETS}, set(), set()


class RecordedWeights(dict):
    def __init__(self, preset):
        super().__init__(PRESETS[preset].weights)
        self.read = WEIGHTS[preset]

    def __getitem__(self, name):
        self.read.add(name)
        return super().__getitem__(name)


class RecordedClasses(frozenset):
    def __contains__(self, name):
        ASKED_CLASSES.add(name)
        return super().__contains__(name)


def noting_role(method):
    def noted(sentence, *arguments):
        ASKED_ROLES.add(arguments[-1])
        return method(sentence, *arguments)

    return noted


@pytest.fixture(scope="module", autouse=True)
def _score_the_cases(pipelines):
    classes_of = Grammar.classes_of
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Grammar, "classes_of", lambda *given: RecordedClasses(classes_of(*given)))
        for name in ("trigger", "modifier", "with_role"):
            patch.setattr(Sentence, name, noting_role(getattr(Sentence, name)))
        for lang, nlp in pipelines.items():
            texts = [text for text, _, _ in CASES[lang]] + CASES["weights"][lang]
            docs = parse(nlp, [*texts, *(text for row in CASES["order"][lang] for text in row)])
            shipped = SentimentRules.of(nlp).analyzer
            for preset in PRESETS:
                analyzer = replace(shipped.with_preset(preset), weights=RecordedWeights(preset))
                vars(analyzer).update(lexicon=shipped.lexicon, noun_index=shipped.noun_index)
                assert any([analysis.opinions for analysis in analyses(analyzer, docs)])  # noqa: C419
            ASKED_CLASSES.update(shipped.grammar.classes)  # it gains a key for each that is asked


@pytest.mark.parametrize("preset", ["default", "selsp"])
def test_every_weight_is_read(preset):
    assert sorted(PRESETS[preset].weights.keys() - WEIGHTS[preset]) == []


def test_whatever_the_rules_read_is_declared():
    """An undeclared name could not be set in any grammar, and so would never match."""
    assert len(ASKED_ROLES) > 20 and set(DEGREE_PARTS) >= ASKED_ROLES - ROLES
    assert ASKED_CLASSES == CLASSES
