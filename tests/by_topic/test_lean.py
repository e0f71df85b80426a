import pandas as pd
import pytest

from spacy_syntsent import score

pytestmark = pytest.mark.usefixtures("cached_loading")

# The language, the question's lean, the label, and answers that must get it.
ANSWERS = [
    ("en", "negative", "negative", "Parking|Better pay|More flexible hours|Cleanliness|Everything"),
    ("en", "negative", "negative", "The pay is low|Nothing works|Add free parking|1/10"),
    ("en", "negative", "neutral", "Nothing|N/A|None that I can think of|Nope|No comment|-"),
    ("en", "negative", "neutral", "Nothing to improve|I don't know|Not applicable"),
    ("en", "negative", "positive", "All good!|I love working here|Nothing, everything was great"),
    ("en", "positive", "positive", "Parking|The staff|Everything|Better pay"),
    ("en", "positive", "neutral", "Nothing|N/A"),
    ("en", "positive", "negative", "The food was awful"),
    ("es", "negative", "negative", "El sueldo|Mejor sueldo|Más flexibilidad|Mejorar el wifi"),
    ("es", "negative", "neutral", "Nada|Ninguna|No aplica|Sin comentarios|No se me ocurre nada"),
    ("es", "negative", "positive", "Todo perfecto|Me encanta trabajar aquí"),
    ("es", "positive", "positive", "El sueldo|La limpieza"),
]


@pytest.mark.parametrize(("lang", "lean", "label", "answers"), ANSWERS)
def test_answers(lang, lean, label, answers):
    answers = answers.split("|")
    labels = score(answers, lang=lang, lean={"text": lean}).polarity_label
    assert dict(zip(answers, labels, strict=True)) == dict.fromkeys(answers, label)


@pytest.mark.parametrize(
    ("answer", "named"),
    [
        ("Communication, parking and the canteen", ["communication", "parking", "canteen"]),
        ("Nothing but the pay", ["pay"]),
        ("Pay", ["pay"]),
    ],
)
def test_each_thing_that_is_named_is_a_complaint(answer, named):
    table = {"topic": named, "term": named, "pos": ["NOUN"] * len(named)}
    rows = score([answer], per="topic", topics=pd.DataFrame(table), lean={"text": "negative"})
    assert rows[["topic", "polarity_label"]].values.tolist() == [[n, "negative"] for n in named]


def test_only_the_named_column_leans_and_the_step_shows(syntsent, write_csv):
    source = write_csv("in.csv", [["pros", "cons"], ["Parking", "Parking"]])
    columns = "--text-column", "pros", "--text-column", "cons"
    (row,) = syntsent("score", source, *columns, "--lean", "Cons=negative", "--explain").rows()
    assert (row["pros_polarity_label"], row["cons_polarity_label"]) == ("neutral", "negative")
    assert '"rule": "lean"' in row["cons_terms"] and "lean" not in row["pros_terms"]
