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


def score(
    texts: list[str], count: int, workers: int, command: str = "score"
) -> tuple[float, float]:
    with TemporaryDirectory() as folder:
        source = write_rows(Path(folder, "in.csv"), texts, count)
        output = Path(folder, "out.csv")
        return run([*SYNTSENT, command, source, "-o", output, "--workers", workers])


def main(data: Data, times: bool = True, memory: bool = True, topics: bool = True) -> None:
    """Run it in an environment without torch, which spaCy would import."""
    rows = read_corpus(data, "en-stars-app-threads/all")
    texts = [row["text"] for row in rows if len(row["text"]) < 150]
    table = []
    if times:
        help_time = statistics.median(run([*SYNTSENT, "--help"])[0] for _ in range(5))
        seconds, megabytes = sorted(run([sys.executable, "-c", LOAD]) for _ in range(3))[1]
        one_text = float(subprocess.check_output([sys.executable, "-c", ONE_TEXT]))
        one, two = (score(texts, 200_000, workers)[0] for workers in (1, 2))
        table += [
            ["`syntsent --help`", f"{help_time:.2f} s"],
            ["Import spaCy, load, and score a text", f"{seconds:.2f} s, {megabytes:.0f} MB"],
            ["One short text, once loaded", f"{1000 * one_text:.2f} ms"],
            [
                "200,000 rows, one worker and two",
                f"{one:.0f} s and {two:.0f} s: {one / two:.2f} times",
            ],
        ]
    for count in (100_000, 1_000_000) if memory else ():
        table.append([f"Peak memory for {count:,} rows", f"{score(texts, count, 1)[1]:.0f} MB"])
    reviews = [row["text"] for row in read_corpus(data, "en-stars-hotels/all")]
    for command in ("score", "topics") if topics else ():
        seconds, megabytes = score(reviews, 100_000, 1, command)
        table.append([f"`{command}` on 100,000 reviews", f"{seconds:.0f} s, {megabytes:.0f} MB"])
    print_table(["Job", "Cost"], table)


if __name__ == "__main__":
    typer.run(main)
