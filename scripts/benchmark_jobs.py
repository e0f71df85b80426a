"""Measure what a job costs: starting up, one short text, two workers against one, and memory."""

import csv
import os
import statistics
import subprocess
import sys
import time
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from .corpora import read_corpus
from .options import Data
from .tables import print_table

SYNTSENT = [sys.executable, "-m", "spacy_syntsent"]
LOAD = "import spacy; spacy.load('spacy_syntsent')('A first text.')"
ONE_TEXT = """
import spacy, timeit
nlp = spacy.load("spacy_syntsent")
text = "The room wasn't very clean, but the staff were wonderful."
print(sorted(timeit.repeat(lambda: nlp(text)._.polarity, number=1, repeat=301))[150])
"""


def run(command: list) -> tuple[float, float]:
    """Seconds, and the most megabytes that any of its processes held."""
    start = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def write_rows(path: Path, texts: list[str], count: int) -> Path:
    """Each row ends in a word of its own, so that the vocabulary never stops growing."""
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "text"])
        writer.writerows(
            (row, f"{text} ref{row:x}") for row, text in zip(range(count), cycle(texts))
        )
    return path


def main(data: Data, large: int = 1_000_000) -> None:
    texts = [
        row["text"]
        for row in read_corpus(data, "en-stars-app-threads/all")
        if len(row["text"]) < 150
    ]
    load = [run([sys.executable, "-c", LOAD]) for _ in range(3)]
    table = [
        [
            "`syntsent --help`",
            f"{statistics.median(run([*SYNTSENT, '--help'])[0] for _ in range(5)):.2f} s",
            "",
        ],
        [
            "Import spaCy, load, score a text",
            f"{statistics.median(s for s, _ in load):.2f} s",
            f"{load[0][1]:.0f} MB",
        ],
        [
            "One short text, once loaded",
            f"{1000 * float(subprocess.check_output([sys.executable, '-c', ONE_TEXT])):.2f} ms",
            "",
        ],
    ]
    with TemporaryDirectory() as folder:
        for count, workers in ((100_000, 1), (100_000, 2), (large, 1), (large, 2)):
            source = write_rows(Path(folder, "in.csv"), texts, count)
            seconds, memory = run(
                [*SYNTSENT, "score", source, "-o", Path(folder, "out.csv"), "--workers", workers]
            )
            table.append(
                [f"{count:,} rows, --workers {workers}", f"{seconds:.1f} s", f"{memory:.0f} MB"]
            )
    print_table(["", "Time", "Memory of a process"], table)


if __name__ == "__main__":
    typer.run(main)
