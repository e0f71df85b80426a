"""A text with its terms, shifters and targets marked, by displaCy. Its manual mode escapes only
the text, so we escape the rest.
"""

from html import escape
from typing import Any

from markupsafe import Markup
from spacy.displacy.render import EntityRenderer
from spacy.tokens import Span

from ..style import SHIFTER, colour, tint
from . import displacy_edits as edits
from .account import Account

_MARK = '<mark title="{title}" style="color: inherit; {style}">{text}{label}</mark>'
_LABEL = (
    '<small style="font-size: 0.7em; font-weight: 600; color: {ink}; white-space: nowrap; '
    'margin-left: 0.4em">{text}</small>'
)
SHIFTER_STYLE = f"background: none; border-bottom: 2px dotted {SHIFTER}"
TARGET_STYLE = "background: none; font-weight: 700"


def term_style(value: float) -> str:
    return (
        f"background: {tint(value)}; border-bottom: 2px solid {colour(value)}; "
        "padding: 0.1em 0.25em; border-radius: 0.25em"
    )


def marked_text(account: Account) -> Markup:
    span, doc, t = account.span, account.span.doc, account.phrases
    marks: dict[int, dict[str, Any]] = {}  # by first token; marks must not overlap
    covered: set[int] = set()

    def mark(part: Span, style: str, title: str, label: str = "", ink: str = "inherit") -> None:
        places = set(range(part.start, part.end))
        if span.start <= part.start and part.end <= span.end and not places & covered:
            covered.update(places)
            marks[part.start] = {
                "start": part.start_char - span.start_char,
                "end": part.end_char - span.start_char,
                "label": label and _LABEL.format(ink=ink, text=escape(label)),
                "params": {"style": style, "title": escape(title)},
            }

    for term in sorted(account.terms, key=lambda term: not term.value):
        for part in (term.span, doc[term.token.i : term.token.i + 1]):
            title = "\n".join(account.describe(term))
            mark(part, term_style(term.value), title, t.signed(term.value))
    for place in sorted(account.targets):
        mark(doc[place : place + 1], TARGET_STYLE, t("legend.target"))
    shifters = account.shifters
    for place, names in sorted(shifters.items()):
        # The words of one trigger, such as "at all", have one label.
        label = "" if shifters.get(place + 1) == names and place + 1 not in covered else names[0]
        mark(doc[place : place + 1], SHIFTER_STYLE, ", ".join(names), label, SHIFTER)
    renderer = EntityRenderer({"template": _MARK})
    body = renderer.render_ents(span.text, [marks[first] for first in sorted(marks)], None)
    return Markup(edits.edited(body, edits.TEXT))
