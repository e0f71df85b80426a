"""Named problems, what they cost, and what changed."""

import datetime

import numpy as np
import pandas as pd
import pytest

from spacy_syntsent import InputError, topics
from spacy_syntsent.files.ratings import read_ratings

pytestmark = pytest.mark.usefixtures("cached_loading")

# Each problem's name, and texts that have it.
PROBLEMS = {
    "en": {
        "can't log in": [
            "I can't log in.",
            "Cant log in!",
            "It won't let me sign in.",
            "Login fails.",
        ],
        "app crashes": ["The app crashes.", "This app crashes a lot.", "It keeps freezing."],
        "room was dirty": [
            "The room was dirty.",
            "Our room was dirty.",
            "The rooms weren't clean.",
        ],
        "room was tiny": ["The room was tiny.", "My room was tiny.", "A very cramped room."],
    },
    "es": {
        "habitación sucia": [
            "Habitación sucia.",
            "Habitacion sucia!",
            "El cuarto no estaba limpio.",
        ],
        "mucho ruido": ["Mucho ruido.", "Mucho ruido!", "La calle es muy ruidosa."],
        "wifi no funciona": ["El wifi no funciona.", "La wifi no funciona.", "Internet fallaba."],
    },
}
VAGUE = {"en": "This is a terrible app.", "es": "Un hotel horrible."}
FINE, RUDE, DIRTY = "The staff were friendly.", "The staff were rude.", "The room was dirty."
OUTAGE = [
    "My kiosk froze.",
    "The kiosk is broken.",
    "The kiosk was awful.",
    "I get an error at the kiosk.",
    "The kiosk is so slow.",
]


@pytest.mark.parametrize("lang", PROBLEMS)
def test_near_wordings_are_one_problem_and_a_vague_one_comes_last(lang):
    texts = [text for some in PROBLEMS[lang].values() for text in some]
    table = topics([*texts, *[VAGUE[lang]] * 9], table="problems", lang=lang)
    assert table.vague.tolist() == [False] * len(PROBLEMS[lang]) + [True]
    named = table[~table.vague]
    rows = [[texts[int(n)] for n in numbers.split(", ")] for numbers in named.rows]
    assert dict(zip(named.problem, rows, strict=True)) == PROBLEMS[lang]
    assert all(
        name in quotes.lower() for name, quotes in zip(named.problem, named.quotes, strict=True)
    )


def test_a_problem_needs_no_topic():
    table = topics(["The sprocket is broken."] * 2, table="problems", topics={"bed": "bed"})
    assert table[["problem", "topic", "texts"]].values.tolist() == [["sprocket is broken", "", 2]]


def reviews(size=600):
    """Rudeness is in 30% and costs half a star. Dirt is in 10%, mostly with it, and costs three."""
    random = np.random.default_rng(0)
    is_rude = random.random(size) < 0.3
    is_dirty = random.random(size) < np.where(is_rude, 0.25, 0.04)
    texts = [
        f"{RUDE if a else FINE} {'Filth everywhere.' * bool(b)}"
        for a, b in zip(is_rude, is_dirty, strict=True)
    ]
    ratings = 4.75 - 0.5 * is_rude - 3 * is_dirty + random.choice([-0.25, 0.25], size)
    return (
        pd.DataFrame({"text": texts, "rating": ratings}),
        0.5 * is_rude.mean(),
        3 * is_dirty.mean(),
    )


@pytest.mark.parametrize("name", ["topics", "problems"])
def test_a_cost_holds_the_other_complaints_fixed_and_sets_the_order(name):
    frame, rudeness, dirt = reviews()
    table = topics(frame, table=name, label_scale=(1, 5)).iloc[:2]
    assert table.topic.tolist() == ["cleanliness", "staff"]
    assert table.stars_lost.tolist() == pytest.approx([dirt, rudeness], abs=0.02)
    assert (
        (table.stars_lost_low < [dirt, rudeness]) & (table.stars_lost_high > [dirt, rudeness])
    ).all()
    reverse = topics(frame.assign(rating=6 - frame.rating), table=name, label_scale=(5, 1))
    assert reverse.stars_lost[:2].tolist() == pytest.approx(table.stars_lost.tolist())
    unrated = topics(frame.text, table=name)
    assert unrated.topic[0] == "staff" and "stars_lost" not in unrated


def test_nps_is_read_by_its_own_bands():
    ratings = read_ratings([6, 7, 8, 9, 10, None], "NPS score")
    assert ratings.classes[:5].tolist() == [0, 1, 1, 2, 2]
    assert read_ratings([0, 6, 7, 10], "score").classes.tolist() == [0, 1, 2, 2]
    frame = pd.DataFrame({"text": [FINE] * 8 + [RUDE] * 2, "nps": [9] * 8 + [6] * 2})
    assert topics(frame).loc[0, ["stars_lost", "nps_lost"]].tolist() == [0.6, 40]


def months(planted=(), month=0):
    """Four whole months of 200 texts."""
    usual = [FINE] * 160 + [RUDE, DIRTY] * 20
    texts = [text for m in range(1, 5) for text in [*(planted if m == month else ()), *usual][:200]]
    days = [datetime.date(2024, 1 + i // 200, 1 + i % 29) for i in range(800)]
    return pd.DataFrame({"text": texts, "date": days})


@pytest.mark.parametrize("month", [1, 2, 4])
def test_an_outage_in_many_words_is_one_change_wherever_it_lies(month):
    frame = months(OUTAGE * 5, month)
    frame.loc[len(frame)] = FINE, datetime.date(2024, 5, 1)
    changes = topics(frame, table="changes", date_column="date")
    (row,) = changes[(changes.problem != "") & (changes.change != "fall")].itertuples()
    assert "kiosk" in row.problem and (row.period, row.texts, row.share) == (
        f"2024-0{month}",
        25,
        0.125,
    )
    assert (row.change, row.share_after if month == 1 else row.share_before) == (
        "high" if month == 1 else "new",
        0,
    )
    note = "changes: 4 of 5 months tested, 2024-01 to 2024-04; 2024-05 is only partly covered"
    assert note in changes.attrs["notes"]


def test_steady_complaints_are_no_change():
    assert topics(months(), table="changes", date_column="date").empty
    with pytest.raises(InputError, match="needs a column of dates"):
        topics([FINE], table="changes")


def test_the_command_prints_and_writes_the_tables(syntsent, write_csv):
    source = write_csv("in.csv", [["text", "date"], *months(OUTAGE * 5, 3).values])
    command = "topics", source, "--date-column", "date"
    syntsent(*command, "-o", "s.csv")
    for name in ("problems", "changes"):
        piped = pd.DataFrame(syntsent(*command, "--table", name).rows())
        assert len(piped) and piped.equals(
            pd.read_csv(f"s.{name}.csv", dtype=str, na_filter=False).astype(piped.dtypes)
        )
