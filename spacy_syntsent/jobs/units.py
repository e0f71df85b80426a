"""The new cells of a row for a text, a sentence, an opinion or a topic."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from ..by_topic.mentions import Mentions
from ..by_topic.records import quote_around
from ..files.cleaning import origins
from ..files.table import Row
from ..results.analysis import Analysis
from ..results.explanation import ExplainedTerm, explain
from ..results.names import opinions_of
from ..results.opinions import Opinion, opinions
from ..results.stance import pooled
from ..sentiment.scale import NEGATIVE, POSITIVE
from ..sentiment.terms import Term
from .job import Job
from .journal import Journal
from .plan import Plan
from .scorer import RowScorer, Scored, Settings

DECIMALS = 6
# The fields of a term or an opinion that quote the text: the words, their start and their end.
_QUOTING = [
    ("text", "start", "end"),
    *((name, f"{name}_start", f"{name}_end") for name in ("target", "expression")),
]

Result = dict[str, Any]
_Parts = Iterator[tuple[Result, Sequence[Term]]]  # the cells and the terms of each part of a text


def prefixes(text_columns: Sequence[str]) -> list[str]:
    """Give what the names of each text column's new columns start with, in a row per text."""
    return [f"{name}_" for name in text_columns] if len(text_columns) > 1 else [""]


def new_columns(job: Job) -> dict[str, type]:
    per, explains = job.plan.per, job.plan.explain
    if per == "text":
        columns = _text_columns(job.scorer.settings, explains, bool(job.table.target_column))
        starts = prefixes(job.table.text_columns)
        return {start + name: kind for start in starts for name, kind in columns.items()}
    columns = {"column": str, "quote": str, "polarity": float, "polarity_label": str}
    columns |= {"target": str, "expression": str} if per == "opinion" else {}
    columns |= {"topic": str, "by_context": bool} if per != "sentence" else {}
    return columns | ({"terms": list} if explains else {})


def new_rows(job: Job, journal: Journal | None = None) -> Iterator[tuple[Row, Sequence[Result]]]:
    """Run a job, and yield each row of its table with the cells of each row that it becomes."""
    names, starts = job.table.text_columns, prefixes(job.table.text_columns)
    read: Any = target_cells if job.table.target_column else text_cells
    read = read if job.plan.per == "text" else part_cells
    for row, results in job.run(read, journal):
        if read is part_cells:
            pairs = zip(names, results, strict=True)
            results = [{"column": name, **cells} for name, parts in pairs for cells in parts]
        elif len(names) > 1:
            pairs = zip(starts, results, strict=True)
            results = [{start + key: v for start, cells in pairs for key, v in cells.items()}]
        job.summary.written += len(results)
        yield row, results


def text_cells(text: Scored, scorer: RowScorer, plan: Plan) -> Result:
    cells: Result = dict.fromkeys(_text_columns(scorer.settings, plan.explain))
    if "lang" in cells:
        cells["lang"] = text.lang
    if text.analysis:
        score = text.analysis.score
        cells.update(_figures(text.analysis, score.polarity), stars=score.stars)
    if text.doc is not None and text.lang:
        if "category" in cells:
            cells["category"] = max(text.doc.cats, key=text.doc.cats.__getitem__)
        if plan.explain:
            extension = scorer.rules(text.lang).extension
            cells["terms"] = _as_written(text, explain(text.doc, extension=extension))
            cells["opinions"] = _as_written(text, opinions(text.doc, extension=extension))
    return cells


def target_cells(text: Scored, scorer: RowScorer, plan: Plan) -> Result:
    """Give the cells of what a text says of its target, with only the opinions behind that."""
    cells: Result = dict.fromkeys(_text_columns(scorer.settings, plan.explain, has_target=True))
    if "lang" in cells:
        cells["lang"] = text.lang
    if analysis := text.analysis:
        polarity = pooled(sources := opinions_of(analysis, text.mentions))
        cells.update(_figures(analysis, polarity), stars=analysis.scale.stars(polarity))
        cells["mentions"] = " | ".join(dict.fromkeys(map(analysis.quote, text.mentions)))
        if plan.explain and (doc := text.doc) is not None:

            def span(words: range) -> Any:
                return words and doc.char_span(*analysis.characters(words), alignment_mode="expand")

            parts = ((span(o.target) or None, span(analysis.expression(o.term))) for o in sources)
            pairs = zip(parts, sources, strict=True)
            spanned = [Opinion(*spans, o.polarity, o.by_context) for spans, o in pairs]
            cells["opinions"] = _as_written(text, spanned)
    return cells


def part_cells(text: Scored, scorer: RowScorer, plan: Plan) -> list[Result]:
    """Give the cells of each sentence, opinion or topic of a text."""
    if not (text.analysis and text.lang):
        return []
    if plan.per == "sentence":
        parts = list(_sentences(text.analysis))
    else:
        mentions = scorer.mentions(text.analysis, plan.topics, text.lang)
        parts = list(_opinions(mentions) if plan.per == "opinion" else _topics(mentions))
    if plan.explain and text.doc is not None:
        accounts = _as_written(text, explain(text.doc, extension=scorer.rules(text.lang).extension))
        explained = dict(zip(map(id, text.analysis.terms), accounts, strict=True))
        for cells, terms in parts:  # an opinion of the tagger's may have no part in the score
            cells["terms"] = [explained[id(term)] for term in terms if id(term) in explained]
    return [cells for cells, _ in parts]


def _text_columns(settings: Settings, explains: bool, has_target: bool = False) -> dict[str, type]:
    columns: dict[str, type] = {"polarity": float, "polarity_label": str, "stars": int}
    columns |= {"lang": str} if settings.detect else {}
    if has_target:
        return columns | {"mentions": str} | ({"opinions": list} if explains else {})
    columns |= {"category": str} if settings.classifier else {}
    return columns | ({"terms": list, "opinions": list} if explains else {})


def _as_written(text: Scored, items: Sequence[ExplainedTerm | Opinion]) -> list[Result]:
    """Give terms or opinions as plain data, with offsets into the text as it was written."""
    results = [item.to_dict() for item in items]
    spans = origins(text.raw) if results and text.doc and text.raw != text.doc.text else []
    for result, (words, start, end) in product(results, _QUOTING) if spans else ():
        if result.get(words):
            result[start], result[end] = spans[result[start]][0], spans[result[end] - 1][1]
            result[words] = text.raw[result[start] : result[end]]
    return results


def _sentences(analysis: Analysis) -> _Parts:
    for words, terms in analysis.sentences():
        figures = _figures(analysis, analysis.score_of(terms).polarity)
        yield {"quote": analysis.quote(words), **figures}, terms


def _opinions(mentions: Mentions) -> _Parts:
    analysis = mentions.analysis
    for opinion in analysis.opinions:
        cells = {
            "quote": quote_around(analysis, opinion.term.node),
            "polarity": round(opinion.polarity, DECIMALS),
            "polarity_label": POSITIVE if opinion.polarity > 0 else NEGATIVE,
            "target": analysis.quote(opinion.target) if opinion.target else None,
            "expression": analysis.quote(analysis.expression(opinion.term)),
            "topic": mentions.main_topic(opinion),
            "by_context": opinion.by_context,
        }
        yield cells, [opinion.term]


def _topics(mentions: Mentions) -> _Parts:
    for mention in mentions.by_topic():
        quote = quote_around(mentions.analysis, mention.node)
        figures = _figures(mentions.analysis, mention.polarity)
        terms = [opinion.term for opinion in mention.opinions]
        cells = {"quote": quote, **figures, "topic": mention.topic}
        cells["by_context"] = mention.by_context
        yield cells, terms


def _figures(analysis: Analysis, polarity: float) -> Result:
    label = analysis.scale.label(polarity)
    return {"polarity": round(polarity, DECIMALS) + 0.0, "polarity_label": label}
