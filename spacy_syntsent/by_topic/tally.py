"""Count mentions by topic, in memory that does not grow with their number."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..results.metrics import proportion
from ..sentiment.scale import LABELS, NEGATIVE, POSITIVE

COUNTS = {"mentions": int, "positive": int, "neutral": int, "negative": int}
COUNTS_AND_SHARES = COUNTS | dict.fromkeys(("share_negative", "share_low", "share_high"), float)
WORDS = dict.fromkeys(("complaints", "praise", "negative_quotes", "positive_quotes"), str)
RATINGS = {"complaint_rating": float, "warning": str}
DOUBTFUL = "most complaints come from high ratings: the lexicon may be wrong for this topic"

_MOST_SAID, _MOST_QUOTES = 5, 3
_SAID_KEPT = 2000  # for each topic and side; past twice this, the rarest are dropped
_WORDINGS_KEPT = 20
_IDEAL_QUOTE, _LONGEST_QUOTE = 70, 300  # characters
_LEAST_RATED, _HARDLY_LESS = 5, 0.85


@dataclass
class _Said:
    """The ways in which one thing is said, as "dirty" and "very dirty" are."""

    count: int = 0
    wordings: Counter[str] = field(default_factory=Counter)
    quote: str = ""

    def add(self, words: str, quote: str) -> None:
        self.count += 1
        if words in self.wordings or len(self.wordings) < _WORDINGS_KEPT:
            self.wordings[words] += 1
        self.quote = min(self.quote or quote, quote, key=lambda q: (abs(len(q) - _IDEAL_QUOTE), q))

    @property
    def usual(self) -> str:
        return min(self.wordings, key=lambda words: (-self.wordings[words], len(words), words))


@dataclass
class _Topic:
    labels: Counter[str] = field(default_factory=Counter)
    said: dict[str, dict[str, _Said]] = field(default_factory=lambda: defaultdict(dict))
    ratings: Counter[tuple[float, bool]] = field(default_factory=Counter)  # of its complaints
    high: Counter[bool] = field(default_factory=Counter)  # of all its mentions


class Tally:
    """Its keys are tuples, such as a group and a period, and () stands for the whole file."""

    def __init__(self, with_words: bool = True) -> None:
        self.with_words = with_words
        self._topics: dict[tuple[tuple, str], _Topic] = defaultdict(_Topic)

    def add(
        self, key: tuple, mention: Mapping[str, Any], rating: tuple[float, bool] | None = None
    ) -> None:
        """`mention` is a row of `--per topic` with its `said`. `rating` is the text's, and whether
        it is a high one.
        """
        topic, label = self._topics[key, mention["topic"]], mention["polarity_label"]
        topic.labels[label] += 1
        if rating:
            topic.high[rating[1]] += 1
            topic.ratings[rating] += label == NEGATIVE
        if self.with_words:
            said = topic.said[label]
            for name, words, quote in mention["said"]:
                if name not in said:
                    said[name] = _Said()
                said[name].add(words, quote[:_LONGEST_QUOTE] + "…" * (len(quote) > _LONGEST_QUOTE))
            if len(said) > 2 * _SAID_KEPT:
                topic.said[label] = dict(_commonest(said)[:_SAID_KEPT])

    def columns(self, rated: bool) -> dict[str, type]:
        words = WORDS if self.with_words else {}
        return {"topic": str, **COUNTS_AND_SHARES, **words, **(RATINGS if rated else {})}

    def rows(self, rated: bool) -> Iterator[tuple[Sequence[Hashable], dict[str, Any]]]:
        """By key, and then with the most mentioned topic first."""
        order = sorted(
            self._topics.items(),
            key=lambda item: (
                list(map(_in_order, item[0][0])),
                -item[1].labels.total(),
                item[0][1],
            ),
        )
        for (key, name), topic in order:
            total = topic.labels.total()
            share = proportion(topic.labels[NEGATIVE], total)
            row = [name, total, *(topic.labels[label] for label in reversed(LABELS))]
            row += [round(float(figure), 4) for figure in share]
            if self.with_words:
                sides = [_commonest(topic.said[label]) for label in (NEGATIVE, POSITIVE)]
                row += [*map(_listed, sides), *map(_quoted, sides)]
            row += _rated(topic) if rated else []
            yield key, dict(zip(self.columns(rated), row, strict=True))


def _in_order(name: str) -> tuple:
    """ "Store 2" comes before "Store 10", and "(empty)" last."""
    padded = re.sub(r"\d+", lambda match: match[0].zfill(20), name.casefold())
    return name.startswith("("), padded, name


def _commonest(said: dict[str, _Said]) -> list[tuple[str, _Said]]:
    return sorted(said.items(), key=lambda item: (-item[1].count, item[0]))


def _listed(said: list[tuple[str, _Said]]) -> str:
    return ", ".join(f"{own.usual} ({own.count})" for _, own in said[:_MOST_SAID])


def _quoted(said: list[tuple[str, _Said]]) -> str:
    quotes = dict.fromkeys(own.quote for _, own in said[: 2 * _MOST_QUOTES])
    return " | ".join(list(quotes)[:_MOST_QUOTES])


def _rated(topic: _Topic) -> list:
    """Where most ratings are high, so are many of those with a true complaint. The lexicon is
    doubted only if a complaint makes a high rating hardly less likely.
    """
    if not (count := topic.ratings.total()):
        return [None, ""]
    mean = sum(value * n for (value, _), n in topic.ratings.items()) / count
    high = sum(n for (_, is_high), n in topic.ratings.items() if is_high) / count
    usual = topic.high[True] / topic.high.total()
    doubtful = count >= _LEAST_RATED and high > max(0.5, _HARDLY_LESS * usual)
    return [round(mean, 2), DOUBTFUL if doubtful else ""]
