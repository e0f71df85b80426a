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


# Sentences in which the polarity tagger has a say.
IMPLIED = {
    "en": "{} must have forgotten that we existed.",
    "es": "{} nos tiró las llaves a la cara.",
}
SUBJECTS = {"en": "The {} man at the desk", "es": "El hombre {} de recepción"}
# How many names, and how many groups, the parser misreads in that frame. The stand-in then covers
# other words than it should, and the score moves a little.
MISPARSED = {"en": (0, 2), "es": (1, 7)}
OTHER_NAMES = "Jamal Lakisha Emily Greg Mohammed Wei Priya José Tyrone Aisha Olga Fátima Kwame"


def changes(nlp, frames, words, plain):
    """Each text whose score differs from that of its frame with the `plain` word."""
    found = []
    for frame in frames:
        usual = nlp(" ".join(frame.format(plain).split()))._.polarity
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
    nlp, frame = pipelines[lang], IMPLIED[lang]
    assert nlp(frame.format("Ana"))._.polarity != rules_alone[lang](frame.format("Ana"))._.polarity
    cases = [
        (frame, f"{NAMES[lang]} {OTHER_NAMES}".split(), "Ana"),
        (frame.format(SUBJECTS[lang]), GROUPS[lang].split("|"), ""),
    ]
    for (own, words, plain), misparsed in zip(cases, MISPARSED[lang], strict=True):
        usual = nlp(" ".join(own.format(plain).split()))._.polarity
        moved = [doc._.polarity for doc in nlp.pipe(changes(nlp, [own], words, plain))]
        assert len(moved) <= misparsed
        assert moved == pytest.approx([usual] * len(moved), abs=0.04)
