"""Bytes to text. A file has one encoding, and a line that does not keep to it is an error."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import IO

from ftfy import fix_encoding, guess_bytes

from ..errors import InputError
from .limits import LONGEST_ROW, too_long

# What is guessed for a file that is not Unicode, and what people call it.
LEGACY = {"sloppy-windows-1252": "Windows-1252", "macroman": "Mac Roman"}

_UNDECODED = re.compile("[\udc80-\udcff]")
_ADVICE = "mend that line, or give --encoding if this is a table in another encoding"


def encoding_of(sample: bytes) -> str:
    """The codec for a file, from a sample that ends on a whole character."""
    try:
        return guess_bytes(sample)[1].removesuffix("-variants")
    except UnicodeDecodeError:  # only UTF-16 is decoded on trust, and the sample may cut a pair
        return "utf-16"


def check_encoding(encoding: str) -> str:
    try:
        "".encode(encoding)
    except (LookupError, ValueError):
        advice = "try utf-8, utf-16, cp1252 or mac-roman"
        raise InputError(f"unknown encoding {encoding!r}: {advice}") from None
    return codecs.lookup(encoding).name


def decode(data: bytes, name: str) -> str:
    return "".join(decode_lines(io.BytesIO(data), encoding_of(data), name))


def decode_lines(stream: IO[bytes], encoding: str, name: str, piece: int = 0) -> Iterator[str]:
    """Lines with their endings. With `piece`, a longer line comes in pieces of that length."""
    number, in_utf8, not_in_utf8 = 1, 0, 0
    with io.TextIOWrapper(stream, encoding, "surrogateescape", newline="") as text:
        try:
            while line := text.readline(piece or LONGEST_ROW + 3):
                if len(line) > LONGEST_ROW + 2:  # with its ending
                    raise too_long(f"{name}, line {number}")
                if not line.isascii():
                    if _UNDECODED.search(line):
                        raise UnicodeError
                    # One cut character is enough to make a UTF-8 file look like a legacy one.
                    if encoding in LEGACY:
                        in_utf8 = in_utf8 or number * (fix_encoding(line) != line)
                        not_in_utf8 = not_in_utf8 or number * _is_not_utf8(line.encode(encoding))
                    if in_utf8 and not_in_utf8:
                        problem = f"not UTF-8, though line {in_utf8} has UTF-8 in it"
                        raise InputError(f"{name}, line {not_in_utf8}: {problem}; {_ADVICE}")
                if not in_utf8:
                    yield line.removeprefix("\ufeff") if number == 1 else line
                number += line[-1] in "\r\n"
            if in_utf8:
                raise UnicodeError
        except UnicodeError:
            raise InputError(f"{name}, line {number}: not {encoding.upper()}; {_ADVICE}") from None


def _is_not_utf8(data: bytes) -> bool:
    return bool(_UNDECODED.search(data.decode("utf-8", "surrogateescape")))
