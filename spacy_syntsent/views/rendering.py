"""One text's explanation, drawn by displaCy. Its manual mode escapes only words, so we escape the
rest.
"""

import hashlib
import re
from collections import defaultdict
from html import escape
from pathlib import Path
from typing import Any

from markupsafe import Markup
from spacy.displacy.render import DependencyRenderer, EntityRenderer
from spacy.tokens import Doc, Span

from ..errors import InputError
from ..files.atomic import finished
from ..results import records
from ..results.explanation import ExplainedTerm, explain
from ..results.records import DEFAULT_NAME
from .style import SHIFTER, colour, describe, rule_name, signed, templates, tint

_LINE_HEIGHT = 22
_LETTER_WIDTH = 7.5
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_MARK = (
    '<mark title="{title}" style="background: {bg}; color: inherit; border-bottom: 2px {line}; '
    'padding: 0.1em 0.25em; border-radius: 0.25em">{text}<small style="font-size: 0.7em; '
    "font-weight: 600; color: {ink}; white-space: nowrap; "
    'margin-left: 0.4em">{label}</small></mark>'
)


class Rendering(str):
    """Markup that shows itself in Jupyter."""

    def _repr_html_(self) -> str:
        return f'<div style="overflow-x: auto">{self}</div>'

    def save(self, path: str | Path) -> None:
        """As an image if the name ends in .svg, and otherwise as a page."""
        path, content = Path(path), str(self)
        if path.suffix.lower() != ".svg":
            content = templates.get_template("explanation.html").render(parts=[Markup(self)])
        elif not self.startswith("<svg"):
            lines = len(re.sub("<[^>]*>", "", self)) // 70 + self.count("<br") + 3
            content = templates.get_template("text.svg").render(
                content=Markup(self), height=32 * lines
            )
        with finished(path) as draft:
            draft.write_text(content, encoding="utf-8")


def render(text: Doc | Span, style: str = "dep", *, extension: str = DEFAULT_NAME) -> Rendering:
    """ "dep" draws the trees, as one SVG; "ent" marks the running text, as HTML."""
    if style not in ("dep", "ent"):
        raise InputError(f'unknown style {style!r}: choose "dep" or "ent"')
    results = records.scored(text, extension)
    draw = _draw_trees if style == "dep" else _mark_text
    markup = draw(
        text[:],
        explain(text, extension=extension),
        f"Polarity {signed(results.polarity)}, {results.label}",
    )
    return Rendering(_NOT_IN_XML.sub("", markup))


def _shifters(terms: list[ExplainedTerm]) -> dict[int, list[str]]:
    """The rules that each token triggered."""
    rules: dict[int, dict[str, None]] = defaultdict(dict)
    for term in terms:
        for step in term.steps:
            for token in step.tokens:
                if token != term.token:
                    rules[token.i][rule_name(step.rule)] = None
    return {place: list(names) for place, names in rules.items()}


def _mark_text(span: Span, terms: list[ExplainedTerm], verdict: str) -> str:
    marks: dict[int, dict[str, Any]] = {}  # by first token; marks must not overlap
    covered: set[int] = set()

    def mark(part: Span, label: str, **params: str) -> None:
        places = set(range(part.start, part.end))
        if span.start <= part.start and part.end <= span.end and not places & covered:
            covered.update(places)
            start, end = part.start_char - span.start_char, part.end_char - span.start_char
            marks[part.start] = {
                "start": start,
                "end": end,
                "label": escape(label),
                "params": params,
            }

    for term in terms:
        for part in (term.span, span.doc[term.token.i : term.token.i + 1]):
            line = f"solid {colour(term.value)}"
            mark(
                part,
                signed(term.value),
                bg=tint(term.value),
                ink="inherit",
                line=line,
                title=escape(describe(term)),
            )
    for place, rules in _shifters(terms).items():
        mark(
            span.doc[place : place + 1],
            min(rules, key=len),
            bg="none",
            ink=SHIFTER,
            line=f"dotted {SHIFTER}",
            title=", ".join(rules),
        )
    renderer = EntityRenderer({"template": _MARK})
    body = renderer.render_ents(span.text, [marks[first] for first in sorted(marks)], None)
    body = body.replace("line-height: 2.5", "line-height: 1.9").replace("<br>", "<br/>")
    return f"<div><p><b>{verdict}</b></p>{body}</div>"


class _TreeRenderer(DependencyRenderer):
    """Takes a colour for some words, and a heavier line for the arcs that a rule used."""

    def __init__(self, distance: int, colours: dict[int, str], used: set[str]) -> None:
        super().__init__(
            {
                "compact": True,
                "distance": distance,
                "offset_x": distance // 2,
                "word_spacing": 26,
                "color": "#374151",
                "bg": "none",
            }
        )
        self.colours, self.used = colours, used

    def render_word(self, text: str, tag: str, lemma: str, i: int) -> str:
        markup = (
            super()
            .render_word(text, escape(tag), lemma, i)
            .replace('dy="2em"', 'dy="1.5em" font-size="12"')
        )
        if i in self.colours:
            markup = markup.replace(
                "<text ", f'<text font-weight="bold" color="{self.colours[i]}" ', 1
            )
        return markup

    def render_arrow(self, label: str, start: int, end: int, direction: str, i: int) -> str:
        markup = super().render_arrow(escape(label), start, end, direction, i)
        markup = markup.replace("letter-spacing: 1px", "font-size: 11px")
        if label in self.used:
            markup = markup.replace('stroke-width="2px"', 'stroke-width="3px"', 1)
            return markup.replace("<g ", f'<g color="{SHIFTER}" font-weight="bold" ', 1)
        return markup.replace('stroke-width="2px"', 'stroke-width="1px"', 1)


def _draw_trees(span: Span, terms: list[ExplainedTerm], verdict: str) -> str:
    by_token, shifters = {term.token.i: term for term in terms}, _shifters(terms)
    # A page may hold many drawings, and their arcs need ids of their own.
    prefix = hashlib.sha256(repr((span.text, terms)).encode()).hexdigest()[:10]
    parts: list[dict[str, Any]] = []
    width, top = 300.0, 2 * _LINE_HEIGHT
    for sentence in span.sents if len(span) else ():
        tokens = [
            token for token in sentence if span.start <= token.i < span.end and not token.is_space
        ]
        tokens = [t for t in tokens if t.dep_ != "punct" or t.i in shifters or t.i in by_token]
        places = {token.i: place for place, token in enumerate(tokens)}
        words, arcs, colours, used = [], [], {}, set()
        for place, token in enumerate(tokens):
            tag = token.pos_
            if term := by_token.get(token.i):
                tag = (
                    f"{signed(term.prior)} → {signed(term.value)}"
                    if term.steps
                    else signed(term.value)
                )
                colours[place] = colour(term.value)
            elif token.i in shifters:
                colours[place] = SHIFTER
            words.append({"text": token.text[:30], "tag": tag})
            head = places.get(token.head.i, place)
            if head != place:
                label = min(shifters[token.i], key=len) if token.i in shifters else token.dep_
                used |= {label} if token.i in shifters else set()
                arcs.append(
                    {
                        "start": min(place, head),
                        "end": max(place, head),
                        "label": label,
                        "dir": "left" if place < head else "right",
                    }
                )
        if not words:
            continue
        longest = max(len(text) for text in [*(word["text"] for word in words), *used])
        renderer = _TreeRenderer(int(max(120, longest * _LETTER_WIDTH + 12)), colours, used)
        tree = renderer.render([{"words": words, "arcs": arcs}], minify=False)
        tree = re.sub(
            r'(?<=id="arrow-)[^"-]+|(?<=href="#arrow-)[^"-]+', f"{prefix}{len(parts)}", tree
        )
        tree = re.sub(r' id="[0-9a-f]+-0"', "", tree, count=1)
        # displaCy leaves room for round arcs, and square ones are a third as tall.
        blank = renderer.highest_level * renderer.distance / 3 - 4
        lines = [
            (f"{describe(t)}; share {signed(t.share)}", t.value)
            for i in places
            if (t := by_token.get(i))
        ]
        bottom = top + renderer.height - blank
        parts.append({"tree": Markup(tree), "top": top - blank, "bottom": bottom, "lines": lines})
        top = bottom + _LINE_HEIGHT * (len(lines) + 1)
        width = max(
            [
                width,
                renderer.width - renderer.distance / 2,
                *(24 + len(line) * 7.2 for line, _ in lines),
            ]
        )
    template = templates.get_template("trees.svg")
    return template.render(
        parts=parts, width=round(width), height=round(top), verdict=verdict, step=_LINE_HEIGHT
    )
