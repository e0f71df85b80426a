"""Draw one text's explanation, for a notebook, a page or an image."""

import re
from pathlib import Path

from markupsafe import Markup
from spacy.tokens import Doc, Span

from ..errors import InputError
from ..files.atomic import finished
from ..results.records import DEFAULT_NAME
from .explanation.account import Account
from .explanation.image import text_image, trees_image
from .explanation.running_text import legend, pieces
from .explanation.trees import TreeDrawing
from .pages import fill
from .phrases import Phrases

_SHORT_TEXT = 50  # tokens; the page of a longer one keeps its trees closed until they are asked for
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Rendering(str):
    """Markup that shows itself in Jupyter."""

    _account: Account

    def _repr_html_(self) -> str:
        return f'<div style="overflow-x: auto">{self}</div>'

    def __reduce__(self) -> tuple:
        """A Span cannot be pickled, so a copy is the markup alone."""
        return str, (str(self),)

    def save(self, path: str | Path) -> None:
        """Write an image if the name ends in .svg, and otherwise a page that fits any screen."""
        path, content, account = Path(path), str(self), self._account
        if path.suffix.lower() != ".svg":
            content = _page(account)
        elif not self.startswith("<svg"):
            content = text_image(account)
        with finished(path) as draft:
            draft.write_text(_NOT_IN_XML.sub("", content), encoding="utf-8")


def render(
    text: Doc | Span,
    style: str = "dep",
    *,
    extension: str = DEFAULT_NAME,
    page_lang: str | None = None,
) -> Rendering:
    """Draw a scored text. "dep" gives its trees as one SVG, and "ent" its running text as HTML.

    The running text also has any named entities of the Doc, with the tone toward each.
    Its own words are in the text's language, unless `page_lang` is "en" or "es".
    """
    if style not in ("dep", "ent"):
        raise InputError(f'unknown style {style!r}: choose "dep" or "ent"')
    account = Account(text, extension, Phrases.choose(page_lang, text.doc.lang_))
    markup = trees_image(account) if style == "dep" else _text(account, with_verdict=True)
    rendering = Rendering(_NOT_IN_XML.sub("", markup))
    rendering._account = account
    return rendering


def _text(account: Account, with_verdict: bool) -> str:
    values = {"pieces": pieces(account), "legend": legend(account)}
    verdict = with_verdict and account.verdict
    return fill("explanation/text.html", account.phrases, verdict=verdict, **values)


def _page(account: Account) -> str:
    return fill(
        "explanation/page.html",
        account.phrases,
        account=account,
        text=Markup(_text(account, with_verdict=False)),
        strips=lambda sentence: TreeDrawing(account, sentence).strips(),
        is_short=len(account.span) <= _SHORT_TEXT,
    )
