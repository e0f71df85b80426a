"""Cut a text into pieces that mark its terms, shifters, targets and named entities."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from spacy.tokens import Token

from ..style import INK, SHIFTER, colour, tint
from .account import Account


class Mark(NamedTuple):
    """How some words are set off: as a term, as a shifter, or not at all."""

    kind: str = ""
    ink: str = INK
    style: str = ""  # in HTML
    label: str = ""  # shown after the last of the words
    title: str = ""
    place: int = -1  # of a term's token, which tells like terms apart


class Piece(NamedTuple):
    text: str
    mark: Mark = Mark()
    is_bold: bool = False
    label: str = ""


def term_mark(value: float, is_filled: bool = True) -> Mark:
    fill = tint(value) if is_filled else "none"
    style = f"background: {fill}; border-bottom: 2px solid {colour(value)}; padding: 0.1em 0"
    return Mark("term", colour(value), style)


SHIFTER_MARK = Mark("shifter", SHIFTER, f"background: none; border-bottom: 2px dotted {SHIFTER}")


def legend(account: Account, with_entities: bool = True) -> Iterator[Piece]:
    t = account.phrases
    yield Piece(t("legend.positive"), term_mark(0.5))
    yield Piece(t("legend.negative"), term_mark(-0.5))
    yield Piece(t("legend.shifter"), SHIFTER_MARK)
    yield Piece(t("legend.target"), is_bold=True)
    if account.entities and with_entities:
        yield Piece(t("legend.entity"), is_bold=True, label=f"[{t('legend.tone')}]")


def pieces(account: Account) -> Iterator[Piece]:
    """Yield the whole text, in order. White space between two marks is a piece of its own."""
    t, marks = account.phrases, _marks(account)
    lasts = {mark: place for place, mark in sorted(marks.items())}
    entities = {entity.end - 1: (entity, stance) for entity, stance in account.entities}
    bold = account.targets | {token.i for entity, _ in account.entities for token in entity}

    def look(token: Token) -> tuple[Mark, bool, bool]:
        return marks.get(token.i, Mark()), token.i in bold, token.i in entities

    for (mark, is_bold, _), run in groupby(account.span, look):
        tokens = list(run)
        last, text = tokens[-1], "".join(token.text_with_ws for token in tokens)
        # The words of one trigger, such as "at all", have one label, and so have those of a term.
        is_last = mark.kind != "term" or lasts[mark] == last.i
        yield Piece(text.removesuffix(last.whitespace_), mark, is_bold, mark.label * is_last)
        if last.i in entities:
            entity, stance = entities[last.i]
            label = f"[{entity.label_} {t.signed(stance.polarity)}]"
            yield Piece("", Mark(ink=colour(stance.polarity)), label=label)
        yield Piece(last.whitespace_)


def _marks(account: Account) -> dict[int, Mark]:
    """Give each token its mark. A term of the tagger's spans a clause, and gets what is left."""
    words, clauses, marks = dict[int, Mark](), dict[int, Mark](), {}
    for term in account.terms:
        is_clause = term.steps and term.steps[0].label and not term.steps[0].before
        value, title = account.phrases.signed(term.value), "\n".join(account.describe(term))
        label = f"{account.gloss(term.steps[0]).name} {value}" if is_clause else value
        mark = term_mark(term.value, not is_clause)
        mark = marks[term.token.i] = mark._replace(label=label, title=title, place=term.token.i)
        (clauses if is_clause else words).update((token.i, mark) for token in term.span)
    shifters = {
        place: SHIFTER_MARK._replace(label=names[0], title=", ".join(names))
        for place, names in account.shifters.items()
    }
    return clauses | shifters | words | marks
