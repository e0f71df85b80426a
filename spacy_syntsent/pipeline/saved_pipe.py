"""The base of the components whose data is saved as one JSON file, with a format version."""

import json
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, ClassVar, Self

from ..errors import check_format
from .batch_pipe import BatchPipe

DATA_FILE = "data.json"


class SavedPipe(BatchPipe):
    FORMAT: ClassVar[int]
    # For each older format, what makes its data into that of the next.
    MIGRATIONS: ClassVar[Mapping[int, Callable[[dict[str, Any]], dict[str, Any]]]] = {}

    def get_data(self) -> dict[str, Any]:
        raise NotImplementedError

    def set_data(self, data: dict[str, Any]) -> None:
        raise NotImplementedError

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self._dump(self.get_data())

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self.set_data(self._parse(bytes_data))
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(exist_ok=True)
        Path(path, DATA_FILE).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self.from_bytes(Path(path, DATA_FILE).read_bytes())

    def _dump(self, data: dict[str, Any]) -> bytes:
        # srsly's JSON rounds floats, and a saved pipeline must give the very same scores.
        return json.dumps({"format": self.FORMAT, **data}, separators=(",", ":")).encode()

    def _parse(self, saved: bytes) -> dict[str, Any]:
        data = json.loads(saved)
        check_format(self.name, data["format"], self.FORMAT)
        for number in range(data["format"], self.FORMAT):
            data = self.MIGRATIONS[number](data)
        return data
