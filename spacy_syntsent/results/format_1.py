"""Migrate the results of stored format 1: a tuple on each term's token, that counts in tokens."""

from collections.abc import Mapping, Sequence

from spacy.tokens import Doc


def field(name: str) -> str:
    return f"{name}_term"


def migrate(doc: Doc, items: Mapping[int, Sequence]) -> tuple[Sequence, str, list[tuple]]:
    """The scale, target words and terms of a record, from the tuples by their characters."""
    words = [(token.idx, token.idx + len(token)) for token in doc]
    places = {start: place for place, (start, _) in enumerate(words)}
    terms = []
    for at, (_, value, weight, scale, prior, start, stop, entry, steps) in items.items():  # noqa: B007
        # `Span.as_doc` copied those of the whole text.
        if not words or not 0 <= at < words[-1][1]:
            continue
        if (i := places.get(at)) is None:  # its token has been merged, so the counts are no use
            span, steps = (at, at + 1), [(rule, [], *values) for rule, _, *values in steps]
        else:
            span = words[max(i + start, 0)][0], words[min(i + stop, len(words)) - 1][1]
            steps = [
                (rule, [words[i + k] for k in offsets if 0 <= i + k < len(words)], *values)
                for rule, offsets, *values in steps
            ]
        terms.append((at, "", value, weight, prior, *span, entry, steps, True))
    return scale, "", terms
