"""Time this checkout beside an earlier commit, and `syntsent score` beside a plain VADER loop.

Every run is a new process on one core. The runs alternate, and each figure is a median. Run it in
an environment without torch, which spaCy would import. Start-up is the default pipeline's, and
all else beside the commit is timed with the rules alone.
"""

import compileall
import csv
import json
import os
import shutil
import statistics
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from .benchmark import read_corpora, use_one_core
from .benchmark_jobs import LOAD, SYNTSENT, run
from .options import Data
from .tables import print_table

PIPE = """
import json, sys, time, spacy_syntsent
texts = json.load(open(sys.argv[1]))
nlp = spacy_syntsent.load("en", exclude=["polarity_tagger"])
nlp("Warm up.")
start = time.perf_counter()
[doc._.polarity for doc in nlp.pipe(texts)]
print(time.perf_counter() - start)
"""
VADER_LOOP = """
import csv, sys
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer
scores = SentimentIntensityAnalyzer().polarity_scores
with open(sys.argv[1], newline="") as source, open(sys.argv[2], "w", newline="") as output:
    csv.writer(output).writerows([text, scores(text)["compound"]] for text, in csv.reader(source))
"""


def compared(name: str, rounds: int, *sides: Callable[[], float]) -> list:
    ours, theirs = zip(*([side() for side in sides] for _ in range(rounds)), strict=True)
    ratio = statistics.median(b / a for a, b in zip(ours, theirs, strict=True))
    return [name, *(f"{statistics.median(own):.2f}" for own in (ours, theirs)), f"{ratio:.2f}"]


def main(commit: str, data: Data, rounds: int = 5) -> None:
    use_one_core()
    corpora, here, table = read_corpora(data), Path.cwd(), []
    with TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.check_call(["git", "archive", commit, "-o", folder / "earlier.zip"])
        shutil.unpack_archive(folder / "earlier.zip", folder / "earlier")
        roots = here, folder / "earlier"
        for root in roots:
            compileall.compile_dir(root / "spacy_syntsent", quiet=1)

        def inside(root: Path, measure: Callable[[], float]) -> Callable[[], float]:
            """`python -c` imports the package from the folder that it starts in."""

            def measured() -> float:
                os.chdir(root)
                return measure()

            return measured

        texts, source, output = (folder / name for name in ("texts.json", "in.csv", "out.csv"))
        with source.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([text] for text in ["text", *corpora["reviews"]])
        measures: dict[str, Callable[[], float]] = {}
        for kind, own in corpora.items():
            texts.with_stem(kind).write_text(json.dumps(own))
            command = [sys.executable, "-c", PIPE, str(texts.with_stem(kind))]
            measures[f"`nlp.pipe` on {kind}, seconds"] = partial(_printed, command)
        job = [source, "-o", output, "--workers", 1]
        for command_name in ("score", "topics"):
            title = f"`syntsent {command_name}` on reviews, seconds"
            measures[title] = partial(_by_the_rules, [*SYNTSENT, command_name, *job])
        start = [sys.executable, "-c", LOAD]
        measures["Import, load and one text, seconds"] = partial(_seconds, start)
        measures["The same, MB"] = lambda: run(start)[1]
        for title, measure in measures.items():
            table.append(compared(title, rounds, *(inside(root, measure) for root in roots)))
        print_table(["", "This checkout", commit, "That ÷ this"], table)

        os.chdir(here)
        ours = [*SYNTSENT, "score", *job]
        theirs = partial(_seconds, [sys.executable, "-c", VADER_LOOP, source, output])
        title = f"{len(corpora['reviews']):,} reviews from file to file, seconds"
        table = [
            compared(name, min(rounds, 3), partial(measure, ours), theirs)
            for name, measure in (("default", _seconds), ("rules alone", _by_the_rules))
        ]
        print_table([title, "`syntsent score`", "A VADER loop", "That ÷ ours"], table)


def _by_the_rules(command: list) -> float:
    """Time a command without the tagger, in a checkout that may be too old to have one."""
    has_tagger = Path("spacy_syntsent/data/polarity_tagger.onnx").exists()
    return _seconds([*command, *["--rules-only"] * has_tagger])


def _seconds(command: list) -> float:
    return run(command)[0]


def _printed(command: list[str]) -> float:
    return float(subprocess.check_output(command))


if __name__ == "__main__":
    typer.run(main)
