"""Merge lexicons by precedence: the first that has a term wins."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from os import PathLike, fspath
from typing import Any

import srsly

from .. import bundled
from ..parser.lemmas import lemmatize
from ..sentiment.analyzer import Analyzer
from ..sentiment.tables.lexicon import RANKS_PER_LEXICON, Entry
from ..sentiment.tables.phrases import GAP, LONGEST_MATCH
from ..sentiment.tables.words import LONGEST_WORD, is_address
from .rows import LEXICON_FILE, LexiconRow
from .shipped import ShippedEntries
from .sources import Listing, default, read_lexicon, registry, rows_of


class LexiconWarning(UserWarning):
    """An entry of a user's lexicon can never match."""


def read_entries_for(analyzer: Analyzer, names: Sequence[Any], lang: str) -> Sequence[Entry]:
    """Return the entries of some lexicons, with their terms checked as this Analyzer matches them.

    Each is a name or a path, or else the table itself, such as a dict of values.
    """
    entries: list[Entry] = []
    for place, name in enumerate(names):
        rank = place * RANKS_PER_LEXICON
        if isinstance(name, str) and name == "default" and registry.get(name) is default:
            shipped = ShippedEntries(bundled.folder(lang) / LEXICON_FILE, rank)
            if len(names) == 1:
                return shipped
            entries += shipped
            continue
        if isinstance(name, str | PathLike):
            table = read_lexicon(fspath(name), lang)
        else:
            table, name = Listing(list(rows_of(name, "lexicons")), finished=False), "lexicons"
        if table.finished:
            entries += [row.entry(rank, by_user=True) for row in table.rows if row.term]
            continue
        keys = analyzer.with_entries(()).lexicon.keys
        seen: dict[tuple, LexiconRow] = {}
        for row in table.rows:
            words = keys(row.term)
            first = seen.setdefault((*words, row.pos, row.of), row)
            if problem := _problem(row, words, first):
                message = f"{name}, line {row.line}: {row.term!r} can never match, as {problem}"
                warnings.warn(message, LexiconWarning, stacklevel=2)
                continue
            entries.append(row.entry(rank, by_user=True))
            for base, pos in base_forms(words, row.pos, lang):
                entries.append(row.entry(rank + 1, base, by_user=True)._replace(pos=pos))
    return entries


def _problem(row: LexiconRow, words: list[str], first: LexiconRow) -> str | None:
    if not words:
        return "it is empty"
    if GAP in (words[0], words[-1]):
        return f"a gap ({GAP}) must have a word on each side"
    if any(map(is_address, words)):
        return "links and mentions are not scored"
    if len(words) > LONGEST_MATCH:
        return f"it has more than {LONGEST_MATCH} words"
    if max(map(len, words)) > LONGEST_WORD:
        return f"a word has more than {LONGEST_WORD} characters"
    if any(word in (".", "!", "?") for word in words[:-1]) and " " in row.term:
        return "a phrase cannot run over the end of a sentence"
    if first is not row and first.value != row.value:
        return f"line {first.line} gives it another value"
    return None


def base_forms(words: list[str], pos: str, lang: str) -> Iterator[tuple[str, str]]:
    """What an inflected term stands for: "crashes" for the verb or noun "crash"."""
    tables = _lemma_tables(lang)
    for tag in [pos] if pos else ["VERB", "NOUN", "ADJ"]:
        lemmas = [lemmatize(word, tables.get(tag, {})) for word in words]
        variants = [[*words[:i], lemma, *words[i + 1 :]] for i, lemma in enumerate(lemmas)]
        for base in dict.fromkeys(" ".join(variant) for variant in [*variants, lemmas]):
            if base != " ".join(words):
                yield base, tag if len(words) == 1 else pos


@cache
def _lemma_tables(lang: str) -> Mapping:
    """Those of our own pipeline, whatever the parser. Another language has none."""
    path = bundled.DATA / lang / "pipeline" / "suffix_lemmatizer" / "data.json"
    return srsly.read_json(path)["tables"] if path.exists() else {}
