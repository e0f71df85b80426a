"""The one count of a table's mentions of topics, for the summary and the report alike."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ..results.metrics import Estimate, proportion
from .records import MentionRecord

K = TypeVar("K", bound=Hashable)

IDEAL_QUOTE, _LONGEST_QUOTE = 70, 300  # characters
_MENTION_COLUMNS = "mention_topic", "mention_label", "mention_opinions"


class Codes(dict[K, int]):
    """A dict that numbers its keys as they come."""

    def __missing__(self, key: K) -> int:
        self[key] = code = len(self)
        return code


class Columns(defaultdict[str, array]):
    """Columns of whole numbers, by name. A name starts with what its column has an item for."""

    def __init__(self, *names: str) -> None:
        super().__init__(partial(array, "i"), {name: array("i") for name in names})

    def owners(self, name: str) -> np.ndarray:
        """From a column of counts, give the place of the owner of each thing that is counted."""
        return np.repeat(np.arange(len(self[name])), self[name])


class Wording(NamedTuple):
    """An opinion that texts share, in its most usual words: "dirty" stands for "very dirty" too."""

    code: int
    key: str
    words: str
    texts: int


@dataclass
class TopicCount:
    """What one group's texts say of one topic. Each list has an item for each label."""

    texts: list[list[int]] = field(default_factory=lambda: [[], [], []])  # their places
    wordings: list[list[Wording]] = field(default_factory=lambda: [[], [], []])  # commonest first

    @property
    def mentions(self) -> int:
        return sum(map(len, self.texts))

    @property
    def share_negative(self) -> Estimate:
        return proportion(len(self.texts[0]), self.mentions)


class Tally:
    """A few numbers for each text, mention and opinion, from which any count can be made.

    `text_mentions` says how many mentions each text has, and `mention_opinions` how many opinions
    each mention has, so that the items of each lie together.
    """

    def __init__(self) -> None:
        self.columns = Columns(*_MENTION_COLUMNS, "opinion_code", "opinion_words")
        self.topics = Codes[str]()
        self.opinions = Codes[tuple[int, int, str]]()  # by topic, label and key
        self.quotes: dict[tuple[Hashable, int], str] = {}  # the best, by group and opinion
        self._words = Codes[str]()

    def add(self, mentions: Sequence[MentionRecord], group: Hashable = ()) -> None:
        """Count the next text. Its quotes compete with those of its `group` alone."""
        columns = self.columns
        columns["text_mentions"].append(len(mentions))
        for mention in mentions:
            columns["mention_topic"].append(topic := self.topics[mention.topic])
            columns["mention_label"].append(mention.label)
            columns["mention_opinions"].append(len(mention.opinions))
            for key, words, _, quote in mention.opinions:
                columns["opinion_code"].append(code := self.opinions[topic, mention.label, key])
                columns["opinion_words"].append(self._words[words])
                if quote:
                    quote = quote[:_LONGEST_QUOTE] + "…" * (len(quote) > _LONGEST_QUOTE)
                    rival = self.quotes.get((group, code), quote)
                    self.quotes[group, code] = min(rival, quote, key=_flaws)

    def count(
        self, groups: Sequence[Hashable] = (), with_wordings: bool = True
    ) -> dict[tuple[Any, str], TopicCount]:
        """Count by group and topic. `groups` has each text's, and without it all are in ()."""
        columns, names = self.columns, list(self.topics)
        groups = groups or [()] * len(columns["text_mentions"])
        counts: dict[tuple[Any, str], TopicCount] = defaultdict(TopicCount)
        uses: dict[tuple[Hashable, int], Counter[str]] = defaultdict(Counter)
        words = map(list(self._words).__getitem__, columns["opinion_words"])
        opinions = zip(columns["opinion_code"], words, strict=True)
        mentions: Iterable = map(columns.get, _MENTION_COLUMNS)
        texts = columns.owners("text_mentions").tolist()
        for text, topic, label, size in zip(texts, *mentions, strict=True):
            counts[groups[text], names[topic]].texts[label].append(text)
            for code, form in islice(opinions, size) if with_wordings else ():
                uses[groups[text], code][form] += 1
        keys = list(self.opinions)
        for group, code in sorted(uses, key=lambda use: (-uses[use].total(), keys[use[1]][2])):
            (topic, label, key), forms = keys[code], uses[group, code]
            wording = Wording(code, key, most_usual(forms), forms.total())
            counts[group, names[topic]].wordings[label].append(wording)
        return dict(counts)


def most_usual(forms: Mapping[str, int]) -> str:
    """Choose the commonest of some forms, and of equally common ones the shortest."""
    return min(forms, key=lambda form: (-forms[form], len(form), form))


def _flaws(quote: str) -> tuple[int, str]:
    return abs(len(quote) - IDEAL_QUOTE), quote
