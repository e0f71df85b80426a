"""What a report needs of each text, as plain values that a worker can send back."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from typing import NamedTuple

from spacy.util import get_lang_class

from ...by_topic.mentions import Mention, Mentions
from ...files.cleaning import clean
from ...jobs.plan import Plan
from ...jobs.scorer import RowScorer
from ...results.analysis import Analysis
from ...results.metrics import UNSCORED
from ...sentiment.scale import LABELS, NEUTRAL
from ...sentiment.tables.grammar import PEOPLE
from ...sentiment.targets.opinions import TreeOpinion
from ...sentiment.terms import Term
from ..style import apportioned

_LONGEST_UNSCORED = 1000  # characters that are shown of a text with no score

# A term's prior, and for each step its rule, its words and the value after it, in hundredths.
Account = tuple[int, tuple[tuple[str, str, int], ...]]


class Said(NamedTuple):
    key: str  # "dirty" and "very dirty" share one
    words: str
    at: int  # like every place here, a character of the text


class Talk(NamedTuple):
    """What a text says of one topic."""

    topic: str
    label: int
    at: int
    name: tuple[int, int]  # the words that name the topic in that sentence, if any do
    said: list[Said]


class Mark(NamedTuple):
    start: int
    stop: int
    lead: int  # how far before it the words that turn it start, as "not" does in "not clean"
    share: int  # in thousandths, which add up to the polarity's
    account: Account


class Digest(NamedTuple):
    lang: str | None
    problem: str | None
    text: str
    polarity: float = 0.0
    label: int = UNSCORED
    sentence_starts: Sequence[int] = ()
    marks: Sequence[Mark] = ()
    talks: Sequence[Talk] = ()
    drivers: Sequence[tuple[str, str, float]] = ()  # each term's key, words and share
    adjectives: Sequence[tuple[str, str, bool]] = ()  # lemma, form, and whether it is scored


@dataclass(frozen=True)
class Digester:
    """A task for `run_chunks`, which gives a Digest for each text."""

    plan: Plan

    def __call__(self, scorer: RowScorer, texts: Sequence[str]) -> list[Digest]:
        found, scored = [], scorer(texts, cycle(self.plan.leans))
        langs = {own.lang for own in scored if own.analysis and own.lang}
        indexes = {lang: scorer.index(self.plan.topics, lang) for lang in langs}
        stop_words = {lang: get_lang_class(lang).Defaults.stop_words for lang in langs}
        for raw, (lang, problem, analysis, _) in zip(texts, scored, strict=True):
            if analysis and lang:
                found.append(_digest(lang, Mentions(analysis, indexes[lang]), stop_words[lang]))
            else:
                start = clean(raw[:_LONGEST_UNSCORED]) + "…" * (len(raw) > _LONGEST_UNSCORED)
                found.append(Digest(lang, problem, start))
        return found


def _digest(lang: str, mentions: Mentions, stop_words: Container[str]) -> Digest:
    analysis = mentions.analysis
    terms, polarity = analysis.terms, analysis.score.polarity
    shares = analysis.shares
    return Digest(
        lang,
        None,
        analysis.text,
        polarity,
        int(analysis.scale.classes(polarity)),
        [analysis.offsets[words.start] for words, _ in analysis.sentences()][1:],
        list(map(partial(_mark, analysis), terms, apportioned(shares, 1000))),
        [_talk(mentions, mention) for mention in mentions.by_topic()],
        [
            (*_wording(analysis, term), share)
            for term, share in zip(terms, shares, strict=True)
            if term.entry and term.value
        ],
        list(_adjectives(analysis, stop_words)),
    )


def _wording(analysis: Analysis, term: Term) -> tuple[str, str]:
    """A key, and the term as it is written, with the words that reverse it if any do."""
    key, words = analysis.wording(TreeOpinion(term, term.value, None, range(0)))
    if term.value * term.prior > 0:
        words = " ".join(analysis.quote(range(term.start, term.stop)).lower().split())
    return key, words


def _mark(analysis: Analysis, term: Term, share: int) -> Mark:
    words, (start, stop) = analysis.tree.words, analysis.characters(range(term.start, term.stop))
    is_turned = term.value * term.prior <= 0
    lead = start - analysis.offsets[analysis.expression(term).start] if is_turned else 0
    steps = tuple(
        (rule, " ".join(words[i].text for i in tokens if i != term.node), round(100 * after))
        for rule, tokens, _, after in term.steps
    )
    return Mark(start, stop, lead, share, (round(100 * term.prior), steps))


def _talk(mentions: Mentions, mention: Mention) -> Talk:
    analysis, said = mentions.analysis, {}
    label, sentence = analysis.scale.label(mention.polarity), analysis.sentence(mention.node)
    for opinion in mention.opinions if label != NEUTRAL else ():
        if opinion.polarity * mention.polarity > 0:
            key, words = analysis.wording(opinion)
            said[key] = Said(key, words, analysis.offsets[opinion.term.node])
    at = analysis.offsets[mention.node]
    names = [w for topic, w in mentions.matches if topic == mention.topic and w[0] in sentence]
    name = at, at
    if nearest := min(names, key=lambda words: abs(words[0] - mention.node), default=None):
        name = analysis.characters(range(nearest[0], nearest[-1] + 1))
    return Talk(mention.topic, LABELS.index(label), at, name, list(said.values()))


def _adjectives(analysis: Analysis, stop_words: Container[str]) -> Iterator[tuple[str, str, bool]]:
    """Those that could go into a user's lexicon."""
    scored = {i for term in analysis.terms for i in range(term.start, term.stop)}
    for i, word in enumerate(analysis.tree.words[analysis.start : analysis.stop], analysis.start):
        if word.pos != "ADJ" or not word.text.isalpha() or len(word.text) < 3:
            continue
        form, is_listed = word.text.lower(), word.entry or word.tied or word.trigger
        if form not in stop_words and not word.is_in(analysis.classes[PEOPLE]):
            yield word.lemma, form, bool(is_listed) or i in scored
