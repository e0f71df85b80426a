import pytest

from spacy_syntsent.jobs.languages import file_language, row_language

SUPPORTED = ["en", "es"]


@pytest.mark.parametrize(
    ("text", "usual", "lang"),
    [
        ("Absolutamente formidable.", "es", "es"),
        ("Solo para turistas, no recomendable", "es", "es"),
        ("Not bad at all", "es", "en"),
        ("ok 👍 ツ", "en", "en"),
        ("La comida fue muy mala", "en", "es"),
        ("The staff were very kind to us", "es", "en"),
        ("O quarto estava limpo e o pequeno-almoço era ótimo", "es", "pt"),
        ("这个酒店很好", "en", "zh"),
    ],
)
def test_rows(text, usual, lang):
    assert row_language(text, usual, SUPPORTED) == lang


@pytest.mark.parametrize(
    ("texts", "lang"),
    [
        ([], "en"),
        (["Horrible"], "en"),
        (["Me encanta"], "es"),
        (["Das Zimmer war sehr schmutzig"], "de"),
    ],
)
def test_files(texts, lang):
    assert file_language(texts, SUPPORTED) == lang
