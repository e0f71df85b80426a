"""The new cells of a row for a text, a sentence, an opinion or a topic."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from ..by_topic.index import TopicIndex
from ..by_topic.mentions import Mention, Mentions
from ..by_topic.table import Topics
from ..files.cleaning import origins
from ..results.analysis import Analysis
from ..results.explanation import explain
from ..results.opinions import opinions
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
            if not (scored.analysis and scored.lang):
                return []
            found = list(make(scored.analysis, scored.lang))
            if self.explain:
                nodes = (term.node for term in scored.analysis.terms)
                explained = dict(zip(nodes, self._terms(scored, raw), strict=True))
                for row, terms in found:
                    row["terms"] = [explained[term.node] for term in terms]
            return [row for row, _ in found]

        return rows

    def of_text(self, scored: Scored, raw: str) -> Result:
        result, analysis = self._no_score.copy(), scored.analysis
        if self.scorer.settings.detect:
            result["lang"] = scored.lang
        if analysis:
            polarity = analysis.score.polarity
            result.update(_figures(analysis, polarity), stars=analysis.scale.stars(polarity))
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

    def _sentences(self, analysis: Analysis, lang: str) -> Iterator[tuple[Result, Sequence[Term]]]:
        for words, terms in analysis.sentences():
            figures = _figures(analysis, analysis.score_of(terms).polarity)
            yield {"quote": analysis.quote(words), **figures}, terms

    def _opinions(self, analysis: Analysis, lang: str) -> Iterator[tuple[Result, Sequence[Term]]]:
        mentions = Mentions(analysis, self.index(lang)) if analysis.opinions else None
        for opinion in analysis.opinions if mentions else ():
            term, polarity = opinion.term, opinion.polarity
            row = {
                "quote": quote_around(analysis, term.node),
                "polarity": round(polarity, DECIMALS),
                "polarity_label": POSITIVE if polarity > 0 else NEGATIVE,
                "target": analysis.quote(opinion.target) if opinion.target else None,
                "expression": analysis.quote(analysis.expression(term)),
                "topic": mentions and mentions.main_topic(opinion),
            }
            yield row, [term]

    def _topics(self, analysis: Analysis, lang: str) -> Iterator[tuple[Result, Sequence[Term]]]:
        for mention in Mentions(analysis, self.index(lang)).by_topic():
            row = {
                "quote": quote_around(analysis, mention.node),
                **_figures(analysis, mention.polarity),
                "topic": mention.topic,
            }
            if self.with_said:
                row["said"] = list(things_said(analysis, mention))
            yield row, [opinion.term for opinion in mention.opinions]


def quote_around(analysis: Analysis, node: int) -> str:
    """A word's sentence."""
    words = analysis.sentence(node)
    if len(words) > _QUOTED_WORDS:
        half = _QUOTED_WORDS // 2
        words = range(max(words.start, node - half), min(words.stop, node + half))
    return analysis.quote(words)


def things_said(analysis: Analysis, mention: Mention) -> Iterable[tuple[str, str, str]]:
    """Its opinions of its own sign, each as the key and words of its wording, and a quote."""
    found = {}
    for opinion in mention.opinions:
        if opinion.polarity * mention.polarity > 0:
            key, words = analysis.wording(opinion)
            found[key] = key, words, quote_around(analysis, opinion.term.node)
    return found.values()


def _figures(analysis: Analysis, polarity: float) -> Result:
    label = analysis.scale.label(polarity)
    return {"polarity": round(polarity, DECIMALS) + 0.0, "polarity_label": label}
