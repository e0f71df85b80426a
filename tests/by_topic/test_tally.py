import pandas as pd
import pytest

from spacy_syntsent import topics
from spacy_syntsent.by_topic.claims import Claim
from spacy_syntsent.by_topic.records import OpinionRecord, TextRecord
from spacy_syntsent.by_topic.tally import Tally
from spacy_syntsent.jobs.topic_summary import DOUBTFUL

pytestmark = pytest.mark.usefixtures("cached_loading")


@pytest.mark.parametrize(
    ("complaining", "praising", "mean", "warning"),
    [
        ([5, 5, 5, 4, 1], [5, 5, 1, 1], 4, DOUBTFUL),
        ([1, 1, 2, 4, None], [5, 5], 2, ""),
        ([5, 5, 5, 5], [5], 5, ""),  # too few to tell
        ([5, 5, 5, 1, 1], [5] * 30, 3.4, ""),  # a complaint does make a high rating less likely
        ([], [5], 0, ""),
    ],
)
def test_complaints_from_high_ratings(complaining, praising, mean, warning):
    texts = ["The room was awful."] * len(complaining) + ["The room was great."] * len(praising)
    frame = pd.DataFrame({"text": texts, "rating": complaining + praising})
    found = topics(frame, topics={"room": "room"}, label_scale=(1, 5), lang="en")
    assert (found.complaint_rating.fillna(0).item(), found.warning.item()) == (mean, warning)


def test_past_its_limit_a_tally_quotes_only_what_is_said_again(monkeypatch):
    monkeypatch.setattr("spacy_syntsent.by_topic.tally._MOST_QUOTES", 2)
    tally = Tally()
    for fault in "abcdddde":
        opinion = OpinionRecord(0, Claim(fault), fault, quote=fault * 1000)
        tally.add(TextRecord(0, (), [opinion]))
    assert tally.quotes == {
        i: f"{fault * 300}…" for i, fault in zip((0, 1, 4, 5), "abdd", strict=True)
    }


def test_groups_come_in_the_order_that_people_use():
    names = ["east", "Store 2", "Store 10", "(empty)"]
    frame = pd.DataFrame({"text": "We saw the room.", "shop": [None, *names[2::-1]]})
    assert topics(frame, group_by="shop", lang="en").shop.tolist() == names
