import sys

from . import options as o


def parse(
    source: o.Input = "-",
    *,
    reading: o.Reading,
    parsing: o.Parsing,
) -> None:
    """Write each row's dependency trees to standard output, as CoNLL-U."""
    table, scorer = o.open_job(source, reading, parsing)

    from ..files.conllu import to_conllu
    from ..jobs.summary import Summary
    from ..jobs.workers import chunks
    from ..parser.multiword import Splitter

    summary = Summary(table, "no parse")
    for _, texts in chunks(table.texts()):
        for _, lang, doc in sorted(scorer.docs(texts), key=lambda found: found[0]):
            summary.add(lang, doc if isinstance(doc, str) else None)
            if not isinstance(doc, str):
                splitter = Splitter(scorer.rules(doc).analyzer.grammar.table)
                sys.stdout.buffer.write(to_conllu(doc, str(summary.rows), splitter).encode())
    summary.report(f"parsed {summary.used:,}")
