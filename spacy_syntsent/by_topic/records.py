"""A text's mentions of topics as plain values, which a worker can send and a Tally can count."""

from typing import NamedTuple

from ..results.analysis import Analysis
from ..sentiment.scale import LABELS, NEUTRAL
from .mentions import Mention

# A sentence with no end is quoted once for each opinion in it, so only this much around each.
_QUOTED_WORDS = 120


class OpinionRecord(NamedTuple):
    key: str  # "dirty" and "very dirty" share one
    words: str
    at: int  # the character at which its term starts
    quote: str


class MentionRecord(NamedTuple):
    topic: str
    label: int  # its place in LABELS
    polarity: float
    at: int  # the character of the word that shows it best
    quote: str
    opinions: list[OpinionRecord]  # those of its own sign, one for each key


def record_of(analysis: Analysis, mention: Mention, quoted: bool) -> MentionRecord:
    """Record a mention. A caller that keeps the whole text needs no quotes."""
    topic, polarity, node = mention.topic, mention.polarity, mention.node
    label, offsets, opinions = analysis.scale.classes(polarity), analysis.offsets, {}
    quote = quote_around(analysis, node) if quoted else ""
    for opinion in mention.opinions if LABELS[label] != NEUTRAL else ():
        if opinion.polarity * polarity > 0:
            (key, words), place = analysis.wording(opinion), opinion.term.node
            sentence = quote_around(analysis, place) if quoted and place != node else quote
            opinions[key] = OpinionRecord(key, words, offsets[place], sentence)
    return MentionRecord(topic, label, polarity, offsets[node], quote, list(opinions.values()))


def quote_around(analysis: Analysis, node: int) -> str:
    """Quote a word's sentence."""
    words = analysis.sentence(node)
    if len(words) > _QUOTED_WORDS:
        half = _QUOTED_WORDS // 2
        words = range(max(words.start, node - half), min(words.stop, node + half))
    return analysis.quote(words)
