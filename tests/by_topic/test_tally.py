import pandas as pd
import pytest

from spacy_syntsent import topics
from spacy_syntsent.by_topic.records import MentionRecord, OpinionRecord
from spacy_syntsent.by_topic.tally import Tally
from spacy_syntsent.jobs.topic_summary import DOUBTFUL

pytestmark = pytest.mark.usefixtures("cached_loading")


def complaint(words, quote):
    opinion = OpinionRecord(words.split()[-1], words, 0, quote)
    return [MentionRecord("room", 0, -0.5, 0, quote, [opinion])]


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


def test_one_tally_counts_by_any_groups():
    tally = Tally()
    for words, quote in [("very dirty", "Ugh."), ("dirty", "It was dirty."), ("odd", "x" * 1000)]:
        tally.add(complaint(words, quote))
        tally.add([])
    count = tally.count()[(), "room"]
    assert count.texts == [[0, 2, 4], [], []]
    assert [(w.words, w.texts, tally.quotes[(), w.code]) for w in count.wordings[0]] == [
        ("dirty", 2, "It was dirty."),
        ("odd", 1, f"{'x' * 300}…"),
    ]
    by_group = tally.count("aabbbb")
    assert [w.words for w in by_group["a", "room"].wordings[0]] == ["very dirty"]
    assert by_group["b", "room"].texts[0] == [2, 4]


def test_groups_come_in_the_order_that_people_use():
    names = ["east", "Store 2", "Store 10", "(empty)"]
    frame = pd.DataFrame({"text": "We saw the room.", "shop": [None, *names[2::-1]]})
    assert topics(frame, group_by="shop", lang="en").shop.tolist() == names
