"""Build a report on many rows, and measure its size and its speed in headless Chromium."""

import csv
import datetime
import shutil
import statistics
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from playwright.sync_api import Browser, sync_playwright

from .benchmark_jobs import SYNTSENT, run
from .corpora import read_corpus
from .options import Data
from .tables import print_table

RUNS = 5
GROUPS, DAYS = 60, 1095
# Milliseconds from a change of a filter until the frame after it has been painted.
CHANGE = """([name, value]) => new Promise((done) => {
  const start = performance.now(), field = document.forms.filters[name];
  if (field.options) field.selectedIndex = value; else field.value = value;
  field.dispatchEvent(new Event("change", { bubbles: true }));
  requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
})"""
MARK = "(name) => performance.getEntriesByName(name)[0]?.startTime"
FILTERS = {
    "a topic": ("topic", 1, 0),
    "a label": ("label", 1, 0),
    "a group": ("group0", 1, 0),
    "a period": ("from", 5, 0),
    "a rare word": ("words", "refund", ""),
    "two common words": ("words", "the good", ""),
}


def write_reviews(data: Path, path: Path, count: int) -> None:
    """Real reviews and their stars, with made-up ids, groups and dates."""
    names = sorted(folder.name for folder in (data / "corpora").glob("en-stars-*"))
    rows = [row for name in names for row in read_corpus(data, f"{name}/all")]
    random, start = Random(0), datetime.date(2023, 1, 1)
    random.shuffle(rows)
    print(f"{count:,} rows from {len(rows):,} reviews of {', '.join(names)}")
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "branch", "date", "stars", "text"])
        for number, row in enumerate(islice(cycle(rows), count)):
            day = start + datetime.timedelta(random.randrange(DAYS))
            branch = f"Branch {random.randrange(GROUPS)}"
            writer.writerow([f"R{number}", branch, day, row["stars"], row["text"]])


def visit(browser: Browser, path: Path) -> Iterator[tuple[str, float]]:
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    page.goto(path.as_uri())
    page.wait_for_function(MARK, arg="texts")
    yield "First screen: the findings", page.evaluate(MARK, "first-contentful-paint")
    yield "Every count and chart", page.evaluate(MARK, "counts")
    yield "The texts", page.evaluate(MARK, "texts")
    for title, (name, value, nothing) in FILTERS.items():
        yield f"Filter by {title}", page.evaluate(CHANGE, [name, value])
        page.evaluate(CHANGE, [name, nothing])
    page.close()


def measure(path: Path) -> list[list[str]]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        runs = [dict(visit(browser, path.resolve())) for _ in range(RUNS)]
    table = [["Size", f"{path.stat().st_size / 1e6:.1f} MB"]]
    for name in runs[0]:
        times = [own[name] for own in runs]
        table.append([name, f"{statistics.median(times):.0f} ms (slowest {max(times):.0f})"])
    return table


def main(
    data: Data,
    rows: int = 100_000,
    page: Annotated[Path | None, typer.Option(help="Keep the page here, or use this one.")] = None,
) -> None:
    with TemporaryDirectory() as folder:
        source, table = Path(folder, "reviews.csv"), []
        page = page or Path(folder, "report.html")
        if not page.exists():
            write_reviews(data, source, rows)
            options = ["--group-by", "branch", "--date-column", "date", "--workers", 1]
            seconds, megabytes = run([*SYNTSENT, "report", source, "-o", page, *options])
            table.append(["Building it, with one worker", f"{seconds:.0f} s, {megabytes:.0f} MB"])
        print_table(["Report", "Cost"], [*table, *measure(page)])


if __name__ == "__main__":
    typer.run(main)
