import json
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..errors import InputError
from . import options as o


def explain(
    text: Annotated[str, Argument(help="The text, or - for standard input.")],
    html: Annotated[
        Path | None,
        Option(
            metavar="FILE", help="Also draw it: as a page, or as an image if FILE ends in .svg."
        ),
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON in place of the table.")] = False,
    *,
    scoring: o.Scoring,
) -> None:
    """Show each term of a text, the rules that changed it, and its share of the score."""
    from spacy.tokens import Doc

    from ..files.atomic import check_page_output
    from ..files.decoding import decode
    from ..jobs.summary import note
    from ..views.rendering import Rendering, render
    from ..views.terminal import print_explanation

    if text == "-":
        text = decode(sys.stdin.buffer.read(), "standard input")
    scorer = o.make_scorer(scoring, explain=True).for_texts([text])
    ((_, found, doc),) = scorer.docs([text])
    if not isinstance(doc, Doc):
        raise InputError(
            f"the text has no score: {doc}" + (f"; it looks like {found}" if found else "")
        )
    extension = scorer.rules(doc).extension
    if html:
        check_page_output(html, *(scoring.lexicons or ()), image=True)
        styles = ["dep"] if html.suffix.lower() == ".svg" else ["ent", "dep"]
        Rendering("".join(render(doc, style, extension=extension) for style in styles)).save(html)
    if as_json:
        print(json.dumps({"text": text, "lang": found, **scorer.result(doc, text)}, indent=2))
    else:
        print_explanation(doc, extension)
    note(f"read 1 text; language: {found}" + (f"; drew it in {html}" if html else ""))
