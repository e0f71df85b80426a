"""A file or standard input, as bytes or as lines, unzipped and decoded."""

import gzip
import io
import sys
import zlib
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import IO, Any

from ..errors import InputError
from .decoding import encoding_of

STDIN = "-"
_HEAD_BYTES = 1 << 18


class Source:
    def __init__(self, path: str | Path) -> None:
        self.path = None if str(path) == STDIN else Path(path)
        self.name = str(self.path or "standard input")
        if self.path and not self.path.exists():
            raise InputError(f"{self.name} does not exist")
        if self.path and self.path.is_dir():
            raise InputError(f"{self.name} is a folder, not a file")
        self.rereadable = bool(self.path and self.path.is_file())
        self._stream = self._open()
        try:
            # From a pipe, take what has come so far, so that results flow before it is closed.
            self.head = self._stream.read(_HEAD_BYTES) if self.rereadable else self._first_lines()
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"cannot read {self.name}: {error}") from error
        if self.rereadable:
            self._stream.close()

    def binary(self) -> IO[bytes]:
        return (
            self._open() if self.rereadable else io.BufferedReader(_Replay(self.head, self._stream))
        )

    def seekable(self) -> IO[bytes]:
        return self._open() if self.rereadable else io.BytesIO(self._whole)

    def lines(self) -> Iterator[str]:
        with io.TextIOWrapper(self.binary(), self.encoding, newline="") as text:
            try:
                yield from _without_blank_end(text)
            except UnicodeDecodeError as error:
                bad = error.object[max(error.start - 20, 0) : error.end]
                raise InputError(f"{self.name} is not all in one encoding: see {bad!r}") from error
            except (EOFError, gzip.BadGzipFile, zlib.error) as error:
                raise InputError(f"{self.name} is a damaged gzip file: {error}") from error

    @cached_property
    def head_lines(self) -> list[str]:
        """The first lines, all whole."""
        lines = io.StringIO(self.head.decode(self.encoding, "ignore"), newline="").readlines()
        cut = len(self.head) >= _HEAD_BYTES or not self.rereadable
        return lines[:-1] if cut and len(lines) > 1 and not lines[-1].endswith("\n") else lines

    @cached_property
    def encoding(self) -> str:
        sample = self.head
        if sample.isascii() and b"\0" not in sample and self.rereadable:
            # The first accent, which is what tells the encodings apart, may be far down.
            with self.binary() as stream:
                blocks = iter(lambda: stream.read(_HEAD_BYTES) + stream.readline(), b"")
                sample = next((block for block in blocks if not block.isascii()), b"")
        elif (len(sample) >= _HEAD_BYTES or not self.rereadable) and b"\0" not in sample:
            sample = sample[: max(sample.rfind(b" "), sample.rfind(b"\n")) + 1] or sample
        return encoding_of(sample, self.name)

    @cached_property
    def _whole(self) -> bytes:
        return self.head + self._stream.read()

    def _open(self) -> Any:
        stream = self.path.open("rb") if self.path else sys.stdin.buffer
        stream = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)
        if stream.peek(2)[:2] != b"\x1f\x8b":
            return stream
        if self.path and self.path.is_file():
            stream.close()
            return gzip.open(self.path)
        return gzip.GzipFile(fileobj=stream)

    def _first_lines(self) -> bytes:
        head = b""
        while head.count(b"\n") < 2 and (block := self._stream.read1(_HEAD_BYTES)):
            head += block
        return head


def _without_blank_end(lines: Iterable[str]) -> Iterator[str]:
    """Blank lines at the end of a file are not rows."""
    blanks: list[str] = []
    for line in lines:
        if line.isspace():
            blanks.append(line)
        else:
            yield from blanks
            blanks.clear()
            yield line


class _Replay(io.RawIOBase):
    """A pipe whose start has been read already."""

    def __init__(self, head: bytes, rest: io.BufferedIOBase) -> None:
        self.head, self.rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        return self.head.readinto(buffer) or self.rest.readinto1(buffer)
