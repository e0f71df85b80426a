"""The starting values of a default lexicon: our own entries, drawn towards published priors."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from spacy_syntsent import bundled
from spacy_syntsent.lexicons import read_lexicon, registry
from spacy_syntsent.lexicons.rows import COLUMNS, LEXICON_FILE, LexiconRow, make_row, read_cells
from spacy_syntsent.sentiment.analyzer import Analyzer
from spacy_syntsent.sentiment.tables.grammar import PEOPLE
from spacy_syntsent.sentiment.tables.lexicon import Entry
from spacy_syntsent.spelling import fold

PRIOR_SHARE = 0.25
LEANING = 0.15  # a value is this low because most uses of its word state no opinion


def seed_entries(analyzer: Analyzer, lang: str, priors: list[str], data: Path) -> list[Entry]:
    """`priors` move our values and add no words: those that only they have are mostly topics."""
    lexicon = analyzer.lexicon
    published = defaultdict(list)
    for name in priors:
        for row in read_lexicon(name if name in registry else str(data / name), lang).rows:
            published[fold(row.term)].append(row.value)
    entries: dict[tuple, Entry] = {}
    for row in seed_rows(lang):
        value, key = row.value, fold(row.term)
        agreeing = [other for other in published[key] if other * value > 0]
        if agreeing and abs(value) > LEANING and not row.of:
            value += PRIOR_SHARE * (mean(agreeing) - value)
        if key not in lexicon.grammar.classes[PEOPLE] or (row.of and not value):
            entry = row.entry()._replace(value=round(value, 2))
            entries.setdefault((*lexicon.keys(row.term), row.pos, row.of), entry)
    return sorted(entries.values())


def seed_rows(lang: str) -> Iterator[LexiconRow]:
    """Yield the rows of the shipped lexicon with the values that they had before fitting."""
    path = bundled.folder(lang) / LEXICON_FILE
    for line, (term, pos, value, kind, of, seed) in read_cells(path, (*COLUMNS, "seed")):
        yield make_row(term, pos, seed or value, kind, of, line=line, source=str(path))
