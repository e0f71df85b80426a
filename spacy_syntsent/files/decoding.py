"""Bytes to text."""

from charset_normalizer import from_bytes

from ..errors import InputError

# What editors and spreadsheets write for the languages that we score.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def encoding_of(sample: bytes, name: str) -> str:
    """The codec for a file, from a sample that ends on a whole character."""
    matches = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=1e9, preemptive_behaviour=False)
    # The first that fits, however odd its text looks: by looks, a row of emoji would be mojibake.
    fitting = {name for match in matches for name in match.could_be_from_charset}
    for encoding in _ENCODINGS:
        if encoding in fitting:
            return encoding.replace("utf_8", "utf_8_sig")
    raise InputError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252")


def decode(data: bytes, name: str) -> str:
    return data.decode(encoding_of(data, name))
