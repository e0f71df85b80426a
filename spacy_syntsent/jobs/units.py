"""The new cells of a row for a text, a sentence, an opinion or a topic."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from ..by_topic.index import TopicIndex
from ..by_topic.mentions import Mention, Mentions
from ..by_topic.table import Topics
from ..files.cleaning import origins
from ..results.explanation import explain
from ..results.opinions import opinions
from ..sentiment.passage import Passage
from ..sentiment.scale import NEGATIVE, POSITIVE
from ..sentiment.terms import Term
from .scorer import RowScorer, Scored, Settings

UNITS = "text", "sentence", "opinion", "topic"
DECIMALS = 6
# A sentence with no end is quoted once for each opinion in it, so only this much around each.
_QUOTED_WORDS = 120

Result = dict[str, Any]


class UnitRows:
    def __init__(
        self, scorer: RowScorer, topics: Topics = (), explain: bool = False, with_said: bool = False
    ) -> None:
        self.scorer = scorer
        self.explain = explain
        self.with_said = with_said
        self.index: Callable[[str], TopicIndex] = cache(lambda lang: scorer.index(topics, lang))
        self._no_score = dict.fromkeys(self.columns("text", scorer.settings, explain))

    @staticmethod
    def columns(per: str, settings: Settings, explain: bool) -> dict[str, type]:
        columns: dict[str, type] = {"polarity": float, "polarity_label": str}
        if per == "text":
            columns |= {"stars": int} | ({"lang": str} if settings.detect else {})
            columns |= {"category": str} if settings.classifier else {}
            return columns | ({"terms": list, "opinions": list} if explain else {})
        columns = {"quote": str, **columns}
        columns |= {"target": str, "expression": str} if per == "opinion" else {}
        columns |= {"topic": str} if per != "sentence" else {}
        return columns | ({"terms": list} if explain else {})

    def maker(self, per: str) -> Callable[[Scored, str], list[Result]]:
        """It takes a scored text, and that text as it was before it was cleaned."""
        if per == "text":
            return lambda scored, raw: [self.of_text(scored, raw)]
        make = {"sentence": self._sentences, "opinion": self._opinions, "topic": self._topics}[per]

        def rows(scored: Scored, raw: str) -> list[Result]:
            if not (scored.passage and scored.lang):
                return []
            found = list(make(scored.passage, scored.lang))
            if self.explain:
                nodes = (term.node for term in scored.passage.terms)
                explained = dict(zip(nodes, self._terms(scored, raw), strict=True))
                for row, terms in found:
                    row["terms"] = [explained[term.node] for term in terms]
            return [row for row, _ in found]

        return rows

    def of_text(self, scored: Scored, raw: str) -> Result:
        result, passage = self._no_score.copy(), scored.passage
        if self.scorer.settings.detect:
            result["lang"] = scored.lang
        if passage:
            polarity = passage.polarity(passage.terms)
            result.update(_figures(passage, polarity), stars=passage.scale.stars(polarity))
        if scored.doc is not None and scored.lang:
            if self.scorer.settings.classifier:
                result["category"] = max(scored.doc.cats, key=scored.doc.cats.__getitem__)
            if self.explain:
                found = opinions(scored.doc, extension=self.scorer.rules(scored.lang).extension)
                result["terms"] = self._terms(scored, raw)
                result["opinions"] = [opinion.to_dict() for opinion in found]
        return result

    def _terms(self, scored: Scored, raw: str) -> list[Result]:
        """Their offsets index the text as it was written."""
        if scored.doc is None or not scored.lang:
            return []
        extension = self.scorer.rules(scored.lang).extension
        terms = [term.to_dict() for term in explain(scored.doc, extension=extension)]
        spans = origins(raw) if terms and raw != scored.doc.text else []
        for term in terms if spans else ():
            start, end = spans[term["start"]][0], spans[term["end"] - 1][1]
            term.update(text=raw[start:end], start=start, end=end)
        return terms

    def _sentences(self, passage: Passage, lang: str) -> Iterator[tuple[Result, Sequence[Term]]]:
        for words, terms in passage.sentences():
            figures = _figures(passage, passage.polarity(terms))
            yield {"quote": passage.quote(words), **figures}, terms

    def _opinions(self, passage: Passage, lang: str) -> Iterator[tuple[Result, Sequence[Term]]]:
        mentions = Mentions(passage, self.index(lang)) if passage.judgements else None
        for judgement in passage.judgements if mentions else ():
            term, polarity = judgement.term, judgement.polarity
            row = {
                "quote": quote_around(passage, term.node),
                "polarity": round(polarity, DECIMALS),
                "polarity_label": POSITIVE if polarity > 0 else NEGATIVE,
                "target": passage.quote(judgement.target) if judgement.target else None,
                "expression": passage.quote(passage.expression(term)),
                "topic": mentions and mentions.main_topic(judgement),
            }
            yield row, [term]

    def _topics(self, passage: Passage, lang: str) -> Iterator[tuple[Result, Sequence[Term]]]:
        for mention in Mentions(passage, self.index(lang)).by_topic():
            row = {
                "quote": quote_around(passage, mention.node),
                **_figures(passage, mention.polarity),
                "topic": mention.topic,
            }
            if self.with_said:
                row["said"] = list(things_said(passage, mention))
            yield row, [judgement.term for judgement in mention.judgements]


def quote_around(passage: Passage, node: int) -> str:
    """A word's sentence."""
    words = passage.sentence(node)
    if len(words) > _QUOTED_WORDS:
        half = _QUOTED_WORDS // 2
        words = range(max(words.start, node - half), min(words.stop, node + half))
    return passage.quote(words)


def things_said(passage: Passage, mention: Mention) -> Iterable[tuple[str, str, str]]:
    """Its opinions of its own sign, each as the key and words of its wording, and a quote."""
    found = {}
    for judgement in mention.judgements:
        if judgement.polarity * mention.polarity > 0:
            key, words = passage.wording(judgement)
            found[key] = key, words, quote_around(passage, judgement.term.node)
    return found.values()


def _figures(passage: Passage, polarity: float) -> Result:
    label = passage.scale.label(polarity)
    return {"polarity": round(polarity, DECIMALS) + 0.0, "polarity_label": label}
