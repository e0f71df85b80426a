"""A file or standard input, as bytes or as lines, unzipped and decoded."""

import gzip
import io
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO, Any

from ..errors import InputError
from .decoding import check_encoding, decode_lines, encoding_of

STDIN = "-"
_HEAD_BYTES = 1 << 18
_HEAD_LINES = 400  # of a pipe, which may be slow: fewer than are scored at a time
_HIGH_BYTES = bytes(range(128, 256))  # at the end of a sample, they may be half a character


class Source:
    """An input whose first bytes, its head, have been read to tell its format and encoding."""

    def __init__(self, path: str | Path, encoding: str | None = None) -> None:
        self.path = None if str(path) == STDIN else Path(path)
        self.name = str(self.path or "standard input")
        if self.path and not self.path.exists():
            raise InputError(f"{self.name} does not exist")
        if self.path and self.path.is_dir():
            raise InputError(f"{self.name} is a folder, not a file")
        self._given_encoding = encoding and check_encoding(encoding)
        self.rereadable = bool(self.path and self.path.is_file())
        self._copy: IO[bytes] | None = None
        self._stream = self._open()
        with self._unzipping():
            self.head, self.is_all_head = self._read_head()
        if self.rereadable:
            self._stream.close()
        self.rereadable |= self.is_all_head

    def binary(self) -> IO[bytes]:
        if self.is_all_head:
            return io.BytesIO(self.head)
        if self._copy:
            return io.BufferedReader(_View(self._copy))
        if self.rereadable:
            return self._open()
        return io.BufferedReader(_Replay(self.head, self._stream))

    def spool(self) -> None:
        """Copy a pipe to a file that has no name, and so outlives no job, to read it again."""
        if not self.rereadable:
            copy = TemporaryFile()  # noqa: SIM115
            with self._unzipping():
                copyfileobj(self.binary(), copy)
            self._copy, self.rereadable = copy, True

    def lines(self, piece: int = 0) -> Iterator[str]:
        encoding = self.encoding
        with self._unzipping():
            yield from _without_blank_end(decode_lines(self.binary(), encoding, self.name, piece))

    @cached_property
    def head_lines(self) -> list[str]:
        """The first lines. They are whole, unless the very first is longer than the head."""
        if self.is_all_head:
            lines = list(self.lines())
        else:
            text = self.head.decode(self.encoding, "replace").removeprefix("\ufeff")
            lines = io.StringIO(text, newline="").readlines()
            lines = lines[:-1] or lines
        if lines and "\0" in lines[0][:4]:
            raise InputError(f"{self.name} is not text, or needs an --encoding such as utf-16-le")
        return lines

    @cached_property
    def encoding(self) -> str:
        if self._given_encoding:
            return self._given_encoding
        sample = self.head
        if self.is_all_head:
            return encoding_of(sample)
        if sample.isascii() and self.rereadable:
            # The first accent, which is what tells the encodings apart, may be far down.
            with self._unzipping(), self.binary() as stream:
                blocks = iter(lambda: stream.read(_HEAD_BYTES) + stream.readline(_HEAD_BYTES), b"")
                sample = next((block for block in blocks if not block.isascii()), b"")
        return encoding_of(sample.rstrip(_HIGH_BYTES) or sample)

    def _open(self) -> Any:
        stream = self.path.open("rb") if self.path else sys.stdin.buffer
        stream = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)
        if stream.peek(2)[:2] != b"\x1f\x8b":
            return stream
        if self.path and self.path.is_file():
            stream.close()
            return gzip.open(self.path)
        return gzip.GzipFile(fileobj=stream)

    def _read_head(self) -> tuple[bytes, bool]:
        """The first bytes, and whether there are no more."""
        head = b""
        while len(head) < _HEAD_BYTES and (self.rereadable or head.count(b"\n") < _HEAD_LINES):
            if not (block := self._stream.read1(_HEAD_BYTES)):
                return head, True
            head += block
        return head, False

    @contextmanager
    def _unzipping(self) -> Iterator[None]:
        try:
            yield
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise InputError(f"{self.name} is a damaged gzip file: {error}") from error


def _without_blank_end(lines: Iterable[str]) -> Iterator[str]:
    """The lines, without any blank ones at the end."""
    blanks: list[str] = []
    for line in lines:
        if line.isspace() and len(line) * len(blanks) < _HEAD_BYTES:
            blanks.append(line)
        else:
            yield from blanks
            blanks.clear()
            yield line


class _View(io.RawIOBase):
    """A reader of a shared file, with its own position."""

    def __init__(self, file: Any) -> None:
        self.file, self.position = file, 0

    def readable(self) -> bool:
        return True

    seekable = readable

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self.file.seek(self.position)
        self.position = self.file.seek(offset, whence)
        return self.position

    def readinto(self, buffer: Any) -> int:
        self.file.seek(self.position)
        self.position += (count := self.file.readinto(buffer))
        return count


class _Replay(io.RawIOBase):
    """A pipe whose start has been read already."""

    def __init__(self, head: bytes, rest: io.BufferedIOBase) -> None:
        self.head, self.rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self.head.readinto(buffer) or self.rest.readinto1(buffer)
