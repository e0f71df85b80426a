"""What a text says as plain values, which a worker can send and a Tally can count."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from ..results.analysis import Analysis
from ..results.metrics import UNSCORED
from ..sentiment.scale import LABELS, NEGATIVE, NEUTRAL, POSITIVE
from .claims import VAGUE, Claim, ClaimReader, around
from .mentions import Mention, Mentions

COMPLAINT, PRAISE = LABELS.index(NEGATIVE), LABELS.index(POSITIVE)


class MentionRecord(NamedTuple):
    topic: str
    label: int  # its place in LABELS
    polarity: float
    quote: str


class OpinionRecord(NamedTuple):
    label: int
    claim: Claim
    words: str
    is_whole: bool = True  # whether the words say all of the claim
    topics: Sequence[str] = ()  # those whose mentions have its label
    at: int = 0  # the character at which its term starts
    quote: str = ""
    nouns: Sequence[str] = ()  # of a complaint: the keys of the things in its sentence


class TextRecord(NamedTuple):
    label: int = UNSCORED
    mentions: Sequence[MentionRecord] = ()
    opinions: Sequence[OpinionRecord] = ()

    def __bool__(self) -> bool:
        return bool(self.mentions)


def record_of(mentions: Mentions, by_topic: Sequence[Mention], lang: str) -> TextRecord:
    """Record a text's mentions, the opinions behind them, and its complaints that have no topic."""
    analysis, records = mentions.analysis, []
    quote = partial(quote_around, analysis)
    opinions = {id(opinion): opinion for opinion in mentions.complaints()}
    topics: dict[int, list[str]] = {key: [] for key in opinions}
    for topic, polarity, sources, node, _ in by_topic:
        label = analysis.scale.classes(polarity)
        records.append(MentionRecord(topic, label, polarity, quote(node)))
        for opinion in sources if LABELS[label] != NEUTRAL else ():
            if opinion.polarity * polarity > 0:
                opinions[id(opinion)] = opinion
                topics.setdefault(id(opinion), []).append(topic)
    reader, claims = ClaimReader(analysis, lang, mentions.wholes()), []
    for key, opinion in opinions.items():
        (claim, words, is_whole), node = reader.read(opinion), opinion.term.node
        label = COMPLAINT if opinion.polarity < 0 else PRAISE
        nouns = reader.nouns(node) if label == COMPLAINT else []
        if topics[key] or nouns or claim != Claim(VAGUE):
            place = analysis.offsets[node], quote(node)
            claims.append(OpinionRecord(label, claim, words, is_whole, topics[key], *place, nouns))
    return TextRecord(analysis.scale.classes(analysis.score.polarity), records, claims)


def quote_around(analysis: Analysis, node: int) -> str:
    return analysis.quote(around(analysis, node))
