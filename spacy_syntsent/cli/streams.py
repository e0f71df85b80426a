"""The streams through which every command prints, so that no terminal obeys a user's text."""

import io
import re
from typing import Any

_CONTROL = re.compile("\r(?!\n)|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


def visible(text: str) -> str:
    """Spell out each control character, as Python does, except tabs and the ends of lines."""
    return _CONTROL.sub(lambda match: repr(match[0])[1:-1], text)


class GuardedStream:
    """A text stream that spells out control characters. Our own colours go to `unguarded`."""

    def __init__(self, stream: Any) -> None:
        self.unguarded = stream
        # Rows are written as bytes. Into a file or a pipe they are data, and stay as they are.
        self.buffer = _GuardedBytes(self) if stream.isatty() else getattr(stream, "buffer", None)

    def write(self, text: str) -> int:
        return self.unguarded.write(visible(text))

    def __getattr__(self, name: str) -> Any:
        return getattr(self.unguarded, name)


class _GuardedBytes(io.RawIOBase):
    def __init__(self, text: GuardedStream) -> None:
        self.text = text

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.text.write(bytes(data).decode(errors="replace"))
        return len(data)
