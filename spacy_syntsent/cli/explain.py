import json
import sys
from pathlib import Path

from typer import Argument, Option

from ..errors import InputError
from . import options as o


def explain(
    text: str = Argument(help="The text, or - for standard input."),
    html: Path | None = Option(None, metavar="FILE", help="Also draw it, as a page or an .svg."),
    as_json: bool = Option(False, "--json", help="Print JSON in place of the table."),
    page_lang: o.PageLang = None,
    *,
    scoring: o.Scoring,
) -> None:
    """Show each term of a text, the rules that changed it, and its share of the score."""
    from ..files.atomic import check_page_output
    from ..files.decoding import decode
    from ..jobs.plan import Plan
    from ..jobs.scorer import Item
    from ..jobs.summary import note
    from ..jobs.units import text_cells
    from ..views.rendering import render
    from ..views.terminal import print_explanation

    if text == "-":
        text = decode(sys.stdin.buffer.read(), "standard input")
    scorer = o.make_scorer(scoring).for_texts([text])
    (scored,) = scorer([Item(text)], with_docs=True)
    lang, doc = scored.lang, scored.doc
    if doc is None or not lang:
        looks = f"; it looks like {lang}" if lang else ""
        raise InputError(f"the text has no score: {scored.problem}{looks}")
    extension = scorer.rules(lang).extension
    if html:
        check_page_output(html, *(scoring.lexicons or ()), image=True)
        render(doc, extension=extension, page_lang=page_lang).save(html)
    if as_json:
        result = text_cells(scored, scorer, Plan(explain=True))
        print(json.dumps({"text": text, "lang": lang, **result}, indent=2))
    else:
        print_explanation(doc, extension)
    note(f"read 1 text; language: {lang}" + (f"; drew it in {html}" if html else ""))
