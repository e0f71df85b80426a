"""The mark that our components leave on a Doc, in its spans, which every `DocBin` keeps.

It tells a Doc whose results were dropped from one of stored format 1, where no result meant no
term. The decoder adds what the Doc was like before its first parse.
"""

import numpy as np
from spacy.tokens import Doc, SpanGroup

from .token_batch import TokenBatch

MARK = "spacy_syntsent"


def mark(doc: Doc) -> SpanGroup:
    if (group := doc.spans.data.get(MARK)) is None:
        group = doc.spans[MARK] = SpanGroup(doc, name=MARK)
    return group


def may_be_marked(doc: Doc) -> bool:
    """`Span.as_doc` drops the spans. Its copies are known by the vector that it gives them:
    a Doc of a pipeline with no vectors otherwise makes a new, empty one each time.
    """
    return MARK in doc.spans or doc.vector is doc.vector


def note_first_parse(tokens: TokenBatch, starts: np.ndarray) -> None:
    for doc, start, stop in tokens.spans():
        if "tokens" not in (facts := mark(doc).attrs):
            facts["tokens"] = stop - start
            given = starts[start + 1 : stop].tobytes()
            facts["starts"] = given.rstrip(b"\0")


def given_starts(tokens: TokenBatch) -> np.ndarray:
    """The sentence boundaries that came with the Docs, without those of our own earlier parse."""
    starts = tokens.sentence_starts()
    for doc, start, stop in tokens.spans():
        if (facts := facts_of(doc)).get("tokens") == stop - start:
            given = facts["starts"].ljust(stop - start - 1, b"\0")
            starts[start + 1 : stop] = np.frombuffer(given, np.int8)
    return starts


def is_retokenized(doc: Doc) -> bool:
    """Whether tokens were merged or split after our parser had read them."""
    return facts_of(doc).get("tokens", len(doc)) != len(doc)


def facts_of(doc: Doc) -> dict:
    group = doc.spans.data.get(MARK)
    return {} if group is None else group.attrs
