"""Results for a terminal. Users' text goes in as `Text`, so it is never read as markup."""

import re
import sys
from collections.abc import Iterable, Sequence

import numpy as np
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text
from spacy.tokens import Doc

from ..by_topic.table import OVERALL
from ..files.cleaning import text_in
from ..files.columns import cell_at
from ..jobs.job import Job
from ..jobs.topic_summary import DOUBTFUL, Breakdown
from ..jobs.units import Result, new_rows, prefixes
from ..results import records
from ..results.calibration import Calibration
from ..results.explanation import explain
from ..results.metrics import UNSCORED, summarise
from ..results.opinions import opinions
from ..sentiment.scale import LABELS
from .phrases import Phrases
from .style import colour, describe_step, signed

_COUNTED = re.compile(r"(?:^|, )(.+?) \(\d+\)")
_ROOMY = 100  # the columns of a terminal that a summary by topic fits with its full names
_SHORT_NAMES = {"positive": "pos", "neutral": "neu", "negative": "neg", "their rating": "rating"}
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]+")


def _console() -> Console:
    """Rich's colours pass the command line's guard, so users' text must go through `plain`."""
    return Console(file=getattr(sys.stdout, "unguarded", None))


def plain(value: object, style: str = "") -> Text:
    return Text(_CONTROL.sub(" ", str(value)), style)


def valued(value: float) -> Text:
    return Text(signed(value), f"bold {colour(value)}")


def print_table(
    header: Sequence[str],
    rows: Iterable[Sequence[object]],
    whole: Sequence[int] = (),
    tight: bool = False,
) -> None:
    """The columns at the places `whole` are not wrapped."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=tight)
    for place, name in enumerate(header):
        table.add_column(plain(name), overflow="fold", no_wrap=place in whole)
    for row in rows:
        table.add_row(*(cell if isinstance(cell, Text) else plain(cell) for cell in row))
    console = _console()
    if not console.is_terminal:
        console.width = 160
    console.print(table)
    console.print()


def print_scores(job: Job) -> None:
    """Run a job, and print a line for each result as it comes."""
    console, columns, job.shows_progress, job.may_grow = (
        _console(),
        job.table.text_columns,
        False,
        True,
    )
    for row, results in new_rows(job):
        for result in results if job.plan.per != "text" else ():
            topic = f"[{result['topic']}] " if result.get("topic") else ""
            opinion = "target" in result and f"{result['target'] or '…'}: {result['expression']}"
            _print_score(topic + (opinion or result["quote"]), result, "", console)
        for prefix, key in zip(prefixes(columns), columns, strict=True):
            if job.plan.per == "text":
                text = text_in(cell_at(row, key)) or ""
                _print_score(f"{key}: {text}" if prefix else text, results[0], prefix, console)


def _print_score(text: str, result: Result, prefix: str, console: Console) -> None:
    polarity, label = result[f"{prefix}polarity"], result[f"{prefix}polarity_label"]
    line = Text(" " * 22)
    if polarity is not None:
        stars = f"{'★' * result[f'{prefix}stars']:7}" if f"{prefix}stars" in result else ""
        line = Text.assemble(" " * (not round(polarity, 2)), valued(polarity), f" {label:9}{stars}")
    console.print(line + plain(text[:500]), no_wrap=True, overflow="ellipsis")


def print_topics(split: Sequence[str], breakdown: Breakdown) -> None:
    """The counts and the commonest complaints. A file has the other columns too."""
    # A group may have the name of a column of ours, so ours are known by their places.
    keys = list(breakdown.columns)
    ours = {key.rpartition("syntsent_")[2]: key for key in keys[len(split) :]}
    extra = [name for name in ("complaints", "complaint_rating") if name in ours]
    rows, doubtful = [], False
    # Unsplit, the topics that say what is meant come first.
    for row in sorted(breakdown.rows, key=lambda row: not split and row[ours["topic"]] == OVERALL):
        own = {name: row[key] for name, key in ours.items()}
        share, low, high = (100 * own[f"share_{name}"] for name in ("negative", "low", "high"))
        own["complaints"] = ", ".join(_COUNTED.findall(own.get("complaints", ""))[:3])
        rating, flag = own.get("complaint_rating"), " !" * bool(own.get("warning"))
        own["complaint_rating"] = "" if rating is None else f"{rating:.1f}{flag}"
        doubtful |= bool(flag)
        cells = [row[key] for key in keys[: len(split) + 5]]
        rows.append([*cells, f"{share:.0f} ({low:.0f} to {high:.0f})", *map(own.get, extra)])
    header = [*list(ours)[:5], "% negative", *(n.replace("complaint_", "their ") for n in extra)]
    narrow = _console().width < _ROOMY
    header = [_SHORT_NAMES.get(name, name) for name in header] if narrow else header
    whole = [place for place, name in enumerate(header, len(split)) if name != "complaints"]
    print_table([*split, *header], rows, whole, tight=True)
    if doubtful:
        print(f"! {DOUBTFUL}\n")


def print_explanation(doc: Doc, extension: str) -> None:
    results = records.scored(doc, extension)
    _console().print(
        Text.assemble(
            "Polarity ",
            valued(results.polarity),
            f", {results.label}, {results.stars} of 5 stars\n",
        )
    )
    if terms := explain(doc, extension=extension):
        rows = [
            (
                plain(t.span.text, colour(t.value)),
                valued(t.prior),
                " → ".join(map(describe_step, t.steps)),
                valued(t.value),
                valued(t.share),
            )
            for t in terms
        ]
        print_table(["Term", "Prior", "Rules", "Value", "Share"], rows)
    if rules := dict.fromkeys(step.rule for term in terms for step in term.steps):
        print_table(["Rule", "Meaning"], map(Phrases("en").rule, rules))
    if found := [opinion for opinion in opinions(doc, extension=extension) if opinion.target]:
        print_table(
            ["About", "Opinion", "Polarity"],
            [(o.target, o.expression, valued(o.polarity)) for o in found],
        )


def print_measures(**matrices: np.ndarray) -> None:
    """Accuracy, macro F1 and recalls in percent, with a column for each confusion matrix."""
    summaries = [summarise(matrix) for matrix in matrices.values()]
    rows = [(name, *(summary[name] for summary in summaries)) for name in summaries[0]]
    print_table(["Percent (95% interval)", *matrices], rows)


def print_confusion(matrix: np.ndarray) -> None:
    width = UNSCORED + bool(matrix[:, UNSCORED].any())
    rows = [(label, *counts[:width]) for label, counts in zip(LABELS, matrix.tolist(), strict=True)]
    print_table(["True \\ predicted", *[*LABELS, "no score"][:width]], rows)


def print_calibration(result: Calibration, description: str) -> None:
    first, median, third = result.quartiles
    print(f"{len(result.scores)} rows, with the ratings read as {description}.")
    print(
        f"Quartiles {first:.3f}, {median:.3f}, {third:.3f}; Bowley skewness "
        f"{result.quartiles.skewness:.3f}."
    )
    if not first <= 0 <= third:
        print("0 lies outside [Q1, Q3], so the search reaches out to 0.")
    print(
        f"The neutral band with the best macro F1 is [{result.band[0]:g}, "
        f"{result.band[1]:g}]. On the rows held out:\n"
    )
    print_measures(**result.matrices)
    if (result.scale.low, result.scale.high) != result.band:
        print("That band is no better on the rows held out, so the present one is kept.\n")
    rows = [
        (f"{share:.0%}", f"[{low:g}, {high:g}]", f"{100 * seen:.1f}", f"{100 * rest:.1f}")
        for share, (low, high), seen, rest in result.splits
    ]
    print_table(["Rows to learn from", "Band", "Macro F1 on them", "On the rest"], rows)
    if result.star_errors:
        before, after = (
            f"{error:.2f}" if np.isfinite(error) else "none" for error in result.star_errors
        )
        print(
            f"Mean error in stars, held out: before {before}, after {after}. Cut points: "
            f"{list(result.scale.star_cuts)}."
        )
