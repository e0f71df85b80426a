"""A text's explanation as one SVG image, of plain text and lines that any viewer can draw."""

import re
from collections.abc import Iterable

from ..pages import fill
from ..style import INK, NEUTRAL, colour
from .account import Account
from .running_text import Mark, Piece, legend, pieces
from .trees import Strip, TreeDrawing, text_width

_WIDTH, _MARGIN = 760, 16  # pixels
_NO_BREAK = "\xa0"
_WORDS = re.compile(r"\n| +|[^ \n]{1,45}")  # a line can end after each


class _Sheet:
    """The lines and the strips of trees in an image, from the top down."""

    def __init__(self, account: Account, key: Iterable[Piece]) -> None:
        self.account, self.top = account, _MARGIN // 2
        self.lines: list[tuple[int, int, int, list[Piece]]] = []  # x, y, size and content
        self.strips: list[tuple[int, Strip]] = []
        self.write([Piece(account.verdict, is_bold=True)], 15)
        self.write((part for piece in key for part in (piece, Piece("    "))), 12)
        self.top += _MARGIN // 2

    def write(self, content: Iterable[Piece], size: int, indent: int = 0) -> None:
        """Add a paragraph, in as many lines as it needs."""
        room, is_after_space = None, False
        for piece in content:
            words = _WORDS.findall(piece.text) or [""]
            for number, word in enumerate(words, 1):
                label = piece.label * (number == len(words))
                width = text_width(word + label, size) * (1 if piece.is_bold else 0.92)
                may_break = word.strip() and (is_after_space or width > (room or 0) + _MARGIN)
                if room is None or word == "\n" or (may_break and width > room):
                    self.top += size * 3 // 2
                    self.lines.append((_MARGIN + indent, self.top, size, []))
                    room = _WIDTH - 3.0 * _MARGIN - indent
                room, is_after_space, line = room - width, word.isspace(), self.lines[-1][3]
                text = re.sub(r"\s", " ", word.strip("\n"))
                if line and line[-1][1:] == (piece.mark, piece.is_bold, ""):
                    text = line.pop().text + text
                line.append(piece._replace(text=text, label=label))

    def note(self, text: str, ink: str = INK, size: int = 13, indent: int = 0) -> None:
        self.write([Piece(text, Mark(ink=ink))], size, indent)

    def markup(self) -> str:
        size = {"width": _WIDTH, "height": self.top + _MARGIN, "margin": _MARGIN}
        return fill("explanation/image.svg", self.account.phrases, sheet=self, **size)


def text_image(account: Account) -> str:
    sheet = _Sheet(account, legend(account))
    sheet.write(pieces(account), 16)
    return sheet.markup()


def trees_image(account: Account) -> str:
    sheet = _Sheet(account, legend(account, with_entities=False))
    t, results = account.phrases, account.results
    for sentence, terms in account.sentences():
        for strip in TreeDrawing(account, sentence).strips(_WIDTH - 2 * _MARGIN):
            sheet.strips.append((sheet.top + _MARGIN // 2, strip))
            sheet.top += _MARGIN // 2 + strip.height
        for term in terms:
            lines, place = account.describe(term), term.token.i
            parts = t("parts", weight=account.weights[place], share=account.shares[place])
            lines[-1] += f" ({parts.replace(' ', _NO_BREAK)})"
            for number, line in enumerate(lines):
                sheet.note(line, INK if number else colour(term.value), 13, _MARGIN * bool(number))
        sheet.top += _MARGIN // 2
    if account.terms:
        total, divisor = t.signed(results.total, 3), t.number(results.score.divisor, ".3f")
        figures = {"total": total, "divisor": divisor, "polarity": t.signed(results.polarity, 3)}
        sheet.note(t("sum.line", how=account.division, **figures))
    sheet.top += _MARGIN // 2
    key = (": ".join(pair).replace(" ", _NO_BREAK) for pair in account.relations(account.span))
    sheet.note(" · ".join(key), NEUTRAL, 11)
    return sheet.markup()
