"""All that the drawings of one scored text show."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from spacy.tokens import Doc, Span

from ...results import records
from ...results.explanation import ExplainedStep, ExplainedTerm, explain
from ...results.opinions import opinions
from ..phrases import Gloss, Phrases, step_key
from ..style import apportioned


class Account:
    def __init__(self, text: Doc | Span, extension: str, phrases: Phrases) -> None:
        self.span, self.phrases = text[:], phrases
        self.results = records.scored(text, extension)
        self.terms = explain(text, extension=extension)
        self.opinions = [own for own in opinions(text, extension=extension) if own.target]
        self.by_token = {term.token.i: term for term in self.terms}
        self.targets = {token.i for own in self.opinions for token in own.target or ()}

    @cached_property
    def shifters(self) -> dict[int, list[str]]:
        """The names of the rules that each token triggered, the shortest first."""
        names: dict[int, set[str]] = defaultdict(set)
        for term in self.terms:
            for step in term.steps:
                for token in step.tokens:
                    if token != term.token:
                        names[token.i].add(self.phrases.rule(step.rule).name)
        return {i: sorted(own, key=lambda name: (len(name), name)) for i, own in names.items()}

    @cached_property
    def shares(self) -> dict[int, str]:
        """By the term's token, and rounded so that they add up to the polarity as it is shown."""
        parts = apportioned([term.share for term in self.terms], 1000)
        pairs = zip(self.terms, parts, strict=True)
        return {term.token.i: self.phrases.signed(part / 1000, 3) for term, part in pairs}

    @property
    def weight(self) -> float:
        return sum(term.weight for term in self.terms)

    @property
    def verdict(self) -> str:
        t, results = self.phrases, self.results
        polarity, label = t.signed(results.polarity), t(f"label.{results.label}")
        return t("verdict", polarity=polarity, label=label, stars=int(results.stars))

    def sentences(self) -> Iterator[tuple[Span, list[ExplainedTerm]]]:
        span, places = self.span, [term.token.i for term in self.terms]
        is_split = len(span) and span.doc.has_annotation("SENT_START")
        for sentence in span.sents if is_split else [span]:
            own = span.doc[max(sentence.start, span.start) : min(sentence.end, span.end)]
            if own.text.strip():
                yield own, self.terms[bisect_left(places, own.start) : bisect_left(places, own.end)]

    def trigger(self, term: ExplainedTerm, step: ExplainedStep) -> str:
        return " ".join(token.text for token in step.tokens if token != term.token)

    def gloss(self, step: ExplainedStep) -> Gloss:
        key = step_key(step.rule, step.before, step.after, step.label, step.confidence)
        return self.phrases.rule(key)

    def describe(self, term: ExplainedTerm) -> list[str]:
        """A line for the term, and one for each step: → −0.50 negation “not”: it is denied"""
        t = self.phrases
        parts = [f"{term.span.text} {t.signed(term.prior)}"]
        for step in term.steps:
            (name, meaning), words = self.gloss(step), self.trigger(term, step)
            notes = f"{words and f' “{words}”'}{meaning and f': {meaning}'}"
            parts.append(f"→ {t.signed(step.after)} {name}{notes}")
        return parts
