import pytest

from spacy_syntsent.jobs.languages import row_language, table_language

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
        ("Pésimo", "en", "es"),
        ("Malísimas", "en", "es"),
        ("great", "es", "en"),
        ("Horrible", "es", "es"),
        ("Horrible", "en", "en"),
        ("👍 10/10", "es", "es"),
        ("Il treno è sempre in ritardo", "es", "it"),
        ("Che bella giornata al mare", "en", "it"),
        ("Una vera sorpresa", "it", "it"),
        ("Le repas était vraiment froid", "en", "fr"),
        ("这个酒店很好", "en", "zh"),
    ],
)
def test_rows(text, usual, lang):
    assert row_language(text, usual) == lang


@pytest.mark.parametrize(
    ("texts", "lang"),
    [
        ([], "en"),
        (["Horrible"], "en"),
        (["Me encanta"], "es"),
        (["Excelente", "10", "ok"], "es"),
        (["Das Zimmer war sehr schmutzig"], "de"),
    ],
)
def test_files(texts, lang):
    assert table_language(texts, SUPPORTED) == lang
