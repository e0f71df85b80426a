"""What a report needs of each text, as plain values that a worker can send back."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from spacy.attrs import POS
from spacy.parts_of_speech import ADJ
from spacy.tokens import Doc, Span, Token

from ..jobs.scorer import RowScorer
from ..results import records
from ..results.explanation import ExplainedTerm, explain
from ..results.opinions import opinions
from ..sentiment.grammar import PEOPLE
from ..sentiment.lexicon import Lexicon
from ..spelling import fold
from .style import describe

_QUOTE_TOKENS = 70
_MOST_REASONS = 4


class Quote(NamedTuple):
    pieces: list[tuple[str, float | str | None]]  # text, with its value or "target" or None
    reasons: list[str]
    row: int = 0


class Mention(NamedTuple):
    target: str
    polarity: float
    quote: Quote


class Digest(NamedTuple):
    polarity: float
    label: str
    shares: list[tuple[str, float]]
    mentions: list[Mention]
    adjectives: set[str]
    quote: Quote


def digest_texts(scorer: RowScorer, texts: Sequence[str]) -> list[tuple[str | None, Digest | str]]:
    """Each text's language, and its digest or why it has none."""
    found: list[tuple[str | None, Digest | str]] = []
    for lang, problem, _, doc in scorer(texts, with_docs=True):
        if doc is None or not lang:
            found.append((lang, problem or ""))
        else:
            rules = scorer.rules(lang)
            found.append((lang, _digest(doc, rules.extension, rules.analyzer.lexicon)))
    return found


def _digest(doc: Doc, extension: str, lexicon: Lexicon) -> Digest:
    terms = explain(doc, extension=extension)
    places = [term.token.i for term in terms]

    def quote(
        start: int, stop: int, target: Span | None = None, expression: Span | None = None
    ) -> Quote:
        inside = terms[bisect_left(places, start) : bisect_left(places, stop)]
        telling = [
            t for t in inside if not expression or expression.start <= t.token.i < expression.end
        ]
        telling.sort(key=lambda term: -abs(term.value))
        return Quote(
            _pieces(doc[start:stop], inside, target), list(map(describe, telling[:_MOST_REASONS]))
        )

    mentions = {}
    for opinion in opinions(doc, extension=extension):
        if target := opinion.target:
            name = (
                "".join(t.lower_ + t.whitespace_ for t in target[:-1])
                + (target[-1].lemma_ or target[-1].text).lower()
            )
            if (name, opinion.polarity > 0) not in mentions:
                sentence, middle = target.sent, target.start
                start, stop = (
                    max(sentence.start, middle - _QUOTE_TOKENS // 2),
                    min(sentence.end, middle + _QUOTE_TOKENS // 2),
                )
                mentions[name, opinion.polarity > 0] = Mention(
                    name[:60], opinion.polarity, quote(start, stop, target, opinion.expression)
                )
    tagged = (doc[i] for i in (doc.to_array(POS) == ADJ).nonzero()[0].tolist())
    adjectives = {
        token.lemma_.lower()
        for token in tagged
        if token.is_alpha and not token.is_stop and _is_new(token, lexicon)
    }
    shares = [(_name(term), term.share) for term in terms if term.entry]
    results = records.scored(doc, extension)
    return Digest(
        results.polarity,
        results.label,
        shares,
        list(mentions.values()),
        adjectives,
        quote(0, _QUOTE_TOKENS),
    )


def _is_new(token: Token, lexicon: Lexicon) -> bool:
    """Whether a word could go into a user's lexicon, and has no place in ours."""
    keys, grammar = {fold(token.text), fold(token.lemma_)}, lexicon.grammar
    barred = keys & grammar.classes[PEOPLE] or keys & grammar.roles.keys()
    return not barred and not lexicon.find(keys, "ADJ")


def _name(term: ExplainedTerm) -> str:
    return term.entry if term.value * term.prior >= 0 else f"{term.entry} (reversed)"


def _pieces(
    span: Span, terms: list[ExplainedTerm], target: Span | None
) -> list[tuple[str, float | str | None]]:
    marks: list[tuple[int, int, float | str]] = [
        (t.span.start_char, t.span.end_char, t.value) for t in terms
    ]
    marks += [(target.start_char, target.end_char, "target")] if target else []
    text, offset, done = span.text, span.start_char, 0
    pieces: list[tuple[str, float | str | None]] = []
    for start, stop, value in sorted(marks, key=lambda mark: mark[0]):
        if start - offset >= done:
            pieces += [
                (text[done : start - offset][:600], None),
                (text[start - offset : stop - offset][:100], value),
            ]
            done = stop - offset
    cut = span.end < len(span.doc) and not span.doc[span.end].is_sent_start
    return [*pieces, (text[done:][:600] + " …" * cut, None)]
