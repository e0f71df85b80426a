"""The results so far of a job that writes a file, kept so that the same command can resume it."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path

from .. import __version__
from .plan import Outcome
from .scorer import Settings, stamp


def fingerprint(source: Path, settings: Settings, *choices: object) -> str:
    """It changes with anything that could change a result."""
    job = __version__, stamp(source), settings, choices
    return hashlib.sha256(repr(job).encode()).hexdigest()


class Journal:
    """A line for each chunk. A last line that was cut short is dropped."""

    def __init__(self, folder: Path, job: str) -> None:
        self.path = folder / f"{job}.jsonl"
        for stale in set(folder.glob("*.jsonl")) - {self.path}:
            stale.unlink()
        self.path.touch()

    def replay(self) -> Iterator[list[Outcome]]:
        with self.path.open("rb+") as file:
            sound = 0
            for line in file:
                try:
                    results = json.loads(line if line.endswith(b"\n") else b"")
                except ValueError:
                    break
                sound += len(line)
                yield [Outcome(*outcome) for outcome in results]
            file.truncate(sound)

    def add(self, results: list[Outcome]) -> None:
        with self.path.open("a", encoding="ascii") as file:
            file.write(json.dumps(results) + "\n")
