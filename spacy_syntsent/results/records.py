"""How results are stored in a Doc.

Each term is one tuple of plain values on the token that stands for it, with other tokens given as
offsets from that one. So results survive serialising, `Doc.from_docs` and `Span.as_doc`, and every
score can be worked out from them alone.
"""

from collections.abc import Sequence
from typing import NamedTuple

from spacy.attrs import IDX
from spacy.tokens import Doc, Span

from ..errors import check_format
from ..sentiment.scale import Scale, denominator

FORMAT = 1
DEFAULT_NAME = "polarity"


class Record(NamedTuple):
    format: int
    value: float
    weight: float
    scale: Sequence  # the fields of a Scale
    prior: float
    start: int
    stop: int
    entry: str
    steps: Sequence[tuple[str, Sequence[int], float, float]]


# The getters read plain tuples, which is several times faster than making Records of them.
_FORMAT, _VALUE, _WEIGHT, _SCALE = range(4)


def storage(name: str) -> str:
    """The token extension that holds the records."""
    return f"{name}_term"


def stored(text: Doc | Span, name: str) -> list[tuple]:
    field, data = storage(name), text.doc.user_data
    # Not every record in a Doc is its own: `Span.as_doc` copies those of the whole text.
    starts = text.to_array(IDX).tolist() if isinstance(text, Doc) else [token.idx for token in text]
    if len(data) < len(starts):  # go through whichever is shorter
        own = set(starts)
        found = [
            v
            for k, v in data.items()
            if v and type(k) is tuple and k[1:2] == (field,) and k[2] in own
        ]
    else:
        found = [value for start in starts if (value := data.get(("._.", field, start, None)))]
    if found:
        check_format("this Doc's sentiment", found[0][_FORMAT], FORMAT)
    return found


def divisor(records: list[tuple]) -> float:
    smoothing = records[0][_SCALE][0] if records else 0.0
    return denominator(smoothing, [r[_VALUE] for r in records], [r[_WEIGHT] for r in records])


def polarity(records: list[tuple]) -> float:
    return sum([record[_VALUE] for record in records]) / divisor(records)


def leaning(records: list[tuple], sign: int) -> float:
    """The shares of one sign, as a positive number."""
    return sum([max(sign * record[_VALUE], 0.0) for record in records]) / divisor(records)


def verdict(records: list[tuple]) -> tuple[float, str, int]:
    """Polarity, label and stars. A text with no term is neutral, wherever the band lies."""
    if not records:
        return 0.0, "neutral", 3
    value, scale = polarity(records), Scale(*records[0][_SCALE])
    return value, scale.label(value), scale.stars(value)
