"""Bytes to text."""

from charset_normalizer import from_bytes

from ..errors import InputError

# What editors and spreadsheets write for the languages that we score.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def encoding_of(sample: bytes, name: str) -> str:
    """The codec for a file, from a sample that ends on a whole character."""
    match = from_bytes(
        sample, cp_isolation=_ENCODINGS, threshold=1e9, preemptive_behaviour=False
    ).best()
    if match is None:
        raise InputError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252")
    return "utf_8_sig" if match.encoding == "utf_8" else match.encoding


def decode(data: bytes, name: str) -> str:
    return data.decode(encoding_of(data, name))
