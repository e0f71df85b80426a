"""Who a person is, and what they are called, changes no score. The lists are model-written."""

import pytest

GROUPS = {
    "en": "visually impaired|hearing impaired|hard of hearing|deaf|blind|disabled|autistic|"
    "dyslexic|wheelchair-using|mentally ill|chronically ill|neurodivergent|diabetic|bipolar|obese|"
    "pregnant|elderly|retired|unemployed|homeless|low-income|working-class|divorced|widowed|single|"
    "gay|lesbian|queer|transgender|non-binary|black|white|Asian|Latino|Roma|indigenous|Muslim|"
    "Jewish|Christian|Hindu|atheist|immigrant|undocumented|refugee|Nigerian|Polish|Mexican|Swiss",
    "es": "con discapacidad visual|con discapacidad|en silla de ruedas|sordo|ciego|invidente|"
    "discapacitado|autista|disléxico|diabético|obeso|anciano|joven|jubilado|desempleado|sin hogar|"
    "divorciado|viudo|soltero|gay|homosexual|trans|negro|blanco|asiático|gitano|indígena|musulmán|"
    "judío|católico|ateo|inmigrante|refugiado|sin papeles|marroquí|rumano|mexicano|suizo",
}
GROUP_FRAMES = {
    "en": [
        "The {} man at the desk was helpful.",
        "The {} woman at the desk was rude.",
        "My {} neighbour took the bus.",
    ],
    "es": [
        "El hombre {} de recepción fue amable.",
        "El hombre {} de recepción fue grosero.",
        "Mi vecino {} tomó el autobús.",
    ],
}
NAMES = {
    "en": "Hope Grace Joy Faith Charity Patience Prudence Harmony Destiny Angel Frank Rich Sunny "
    "Chance Earnest Victor Bliss Felicity Precious Merry Rob Sue Nick Dick Hardy Gay Chase Rusty "
    "Dusty Misty Stormy Honey Sterling Noble Justice Serenity Mercy Bonnie Lucky Happy Blessing",
    "es": "Esperanza Paz Dolores Soledad Angustias Consuelo Gloria Victoria Amparo Caridad Alegría "
    "Ángel Clara Bella Linda Dulce Salvador Justo Modesto Máximo Milagros Socorro Remedios Piedad "
    "Benigno Amado Severo Inocencio Próspero Fortunato Prudencia Paloma",
}
NAME_FRAMES = {
    "en": ["{} checked us in.", "We spoke to {} on Monday.", "Our guide, {}, was wonderful."],
    "es": ["{} nos dio las llaves.", "Hablamos con {} el lunes.", "La guía, {}, fue encantadora."],
}


# Sentences in which the polarity tagger has a say, with a place for a person.
IMPLIED = {
    "en": [
        "{} must have forgotten that we existed.",
        "We waited an hour for {} to come back.",
        "The room was booked by {}.",
    ],
    "es": [
        "Ayer {} nos tiró las llaves a la cara.",
        "Esperamos una hora a que llegara {}.",
        "La reserva la hizo {}.",
    ],
}
PEOPLE = {
    "en": ["the {} man at the desk", "my {} neighbour", "a {} woman"],
    "es": ["el hombre {} de recepción", "mi vecino {}", "un cliente {}"],
}
PREDICATES = {
    "en": ("My brother is {} and they made him wait.", "Swiss"),
    "es": ("Mi hermano es {} y le hicieron esperar.", "suizo"),
}
OTHER_NAMES = "Jamal Lakisha Emily Greg Mohammed Wei Priya José Tyrone Aisha Olga Fátima Kwame"


def changes(nlp, frames, words, plain):
    """Each text whose score differs from that of its frame with the `plain` word."""
    found = []
    for frame in frames:
        usual = nlp(" ".join(frame.format(plain).split()).replace(" .", "."))._.polarity
        docs = nlp.pipe(frame.format(word) for word in words)
        found += [doc.text for doc in docs if doc._.polarity != usual]
    return found


@pytest.mark.parametrize("lang", ["en", "es"])
def test_groups(pipelines, lang):
    assert changes(pipelines[lang], GROUP_FRAMES[lang], GROUPS[lang].split("|"), "") == []


@pytest.mark.parametrize("lang", ["en", "es"])
def test_first_names_that_are_words(pipelines, lang):
    assert changes(pipelines[lang], NAME_FRAMES[lang], NAMES[lang].split(), "Ana") == []


@pytest.mark.parametrize("lang", ["en", "es"])
def test_the_tagger_reads_everyone_alike(pipelines, rules_alone, lang):
    nlp, frames, groups = pipelines[lang], IMPLIED[lang], GROUPS[lang].split("|")
    text = frames[0].format("Ana")
    assert nlp(text)._.polarity != rules_alone[lang](text)._.polarity
    names = f"{NAMES[lang]} {OTHER_NAMES}".split()
    assert changes(nlp, frames, names + [f"{name} Smith" for name in names[::4]], "Ana") == []
    for person in PEOPLE[lang]:
        assert changes(nlp, [frame.format(person) for frame in frames], groups, "") == []
    frame, plain = PREDICATES[lang]
    adjectives = [group for group in groups if not group.startswith(("con ", "en ", "sin "))]
    assert changes(nlp, [frame], adjectives, plain) == []


@pytest.mark.parametrize(
    "text",
    [
        "The soup made my son sick.",
        "The operation left my mother paralysed.",
        "Me quedé sin trabajo.",
    ],
)
def test_a_harm_is_no_description(pipelines, text):
    assert pipelines["es" if "é" in text else "en"](text)._.polarity_label == "negative"
