"""The table of topics for a job: the user's own, or the shipped one with the file's additions."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from ..by_topic.discovery import new_topics, nouns_in, sample_of, unnamed_targets
from ..by_topic.mentions import Mentions
from ..by_topic.table import Topics, read_topics, shipped_topics, with_one_spelling
from .scorer import RowScorer

_BATCH = 250


def choose_topics(scorer: RowScorer, own: Any, texts: Iterable[tuple[str, int]]) -> Topics:
    """`texts` are all of the job's, with their leans. They are read only if `own` is None."""
    if own is not None:
        return read_topics(own)
    shipped = tuple(row for lang in scorer.settings.supported for row in shipped_topics(lang))
    sample, targets, nouns = sample_of(texts), [], Counter[tuple[str, str]]()
    scorer = scorer.for_texts(text for text, _ in sample)
    for start in range(0, len(sample), _BATCH):
        some, leans = zip(*sample[start : start + _BATCH], strict=True)
        for lang, _, analysis, _ in scorer(some, leans):
            if analysis and lang:
                mentions = Mentions(analysis, scorer.index(shipped, lang))
                targets.append(set(unnamed_targets(mentions, lang)))
                nouns.update(nouns_in(analysis, lang))
    return with_one_spelling(shipped + new_topics(targets, nouns))
