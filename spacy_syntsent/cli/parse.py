import sys

from . import options as o


def parse(source: o.Input = "-", *, reading: o.Reading, parsing: o.Parsing) -> None:
    """Write each row's dependency trees to standard output, as CoNLL-U."""
    job = o.open_job(source, reading, parsing, explain=True)

    from ..files.conllu import to_conllu
    from ..parser.multiword import Splitter

    job.summary.lacking, job.shows_progress, job.may_grow = "no parse", False, True
    for number, (_, (text,)) in enumerate(job.run(lambda text, *_: text), 1):
        if text.doc is not None and text.lang:
            splitter = Splitter(job.scorer.rules(text.lang).analyzer.grammar.table)
            sys.stdout.buffer.write(to_conllu(text.doc, str(number), splitter).encode())
    job.summary.report(f"parsed {job.summary.used:,}")
