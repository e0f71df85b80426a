import pytest

from spacy_syntsent import InputError, opinions, score, toward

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
    ("en", "Reviewers criticised Acme.", {"Acme": -1}),
    ("en", "The tenants distrust the agency.", {"agency": -1}),
    ("en", "The guests were disappointed in the buffet.", {"buffet": -1}),
    ("en", "The tram is better than the bus.", {"tram": 1, "bus": -1}),
    ("en", "Unlike the lobby, the terrace is lovely.", {"terrace": 1, "lobby": -1}),
    ("en", "We ordered the pie. It was awful.", {"pie": -1}),
    ("en", "We ordered the pie. Awful.", {"pie": -1}),
    ("en", "The pie was superb. Too loud.", {"pie": 1, None: -1}),
    ("en", "The pie was awful. Had a wonderful time.", {"pie": -1, None: 1}),
    ("en", "The work life balance is excellent.", {"work life balance": 1}),
    ("en", "Career growth is terrible.", {"Career growth": -1}),
    ("en", "There was mould in the fridge.", {"fridge": -1}),
    ("en", "Pros: weight, screen. Cons: speakers.", {"weight": 1, "screen": 1, "speakers": -1}),
    ("en", "The lobby is lovely, staff rude.", {"lobby": 1, "staff": -1}),
    ("en", "What we loved was the terrace.", {"terrace": 1}),
    ("en", "The only drawback is the lift.", {"lift": -1}),
    ("en", "The tram is not as comfortable as the bus.", {"tram": -1, "bus": 1}),
    ("en", "I prefer the tram to the bus.", {"tram": 1, "bus": -1}),
    ("en", "The food was superb, especially the fish.", {"food": 1, "fish": 1}),
    ("en", "The taste of the coffee was awful.", {"taste": -1, "coffee": -1}),
    ("en", "The MacBook Pro is wonderful.", {"MacBook Pro": 1}),
    ("en", "What a disappointment.", {None: -1}),
    ("en", "Food 9/10, service 2/10.", {"Food": 1, "service": -1}),
    ("en", "Great location in Leeds.", {"location": 1}),
    ("en", "We came late. The tap was filthy. I don't recommend it.", {"tap": -1, None: -1}),
    ("en", "The hours are awful.", {"hours": -1}),
    ("en", "We enjoyed our stay at the Ritz.", {"stay": 1, "Ritz": 1}),
    ("en", "I would stay at the Ritz again.", {"Ritz": 1}),
    ("en", "I would recommend it to families.", {None: 1}),
    ("en", "Acme has never disappointed me.", {"Acme": 1}),
    ("en", "Shareholders have lost faith in Acme.", {"Acme": -1}),
    ("en", "The patch fixed the annoying flicker.", {"patch": 1}),
    ("en", "The tram is streets ahead of the bus.", {"tram": 1, "bus": -1}),
    ("en", "The tram is inferior to the bus.", {"tram": -1, "bus": 1}),
    ("en", "The tram is nowhere near as reliable as the bus.", {"tram": -1, "bus": 1}),
    ("en", "I like the tram more than the bus.", {"tram": 1, "bus": -1}),
    ("en", "Compared with the Ritz, this inn is filthy.", {"inn": -1, "Ritz": 1}),
    ("en", "Compared with the price, the meal is awful.", {"meal": -1}),
    ("en", "My daughter has the boots and she loves them.", {"boots": 1}),
    ("en", "I got a printer, and I am happy with it.", {"printer": 1}),
    ("en", "Our guide was Anna. She was superb.", {"guide": 1, "Anna": 1}),
    ("en", "The coach is new. She has transformed the team.", {"coach": 1, "team": 1}),
    ("en", "Unlike the website, the app never crashes.", {"app": 1, "website": -1}),
    ("en", "Colleagues are supportive.", {"Colleagues": 1}),
    ("en", "I hated the sequel. What a disappointment.", {"sequel": -1, None: -1}),
    ("es", "Hice el taller. Lo recomiendo.", {"taller": 1}),
    ("es", "Mi hijo pidió el pulpo y no le gustó.", {"pulpo": -1}),
    ("es", "El tren le da mil vueltas al autobús.", {"tren": 1, "autobús": -1}),
    ("es", "El ambiente es bonito, el servicio muy lento.", {"ambiente": 1, "servicio": -1}),
    ("es", "El local y el personal estupendos.", {"local": 1, "personal": 1}),
    ("es", "Lo mejor, el jardín; lo peor, la cama.", {"jardín": 1, "cama": -1}),
    ("es", "Estoy harto del ascensor.", {"ascensor": -1}),
    ("es", "El tren es mejor que el autobús.", {"tren": 1, "autobús": -1}),
    ("es", "Pedimos la tarta. Estaba horrible.", {"tarta": -1}),
    ("es", "Me gustó la piscina.", {"piscina": 1}),
    ("es", "La comida es buena, pero el servicio es lento.", {"comida": 1, "servicio": -1}),
    ("es", "Habitación sucia, camas muy cómodas.", {"Habitación": -1, "camas": 1}),
    ("es", "Pedimos una sopa que estaba horrible.", {"sopa": -1}),
]


@pytest.mark.parametrize(("lang", "text", "expected"), CASES)
def test_targets(rules_alone, lang, text, expected):
    found = opinions(rules_alone[lang](text))
    assert {o.target and o.target.text: 1 if o.polarity > 0 else -1 for o in found} == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We ordered the pie. It was awful.", {"pie": False}),
        ("The tram is better than the bus.", {"tram": True, "bus": False}),
        ("The guests were disappointed in the buffet.", {"buffet": False}),
        ("Great food but the service was slow.", {"food": True, "service": False}),
    ],
)
def test_the_tagger_leaves_what_only_the_rules_can_see(en, text, expected):
    assert {str(each.target): each.polarity > 0 for each in opinions(en(text))} == expected


def test_a_misspelt_noun_is_still_a_target(es):
    frame = score(["El desyuno genial."], per="opinion", model=es)
    assert list(frame["target"]) == ["desyuno"]


def test_an_expression_has_its_shifters(en):
    (opinion,) = opinions(en("The room wasn't very clean."))
    assert opinion.expression.text == "wasn't very clean"


@pytest.mark.parametrize(
    ("text", "mention", "label", "used"),
    [
        ("The soup was superb, but the bread was awful.", "bread", "negative", ["awful"]),
        ("The soup was superb, but the bread was awful.", "soup", "positive", ["superb"]),
        ("We had the soup. It was superb.", "soup", "positive", ["superb"]),
        ("Acme opened a wonderful shop.", "Acme", "positive", ["wonderful"]),
        ("Acme closed the branch, ruining our plans.", "Acme", "negative", ["ruining"]),
        ("Acme closed the branch, criticising Globex.", "Acme", "neutral", []),
        ("Acme closed the branch and I was furious.", "Acme", "negative", ["furious"]),
        ("Acme closed the branch, but I was delighted.", "Acme", "neutral", []),
        ("Acme criticised Globex.", "Acme", "neutral", []),
        ("Acme said that the bread was awful.", "Acme", "neutral", []),
        ("The waiter was rude at dinner.", "dinner", "neutral", []),
        ("We had the soup. The bread was awful.", "soup", "neutral", []),
    ],
)
def test_toward(rules_alone, text, mention, label, used):
    start = text.index(mention)
    stance = toward(rules_alone["en"](text).char_span(start, start + len(mention)))
    assert (stance.label, [o.expression.text for o in stance.opinions]) == (label, used)


def test_toward_needs_a_scored_span(en):
    with pytest.raises(InputError, match="takes a Span"):
        toward(en("It is good."))
    with pytest.raises(InputError, match="run sentiment_rules on it"):
        toward(en.make_doc("It is good.")[:1])
