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
        for lang, problem, _, doc in scorer(texts, with_docs=True):
            summary.add(lang, problem)
            if doc is not None and lang:
                splitter = Splitter(scorer.rules(lang).analyzer.grammar.table)
                sys.stdout.buffer.write(to_conllu(doc, str(summary.rows), splitter).encode())
    summary.report(f"parsed {summary.used:,}")
