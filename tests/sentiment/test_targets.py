import pytest

from spacy_syntsent import opinions

CASES = [
    ("en", "Great food but the service was slow.", {"food": 1, "service": -1}),
    ("en", "The battery life is not good.", {"battery life": -1}),
    ("en", "I love the screen and the keyboard.", {"screen": 1, "keyboard": 1}),
    ("en", "The beds and pillows were comfortable.", {"beds": 1, "pillows": 1}),
    ("en", "The room was clean and spacious.", {"room": 1}),
    ("en", "We ordered the soup, which was awful.", {"soup": -1}),
    ("en", "We had problems with the shower.", {"shower": -1}),
    ("en", "The printer works perfectly.", {"printer": 1}),
    ("en", "I found the staff rude.", {"staff": -1}),
    ("en", "Lovely pool, terrible parking.", {"pool": 1, "parking": -1}),
    ("en", "I was happy with the room.", {"room": 1}),
    ("en", "We had the soup and it was awful.", {"soup": -1}),
    ("en", "There were no towels.", {"towels": -1}),
    ("en", "It was wonderful.", {None: 1}),
    ("en", "The room has a door.", {}),
    ("es", "Me gustó la piscina.", {"piscina": 1}),
    ("es", "La comida es buena, pero el servicio es lento.", {"comida": 1, "servicio": -1}),
    ("es", "Habitación sucia, camas muy cómodas.", {"Habitación": -1, "camas": 1}),
    ("es", "Pedimos una sopa que estaba horrible.", {"sopa": -1}),
]


@pytest.mark.parametrize(("lang", "text", "expected"), CASES)
def test_targets(pipelines, lang, text, expected):
    found = opinions(pipelines[lang](text))
    assert {o.target and o.target.text: 1 if o.polarity > 0 else -1 for o in found} == expected


def test_an_expression_has_its_shifters(en):
    (opinion,) = opinions(en("The room wasn't very clean."))
    assert opinion.expression.text == "wasn't very clean"
