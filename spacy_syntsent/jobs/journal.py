"""The results so far of a job that writes a file, kept so that the same command can resume it."""

import hashlib
import pickle
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from .. import __version__
from ..files.atomic import finished


def digest(*parts: object) -> str:
    """Hash this release's version with all else that could change a result."""
    return hashlib.sha256(ascii((__version__, parts)).encode()).hexdigest()


def work_folder(output: Path) -> Path:
    """Make the folder beside an output in which finished work outlasts a run that fails."""
    folder = output.absolute().with_name(f".{output.name}.partial")
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


class Journal:
    """A record for each chunk, under a digest of the job and of the chunk's texts."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file = file

    def recall(self, key: str) -> Any:
        """Read the next record. If it is another's or was cut short, drop it and all after it."""
        start = self.file.tell()
        with suppress(pickle.UnpicklingError, EOFError, ValueError, TypeError, AttributeError):
            if self.file.read(len(key)) == key.encode():
                return _PlainUnpickler(self.file).load()
        self.file.truncate(self.file.seek(start))
        return None

    def add(self, key: str, record: Any) -> None:
        self.file.write(key.encode() + pickle.dumps(record))
        self.file.flush()


class _PlainUnpickler(pickle.Unpickler):
    """It builds only plain values and this package's NamedTuples, so a journal runs no code."""

    def find_class(self, module: str, name: str) -> type:
        if module.startswith("spacy_syntsent.") and name.isidentifier():
            kind = super().find_class(module, name)
            if isinstance(kind, type) and issubclass(kind, tuple):
                return kind
        raise pickle.UnpicklingError(name)


@contextmanager
def resumable(output: Path) -> Iterator[tuple[Path, Journal]]:
    """Give a draft of `output`, as `finished` does, and a journal that stays if the job fails."""
    with finished(output) as draft:
        path = work_folder(output) / "journal"
        path.touch()
        try:
            with path.open("rb+") as file:
                yield draft, Journal(file)
        except BaseException:
            if not path.stat().st_size:
                shutil.rmtree(path.parent)
            raise
    shutil.rmtree(path.parent)
