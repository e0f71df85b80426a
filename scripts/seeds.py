"""The starting values of a default lexicon: our own entries, drawn towards published priors."""

from collections import defaultdict
from pathlib import Path
from statistics import mean

from spacy_syntsent.lexicons import read_lexicon, registry
from spacy_syntsent.lexicons.rows import read_table
from spacy_syntsent.sentiment.analyzer import Analyzer
from spacy_syntsent.sentiment.grammar import PEOPLE
from spacy_syntsent.sentiment.lexicon import Entry
from spacy_syntsent.spelling import fold

SEEDS = Path("configs/seeds")
PRIOR_SHARE = 0.25


def seed_entries(analyzer: Analyzer, lang: str, priors: list[str], data: Path) -> list[Entry]:
    """`priors` move our values and add no words: those that only they have are mostly topics."""
    lexicon = analyzer.lexicon
    published = defaultdict(list)
    for name in priors:
        for row in read_lexicon(name if name in registry else str(data / name), lang).rows:
            published[fold(row.term)].append(row.value)
    entries: dict[tuple, Entry] = {}
    for path in [*sorted((SEEDS / lang).glob("*.tsv")), SEEDS / "emoji.tsv"]:
        for term, pos, value, _ in read_table(path):
            agreeing = [other for other in published[fold(term)] if other * value > 0]
            value += PRIOR_SHARE * (mean(agreeing) - value) if agreeing else 0
            if fold(term) not in lexicon.grammar.classes[PEOPLE]:
                entries.setdefault((*lexicon.keys(term), pos), Entry(term, pos, round(value, 2)))
    return sorted(entries.values())
