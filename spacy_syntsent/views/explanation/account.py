"""All that the drawings of one scored text show."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from spacy.glossary import GLOSSARY
from spacy.tokens import Doc, Span, Token

from ...results import records
from ...results.explanation import ExplainedStep, ExplainedTerm, explain
from ...results.opinions import opinions, toward
from ..phrases import Gloss, Phrases, read_table, step_key
from ..style import apportioned


class Account:
    def __init__(self, text: Doc | Span, extension: str, phrases: Phrases) -> None:
        self.span, self.phrases = text[:], phrases
        self.results = records.scored(text, extension)
        self.terms = explain(text, extension=extension)
        self.opinions = [each for each in opinions(text, extension=extension) if each.target]
        self.entities = [(name, toward(name, extension=extension)) for name in self.span.ents]
        self.by_token = {term.token.i: term for term in self.terms}
        self.targets = {token.i for opinion in self.opinions for token in opinion.target or ()}

    @cached_property
    def shifters(self) -> dict[int, list[str]]:
        """The names of the rules that each token triggered, the shortest first."""
        names: dict[int, set[str]] = defaultdict(set)
        for term in self.terms:
            for step in term.steps:
                for token in step.tokens:
                    if token != term.token:
                        names[token.i].add(self.phrases.rule(step.rule).name)
        return {i: sorted(some, key=lambda name: (len(name), name)) for i, some in names.items()}

    @cached_property
    def shares(self) -> dict[int, str]:
        """By the term's token, and rounded so that they add up to the polarity as it is shown."""
        parts = apportioned([term.share for term in self.terms], 1000)
        pairs = zip(self.terms, parts, strict=True)
        return {term.token.i: self.phrases.signed(part / 1000, 3) for term, part in pairs}

    @cached_property
    def weights(self) -> dict[int, str]:
        """The same for the weights, which add up to their part of the divisor."""
        pairs = zip(self.terms, apportioned([t.weight for t in self.terms], 1000), strict=True)
        return {term.token.i: self.phrases.number(part / 1000, ".3f") for term, part in pairs}

    @property
    def division(self) -> str:
        """What the sum of the values is divided by, in words."""
        t, smoothing = self.phrases, self.results.scale.smoothing
        weight = sum(term.weight for term in self.terms)
        if self.results.score.divisor > smoothing + weight + 1e-9:
            return t("sum.limit")
        return t("sum.weights", smoothing=t.number(smoothing, "g"), weights=t.number(weight, ".3f"))

    @property
    def verdict(self) -> str:
        t, results = self.phrases, self.results
        polarity, label = t.signed(results.polarity), t(f"label.{results.label}")
        return t("verdict", polarity=polarity, label=label, stars=int(results.stars))

    def sentences(self) -> Iterator[tuple[Span, list[ExplainedTerm]]]:
        span, places = self.span, [term.token.i for term in self.terms]
        is_split = len(span) and span.doc.has_annotation("SENT_START")
        for sentence in span.sents if is_split else [span]:
            part = span.doc[max(sentence.start, span.start) : min(sentence.end, span.end)]
            if part.text.strip():
                first, last = bisect_left(places, part.start), bisect_left(places, part.end)
                yield part, self.terms[first:last]

    def drawn(self, words: Span) -> list[Token]:
        """Return the tokens that a tree shows: no punctuation, unless it is scored."""
        shifters, scored = self.shifters, self.by_token
        shown = (t for t in words if t.dep_ != "punct" or t.i in shifters or t.i in scored)
        return [token for token in shown if not token.is_space]

    def relations(self, words: Span) -> Iterator[tuple[str, str]]:
        """Yield each relation in the trees of some words, with its meaning."""
        for name in sorted({token.dep_ for token in self.drawn(words)}, key=str.lower):
            row = read_table("relations").get(name.partition(":")[0].lower(), {})
            if meaning := row.get(self.phrases.lang) or GLOSSARY.get(name):
                yield name, meaning

    def start(self, term: ExplainedTerm) -> str:
        """Say what value a term had before any rule."""
        t = self.phrases
        return t("starts_at", value=t.signed(term.prior)) if term.prior else t("no_start")

    def trigger(self, term: ExplainedTerm, step: ExplainedStep) -> str:
        return " ".join(token.text for token in step.tokens if token != term.token)

    def gloss(self, step: ExplainedStep) -> Gloss:
        key = step_key(step.rule, step.before, step.after, step.label, step.confidence)
        return self.phrases.rule(key)

    def describe(self, term: ExplainedTerm) -> list[str]:
        """Give a line for the term, and one for each step: → −0.50 negation “not”: it is denied"""
        t = self.phrases
        parts = [f"“{term.span.text}” {self.start(term)}"]
        for step in term.steps:
            (name, meaning), words = self.gloss(step), self.trigger(term, step)
            notes = f"{words and f' “{words}”'}{meaning and f': {meaning}'}"
            parts.append(f"→ {t.signed(step.after)} {name}{notes}")
        return parts
