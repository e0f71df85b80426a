"""The fields that a file may be about, such as hotels or apps, each with its topics and senses."""

import tomllib
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

from .. import bundled
from ..errors import InputError
from ..results.analysis import Analysis
from ..spelling import fold
from .table import TopicRow, Topics, shipped_topics

_LEAST_TEXTS, _LEAST_SHARE = 3, 0.06  # that have a field's cues
# Beside the commonest field's texts: the fewest for a field to apply, and for its senses to.
_APPLYING, _LEADING = 0.2, 0.6


@cache
def read_fields() -> dict[str, Any]:
    return tomllib.loads((bundled.DATA / "fields.toml").read_text("utf-8"))


def checked_fields(names: Any) -> tuple[str, ...]:
    fields = tuple(str(n).lower() for n in ([names] if isinstance(names, str) else names or ()))
    for name in sorted(set(fields) - set(read_fields())):
        raise InputError(f"unknown field {name!r}: choose from {', '.join(read_fields())}")
    return fields


def fields_of(texts: Sequence[tuple[str, Analysis]]) -> tuple[list[str], list[str]]:
    """List the fields that these texts show, the commonest first, and those of them that lead."""
    counts: Counter[str] = Counter()
    for lang, analysis in texts:
        lemmas = {word.lemma for word in analysis.tree.words[analysis.start : analysis.stop]}
        counts.update(name for name, cues in _cues(lang).items() if not lemmas.isdisjoint(cues))
    most = max(counts.values(), default=0)
    least = max(_LEAST_TEXTS, _LEAST_SHARE * len(texts), _APPLYING * most)
    fields = sorted((n for n in counts if counts[n] >= least), key=lambda n: (-counts[n], n))
    return fields, [name for name in fields if counts[name] >= _LEADING * most]


def topics_in_senses(fields: Sequence[str]) -> Topics:
    """Give the shipped topics, with each term in the sense of the first field that has one."""
    rows: list[TopicRow] = []
    for lang in bundled.languages():
        senses = {
            term.strip(): topic
            for name in reversed(fields)
            for topic, terms in read_fields()[name].get("senses", {}).get(lang, {}).items()
            for term in terms.split(",")
        }
        rows += [row for row in shipped_topics(lang) if row.term not in senses]
        rows += [TopicRow(topic, term, "", lang, True) for term, topic in senses.items()]
    return tuple(rows)


def foreign_topics(fields: Sequence[str]) -> set[str]:
    """Name the topics that only other fields have."""
    listed = {name: set(field["topics"]) for name, field in read_fields().items()}
    return set().union(*listed.values()).difference(*map(listed.__getitem__, fields))


@cache
def _cues(lang: str) -> dict[str, list[str]]:
    return {name: fold(f["cues"].get(lang, "")).split() for name, f in read_fields().items()}
