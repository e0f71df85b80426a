"""What a report leads with: the largest complaints, the most praise, and what stands out."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...by_topic.table import OVERALL
from ...results.metrics import UNSCORED
from ...sentiment.scale import LABELS, NEGATIVE
from .contents import Contents
from .differences import Difference, Split, find_differences
from .sample import Kept

_MOST_TOPICS, _MOST_SAID, _MOST_SUBJECTS, _MOST_GROUPS = 3, 4, 3, 100
_IDEAL_QUOTE, _LONGEST_QUOTE = 70, 200  # characters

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
    said: list[tuple[int, int]]  # the code of each thing that is often said, and how often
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
    ledger = contents.ledger
    topics, labels = ledger["mention_topic"], ledger["mention_label"]
    counts = np.bincount(topics[labels == label], minlength=len(ledger.topics))
    uses = np.bincount(ledger["said_code"])
    names, keys = list(ledger.topics), list(ledger.said.codes)
    particular = (code for code in _particular(contents) if counts[code])
    found: list[Leader] = []
    for topic in sorted(particular, key=lambda code: (-counts[code], names[code]))[:_MOST_TOPICS]:
        own = [code for code, key in enumerate(keys) if key[:2] == (topic, label)]
        own = sorted(own, key=lambda code: (-uses[code], keys[code]))[:_MOST_SAID]
        quoted = {leader.example.place for leader in found if leader.example}
        examples = sorted(_examples(texts, names[topic], label, keys[own[0]][2])) if own else []
        example = next((example for _, example in examples if example.place not in quoted), None)
        said = [(code, int(uses[code])) for code in own]
        found.append(Leader(topic, int(counts[topic]), int((topics == topic).sum()), said, example))
    return found


def standouts(contents: Contents, comparisons: Sequence[Comparison]) -> list[Standout]:
    """The latest period first, then those that are worse than the rest, then the surest."""
    ledger, negative = contents.ledger, LABELS.index(NEGATIVE)
    topics, labels, whole = ledger["mention_topic"], ledger["text_label"], len(ledger.topics)
    complains = (ledger["mention_label"] == negative) & np.isin(topics, _particular(contents))
    negative_texts = np.flatnonzero(labels == negative)
    found: dict[tuple[int, int], list[Difference]] = defaultdict(list)
    for difference in find_differences(
        [Split(np.where(labels == UNSCORED, -1, c.codes), list(c.groups)) for c in comparisons],
        np.concatenate([ledger.owners("text_mentions")[complains], negative_texts]),
        np.concatenate([topics[complains], np.full(len(negative_texts), whole)]),
    ):
        # Of two groups, one is better wherever the other is worse.
        if difference.is_worse or len(comparisons[difference.split].groups) != 2:
            found[difference.split, difference.group].append(difference)
    result = [
        Standout(
            comparisons[split].title,
            *comparisons[split].groups[group],
            [(None if d.subject == whole else d.subject, d) for d in own[:_MOST_SUBJECTS]],
        )
        for (split, group), own in found.items()
    ]
    result.sort(key=lambda own: (bool(own.title), not own.differences[0][1].is_worse))
    return result[:_MOST_GROUPS]


def _particular(contents: Contents) -> list[int]:
    """ "Overall" says that people are unhappy, and not with what."""
    return [code for name, code in contents.ledger.topics.items() if name.casefold() != OVERALL]


def _examples(
    texts: Sequence[Kept], topic: str, label: int, key: str
) -> Iterator[tuple[float, Example]]:
    """The sentences that say one thing of a topic, each with a measure of its flaws."""
    for place, _, digest in texts:
        talk = next((own for own in digest.talks if (own.topic, own.label) == (topic, label)), None)
        if talk and (at := next((own.at for own in talk.said if own.key == key), -1)) >= 0:
            text, edges = digest.text, [0, *digest.sentence_starts, len(digest.text)]
            start, stop = edges[(number := bisect_right(edges, at)) - 1], edges[number]
            marks = [mark for mark in digest.marks if start <= mark.start < stop]
            mark = next((mark for mark in marks if mark.start <= at < mark.stop), None)
            if not mark or stop - start > _LONGEST_QUOTE:
                continue
            cuts = start, max(start, mark.start - mark.lead), mark.stop, stop
            # A whole, short sentence of one mind, in a text that agrees, is likeliest to be right.
            flaws = abs(stop - start - _IDEAL_QUOTE) / _IDEAL_QUOTE - digest.polarity * (label - 1)
            flaws += not start <= talk.name[0] < talk.name[1] <= stop
            flaws += any(own.share * (label - 1) < 0 for own in marks)
            flaws += not (text[start].isupper() and text[start:stop].rstrip()[-1] in ".!")
            yield flaws, Example(place, *(text[a:b] for a, b in pairwise(cuts)))
