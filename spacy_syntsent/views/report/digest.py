"""What a report needs of each text, as plain values that a worker can send back."""

from collections.abc import Container, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ...by_topic.claims import wordings_of
from ...by_topic.mentions import Mention, Mentions
from ...by_topic.records import TextRecord, record_of
from ...files.cleaning import clean
from ...jobs.languages import stop_words
from ...jobs.plan import Plan
from ...jobs.scorer import RowScorer, Scored
from ...results.analysis import Analysis
from ...sentiment.tables.grammar import PEOPLE
from ...sentiment.terms import Term
from ..phrases import step_key
from ..style import apportioned

_LONGEST_UNSCORED = 1000  # characters that are shown of a text with no score

# A term's prior, and for each step its rule, its words and the value after it, in hundredths.
Account = tuple[int, tuple[tuple[str, str, int], ...]]


class Mark(NamedTuple):
    start: int
    stop: int
    lead: int  # how far before it the words that turn it start, as "not" does in "not clean"
    share: int  # in thousandths, which add up to the polarity's
    account: Account


class Digest(NamedTuple):
    """A text with its results. Every place is a character of the text."""

    text: str
    polarity: float = 0.0
    record: TextRecord = TextRecord()
    sentence_starts: Sequence[int] = ()
    marks: Sequence[Mark] = ()
    opinion_places: Sequence[int] = ()  # one for each of its items in a Tally
    names: Sequence[tuple[int, int, int]] = ()  # each mention's place, and the words for its topic
    drivers: Sequence[tuple[str, str, float]] = ()  # each term's key, words and share
    adjectives: Sequence[tuple[str, str, bool]] = ()  # lemma, form, and whether it is scored
    is_tagged: bool = False  # whether the polarity tagger read it


def digest_of(text: Scored, scorer: RowScorer, plan: Plan) -> Digest:
    if not ((analysis := text.analysis) and text.lang):
        start = clean(text.raw[:_LONGEST_UNSCORED])
        return Digest(start + "…" * (len(text.raw) > _LONGEST_UNSCORED))
    mentions = scorer.mentions(analysis, plan.topics, text.lang)
    terms, shares, by_topic = analysis.terms, analysis.shares, mentions.by_topic()
    record = record_of(mentions, by_topic, text.lang)
    return Digest(
        analysis.text,
        analysis.score.polarity,
        record,
        [analysis.offsets[words.start] for words, _ in analysis.sentences()][1:],
        list(map(partial(_mark, analysis), terms, apportioned(shares, 1000))),
        [opinion.at for opinion in record.opinions for _ in opinion.topics or [""]],
        [_name(mentions, mention) for mention in by_topic],
        list(_drivers(analysis, text.lang)),
        list(_adjectives(analysis, stop_words(text.lang))),
        analysis.tree.labels is not None,
    )


def _drivers(analysis: Analysis, lang: str) -> Iterator[tuple[str, str, float]]:
    """Yield each term's key, its words with any before it that reverse it, and its share."""
    table = wordings_of(lang)
    for term, share in zip(analysis.terms, analysis.shares, strict=True):
        is_turned = term.value * term.prior < 0
        start = analysis.expression(term).start if is_turned else term.start
        key = table.key(term.entry.term) if term.entry and term.value else ""
        if key and key not in table.having and (start < term.start or not is_turned):
            words = " ".join(analysis.quote(range(start, term.stop)).lower().split())
            yield "-" * is_turned + key, words, share


def _mark(analysis: Analysis, term: Term, share: int) -> Mark:
    words, (start, stop) = analysis.tree.words, analysis.characters(range(term.start, term.stop))
    is_turned = term.value * term.prior <= 0
    lead = start - analysis.offsets[analysis.expression(term).start] if is_turned else 0
    steps = []
    for rule, tokens, before, after in term.steps:
        trigger = " ".join(words[i].text for i in tokens if i != term.node)
        key = step_key(rule, before, after, *term.reading or ())
        steps.append((key, trigger, round(100 * after)))
    return Mark(start, stop, lead, share, (round(100 * term.prior), tuple(steps)))


def _name(mentions: Mentions, mention: Mention) -> tuple[int, int, int]:
    """Place a mention, and the nearest words that name its topic in its sentence, if any do."""
    analysis, sentence = mentions.analysis, mentions.analysis.sentence(mention.node)
    names = [w for topic, w in mentions.matches if topic == mention.topic and w[0] in sentence]
    at = analysis.offsets[mention.node]
    if nearest := min(names, key=lambda words: abs(words[0] - mention.node), default=None):
        return at, *analysis.characters(range(nearest[0], nearest[-1] + 1))
    return at, at, at


def _adjectives(analysis: Analysis, little: Container[str]) -> Iterator[tuple[str, str, bool]]:
    """Yield the adjectives that could go into a user's lexicon."""
    scored = {i for term in analysis.terms for i in range(term.start, term.stop)}
    for i, word in enumerate(analysis.tree.words[analysis.start : analysis.stop], analysis.start):
        if word.pos != "ADJ" or not word.text.isalpha() or len(word.text) < 3:
            continue
        form, is_listed = word.text.lower(), word.entry or word.tied or word.trigger
        if form not in little and not word.is_in(analysis.classes[PEOPLE]):
            yield word.lemma, form, bool(is_listed) or i in scored
