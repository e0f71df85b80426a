"""The trees of a text, with their terms and its score, as one SVG image."""

import textwrap
from typing import NamedTuple

from ..pages import fill
from ..style import INK, NEGATIVE, POSITIVE, SHIFTER, colour
from .account import Account
from .trees import Strip, TreeDrawing

_WIDTH, _MARGIN, _LINE = 760, 16, 20  # pixels
_LETTERS_A_LINE = 105


class _Line(NamedTuple):
    y: int
    text: str
    colour: str
    indent: int


def trees_image(account: Account) -> str:
    t, results = account.phrases, account.results
    strips: list[tuple[int, Strip]] = []
    lines: list[_Line] = []
    top = 3 * _LINE

    def write(text: str, ink: str, depth: int = 0) -> None:
        nonlocal top
        for number, part in enumerate(textwrap.wrap(text, _LETTERS_A_LINE)):
            top += _LINE
            lines.append(_Line(top, part, ink, _MARGIN * (1 + depth + bool(number))))

    for sentence, terms in account.sentences():
        for strip in TreeDrawing(account, sentence).strips(_WIDTH - 2 * _MARGIN):
            strips.append((top + _LINE // 2, strip))
            top += _LINE // 2 + strip.height
        for term in terms:
            share = t("share_of", share=account.shares[term.token.i])
            first, *steps = account.describe(term)
            write(f"{first} ({share})", colour(term.value))
            for step in steps:
                write(step, INK, depth=1)
        top += _LINE // 2
    if account.terms:
        figures = {
            "total": t.signed(results.total, 3),
            "divisor": t.number(results.score.divisor, ".3f"),
        }
        write(t("sum.line", **figures, polarity=t.signed(results.polarity, 3)), INK)
    legend = {"positive": POSITIVE, "negative": NEGATIVE, "shifter": SHIFTER, "target": INK}
    size = {"width": _WIDTH, "height": top + _MARGIN, "margin": _MARGIN}
    return fill(
        "explanation/trees.svg",
        t,
        account=account,
        strips=strips,
        lines=lines,
        legend=legend,
        **size,
    )
