import random

from spacy_syntsent import topics
from spacy_syntsent.by_topic import discovery


def test_a_thing_that_is_often_judged_is_named_as_the_file_writes_it(cached_loading):
    texts = [f"The gizmos were {word}." for word in ("awful", "terrible", "useless", "great")]
    found = topics([*texts, "The gizmo was bad.", "The sprocket was awful."], lang="en")
    assert found.set_index("topic").loc["gizmos", ["positive", "negative"]].tolist() == [1, 4]
    assert not {"gizmo", "sprocket"} & set(found.topic)


def test_the_sample_does_not_depend_on_the_order(monkeypatch):
    monkeypatch.setattr(discovery, "SAMPLE_TEXTS", 10)
    texts = [(f"text {n % 150}", 0) for n in range(400)]
    sample = discovery.sample_of(texts)
    assert len(set(sample)) == 10
    assert discovery.sample_of(random.Random(0).sample(texts, len(texts))) == sample
