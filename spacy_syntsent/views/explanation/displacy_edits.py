"""Every change that we make to displaCy's markup. A test checks that each still finds its place."""

import re
from typing import NamedTuple


class Edit(NamedTuple):
    pattern: str
    replacement: str


WORD = (
    Edit(
        '<tspan class="displacy-lemma" dy="2em"', '<tspan class="displacy-lemma" dy="15" {relation}'
    ),
    Edit('<tspan class="displacy-tag" dy="2em"', '<tspan class="displacy-tag" dy="15" {note}'),
)
# An arc may be cut by the end of a line, so its label stands under its word, and it needs no id.
ARC = Edit(r"(?s)<text .*</text>", ""), Edit(r' id="arrow-[^"]*"', "")
TEXT = Edit('(<div class="entities" style="line-height:) 2.5', r"\1 1.9"), Edit("<br>", "<br/>")


def edited(markup: str, edits: tuple[Edit, ...], **values: str) -> str:
    for pattern, replacement in edits:
        markup = re.sub(pattern, replacement.format(**values), markup)
    return markup
