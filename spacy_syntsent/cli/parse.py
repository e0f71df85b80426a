import sys

from . import options as o


def parse(
    source: o.Input = "-",
    lang: o.Lang = None,
    text_column: o.TextColumn = None,
    model: o.Model = None,
    format: o.Format = None,
    sheet: o.Sheet = None,
) -> None:
    """Write each row's dependency trees to standard output, as CoNLL-U."""
    reading = {"text_column": text_column, "format": format, "sheet": sheet}
    table, column, scorer = o.open_job(source, reading, lang=lang, model=model)

    from ..files.conllu import to_conllu
    from ..jobs.scoring import note
    from ..jobs.workers import chunks
    from ..parser.multiword import Splitter

    first = 1
    for _, texts in chunks(table.rows(), column):
        for place, _, doc in sorted(scorer.docs(texts), key=lambda found: found[0]):
            if isinstance(doc, str):
                note(f"row {first + place} is not parsed: {doc}")
            elif doc:
                splitter = Splitter(scorer.rules(doc).analyzer.grammar.table)
                sys.stdout.buffer.write(to_conllu(doc, str(first + place), splitter).encode())
        first += len(texts)
