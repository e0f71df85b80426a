"""The base of the components whose data is saved as one JSON file, with a format version."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, ClassVar, Self

import srsly

from ..errors import check_format
from .batch_pipe import BatchPipe

DATA_FILE = "data.json"


class SavedPipe(BatchPipe):
    FORMAT: ClassVar[int]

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
        return srsly.json_dumps({"format": self.FORMAT, **data}).encode()

    def _parse(self, saved: bytes) -> dict[str, Any]:
        data: Any = srsly.json_loads(saved)
        check_format(self.name, data["format"], self.FORMAT)
        return data
