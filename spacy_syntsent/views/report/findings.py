"""What a report leads with: the largest complaints, the most praise, and what stands out."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from ...by_topic.table import OVERALL
from ...by_topic.tally import IDEAL_QUOTE, TopicCount, Wording
from ...results.metrics import UNSCORED
from ...sentiment.scale import LABELS, NEGATIVE
from .contents import Contents
from .differences import Difference, find_differences
from .sample import Kept

_MOST_TOPICS, _MOST_WORDINGS, _MOST_SUBJECTS, _MOST_GROUPS = 3, 4, 3, 100
_LONGEST_QUOTE = 200  # characters

Pick = dict[str, int]  # the filters that select some texts, as the page's script names them


class Example(NamedTuple):
    place: int  # among all the texts
    before: str
    term: str
    after: str


class Leader(NamedTuple):
    """A topic with many mentions of one label."""

    topic: int
    texts: int
    mentions: int  # of any label
    wordings: list[Wording]
    example: Example | None


class Comparison(NamedTuple):
    """A split of the texts, with a name and the filters for each group that it tests."""

    title: str  # "" for the periods
    codes: np.ndarray
    groups: Mapping[int, tuple[str, Pick]]


class Standout(NamedTuple):
    title: str
    name: str
    pick: Pick
    differences: list[tuple[int | None, Difference]]  # by topic, and None for whole texts


def leaders(contents: Contents, texts: Sequence[Kept], label: int) -> list[Leader]:
    """List the topics with the most mentions of a label, each with a different quote."""
    counts = {name: count for name, count in _particular(contents).items() if count.texts[label]}
    chosen: list[Leader] = []
    for name in sorted(counts, key=lambda n: (-len(counts[n].texts[label]), n))[:_MOST_TOPICS]:
        count, quoted = counts[name], {one.example.place for one in chosen if one.example}
        wordings = count.wordings[label][:_MOST_WORDINGS]
        examples = sorted(_examples(texts, name, label, wordings[0].key)) if wordings else []
        example = next((example for _, example in examples if example.place not in quoted), None)
        topic = contents.tally.topics[name]
        chosen.append(Leader(topic, len(count.texts[label]), count.mentions, wordings, example))
    return chosen


def standouts(contents: Contents, comparisons: Sequence[Comparison]) -> list[Standout]:
    """List the groups that differ: the latest period first, then the worse, then the surest."""
    labels, negative = np.asarray(contents.texts["text_label"]), LABELS.index(NEGATIVE)
    topics, whole = contents.tally.topics, len(contents.tally.topics)
    complaints = {topics[n]: count.texts[negative] for n, count in _particular(contents).items()}
    complaints[whole] = np.flatnonzero(labels == negative).tolist()
    by_group: dict[tuple[int, int], list[Difference]] = defaultdict(list)
    for difference in find_differences(
        [(np.where(labels == UNSCORED, -1, c.codes), list(c.groups)) for c in comparisons],
        np.fromiter(chain(*complaints.values()), int),
        np.repeat(list(complaints), list(map(len, complaints.values()))),
    ):
        # Of two groups, one is better wherever the other is worse.
        if difference.is_worse or len(comparisons[difference.split].groups) != 2:
            by_group[difference.split, difference.group].append(difference)
    groups = [
        Standout(
            comparisons[split].title,
            *comparisons[split].groups[group],
            [(None if d.subject == whole else d.subject, d) for d in differences[:_MOST_SUBJECTS]],
        )
        for (split, group), differences in by_group.items()
    ]
    groups.sort(key=lambda group: (bool(group.title), not group.differences[0][1].is_worse))
    return groups[:_MOST_GROUPS]


def _particular(contents: Contents) -> dict[str, TopicCount]:
    """Leave out "overall", which says that people are unhappy, and not with what."""
    return {name: count for name, count in contents.topics.items() if name.casefold() != OVERALL}


def _examples(
    texts: Sequence[Kept], topic: str, label: int, key: str
) -> Iterator[tuple[float, Example]]:
    """Yield the sentences that say one thing of a topic, each with a measure of its flaws."""
    places = (
        (place, digest, name, opinion.at)
        for place, _, digest in texts
        for mention, name in zip(digest.mentions, digest.names, strict=True)
        if (mention.topic, mention.label) == (topic, label)
        for opinion in mention.opinions
        if opinion.key == key
    )
    for place, digest, name, at in places:
        text, edges = digest.text, [0, *digest.sentence_starts, len(digest.text)]
        start, stop = edges[(number := bisect_right(edges, at)) - 1], edges[number]
        marks = [mark for mark in digest.marks if start <= mark.start < stop]
        mark = next((mark for mark in marks if mark.start <= at < mark.stop), None)
        if not mark or stop - start > _LONGEST_QUOTE:
            continue
        cuts = start, max(start, mark.start - mark.lead), mark.stop, stop
        # A whole, short sentence of one mind, in a text that agrees, is likeliest to be right.
        flaws = abs(stop - start - IDEAL_QUOTE) / IDEAL_QUOTE - digest.polarity * (label - 1)
        flaws += not start <= name[0] < name[1] <= stop
        flaws += any(other.share * (label - 1) < 0 for other in marks)
        flaws += not (text[start].isupper() and text[start:stop].rstrip()[-1] in ".!")
        yield flaws, Example(place, *(text[a:b] for a, b in pairwise(cuts)))
