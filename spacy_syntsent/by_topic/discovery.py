"""Make topics of the things that a file often judges and that no topic names."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from zlib import crc32

from ..results.analysis import Analysis
from ..sentiment.tables.grammar import PEOPLE
from ..sentiment.targets.nominals import NOUNS
from ..sentiment.terms import CLEAR_OPINION
from .mentions import Mentions
from .table import TopicRow, Topics

SAMPLE_TEXTS = 2000
SAMPLE_CHARACTERS = 600_000
_LONGEST_TEXT = 3000  # characters that are read of one text

LEAST_TEXTS, LEAST_SHARE = 3, 0.004
MOST_NEW = 25
# A noun that is judged in fewer of its uses than this, such as "night", is only a setting.
_JUDGED_SHARE = 0.25
# A compound stands for its head where it makes up this much of the head's uses.
_COMPOUND_SHARE = 0.6


class Target(NamedTuple):
    lang: str
    head: str  # its lemma
    words: str  # the forms of the others, and that lemma
    written_head: str
    written: str


def sample_of(texts: Iterable[tuple[str, int]]) -> list[tuple[str, int]]:
    """Sample some texts with their leans, whatever their order and however they are split up."""
    starts = ((text[:_LONGEST_TEXT], lean) for text, lean in texts if text.strip())
    keyed = ((crc32(text.encode(errors="replace")), text, lean) for text, lean in starts)
    # Copies have one key, and a few of them show all that more would.
    chosen: Counter[tuple[int, str, int]] = Counter()
    limit = 2**32
    for item in keyed:
        if item[0] <= limit:
            chosen[item] = min(chosen[item] + 1, LEAST_TEXTS)
            if len(chosen) > 2 * SAMPLE_TEXTS:
                kept = heapq.nsmallest(SAMPLE_TEXTS, chosen)
                chosen, limit = Counter({key: chosen[key] for key in kept}), kept[-1][0]
    sample, size = [], 0
    for item in sorted(chosen)[:SAMPLE_TEXTS]:
        if (size := size + len(item[1])) > SAMPLE_CHARACTERS:
            break
        sample += [item[1:]] * chosen[item]
    return sample


def unnamed_targets(mentions: Mentions, lang: str) -> Iterator[Target]:
    analysis = mentions.analysis
    for opinion in analysis.opinions:
        head, target = opinion.head, opinion.target
        if head is None or abs(opinion.polarity) < CLEAR_OPINION:
            continue
        if head == opinion.term.node and opinion.term.entry:
            continue
        word = analysis.tree.words[head]
        if word.pos == "PRON" or len(word.form) < 2 or not word.form[0].isalpha():
            continue
        is_vague = not word.classes.isdisjoint((PEOPLE, "onlooker", "aspect", "occasion"))
        if not is_vague and not any(mentions.is_named(place) for place in target):
            words = (word.lemma if i == head else analysis.tree.words[i].form for i in target)
            written = (_written(analysis, part) for part in (range(head, head + 1), target))
            yield Target(lang, word.lemma, " ".join(words), *written)


def nouns_in(analysis: Analysis, lang: str) -> set[tuple[str, str]]:
    words = analysis.tree.words[analysis.start : analysis.stop]
    return {(lang, word.lemma) for word in words if word.pos in NOUNS}


def new_topics(by_text: list[set[Target]], nouns: Counter[tuple[str, str]]) -> Topics:
    """Make topics, named as the file most often writes them. `nouns` counts each one's texts."""
    uses: dict[tuple[str, str], list[Target]] = defaultdict(list)
    for targets in by_text:
        for key, target in {(t.lang, t.head): t for t in sorted(targets)}.items():
            uses[key].append(target)
    least = max(LEAST_TEXTS, LEAST_SHARE * len(by_text))
    judged = (key for key in uses if len(uses[key]) >= max(least, _JUDGED_SHARE * nouns[key]))
    frequent = sorted(judged, key=lambda key: (-len(uses[key]), key))
    rows = []
    for key in frequent[:MOST_NEW]:
        ((words, count),) = Counter(target.words for target in uses[key]).most_common(1)
        if count >= max(_COMPOUND_SHARE * len(uses[key]), least):
            forms = Counter(target.written for target in uses[key] if target.words == words)
        else:
            forms = Counter(target.written_head for target in uses[key])
        names = sorted(forms, key=lambda form: (-forms[form], form))
        terms = dict.fromkeys(name.lower() for name in names)
        rows += [TopicRow(names[0], term, "NOUN", key[0]) for term in terms]
    return tuple(rows)


def _written(analysis: Analysis, words: range) -> str:
    """Quote some words in lower case, unless they are a name."""
    text = " ".join(analysis.quote(words).split())
    is_name = all(analysis.tree.words[i].pos == "PROPN" for i in words)
    return text if is_name else text.lower()
