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

from ..files.cleaning import text_in
from ..files.columns import cell_at
from ..jobs.job import Job
from ..jobs.units import Result, new_rows, prefixes
from ..results.calibration import Calibration
from ..results.explanation import ExplainedStep
from ..results.metrics import UNSCORED, summarise
from ..sentiment.scale import LABELS
from .explanation.account import Account
from .phrases import Phrases
from .style import colour

_ENGLISH = Phrases("en")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]+")


def console() -> Console:
    """Rich's colours pass the command line's guard, so users' text must go through `plain`."""
    return Console(file=getattr(sys.stdout, "unguarded", None))


def plain(value: object, style: str = "") -> Text:
    return Text(_CONTROL.sub(" ", str(value)), style)


def valued(value: float) -> Text:
    return Text(_ENGLISH.signed(value), f"bold {colour(value)}")


def print_table(
    header: Sequence[str], rows: Iterable[Sequence], whole: Sequence[int] = (), tight: bool = False
) -> None:
    """Print a table, in which the columns at the places `whole` are not wrapped."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=tight)
    for place, name in enumerate(header):
        table.add_column(plain(name), overflow="fold", no_wrap=place in whole)
    for row in rows:
        table.add_row(*(cell if isinstance(cell, Text) else plain(cell) for cell in row))
    screen = console()
    if not screen.is_terminal:
        screen.width = 160
    screen.print(table)
    screen.print()


def print_scores(job: Job) -> None:
    """Run a job, and print a line for each result as it comes."""
    screen, columns, job.shows_progress = console(), job.table.text_columns, False
    for row, results in new_rows(job):
        for result in results if job.plan.per != "text" else ():
            topic = f"[{result['topic']}] " if result.get("topic") else ""
            opinion = "target" in result and f"{result['target'] or '…'}: {result['expression']}"
            _print_score(topic + (opinion or result["quote"]), result, "", screen)
        for prefix, key in zip(prefixes(columns), columns, strict=True):
            if job.plan.per == "text":
                text = text_in(cell_at(row, key)) or ""
                _print_score(f"{key}: {text}" if prefix else text, results[0], prefix, screen)


def _print_score(text: str, result: Result, prefix: str, screen: Console) -> None:
    polarity, label = result[f"{prefix}polarity"], result[f"{prefix}polarity_label"]
    line = Text(" " * 22)
    if polarity is not None:
        stars = f"{'★' * result[f'{prefix}stars']:7}" if f"{prefix}stars" in result else ""
        line = Text.assemble(" " * (not round(polarity, 2)), valued(polarity), f" {label:9}{stars}")
    screen.print(line + plain(text[:500]), no_wrap=True, overflow="ellipsis")


def print_explanation(doc: Doc, extension: str) -> None:
    account = Account(doc, extension, _ENGLISH)
    results, rows = account.results, []
    verdict = f", {results.label}, {results.stars} of 5 stars\n"
    console().print(Text.assemble("Polarity ", valued(results.polarity), verdict))
    for term in account.terms:
        name, steps = plain(term.span.text, colour(term.value)), map(_describe, term.steps)
        figures = valued(term.value), f"{term.weight:.2f}", valued(term.share)
        rows.append((name, valued(term.prior), " → ".join(steps), *figures))
    if rows:
        print_table(["Term", "Starts at", "Rules", "Value", "Weight", "Share"], rows)
        print(f"A share is a value divided by {results.score.divisor:.3f}: {account.division}.\n")
    if rules := dict.fromkeys(account.gloss(step) for term in account.terms for step in term.steps):
        print_table(["Rule", "Meaning"], rules)
    if cells := [(one.target, one.expression, valued(one.polarity)) for one in account.opinions]:
        print_table(["About", "Opinion", "Polarity"], cells)


def _describe(step: ExplainedStep) -> str:
    words = " ".join(token.text for token in step.tokens)
    return f"{step.rule.replace('_', ' ')}{words and f' “{words}”'} {_ENGLISH.signed(step.after)}"


def print_measures(**matrices: np.ndarray) -> None:
    """Print accuracy, macro F1 and recalls in percent, with a column for each confusion matrix."""
    summaries = [summarise(matrix) for matrix in matrices.values()]
    rows = [(name, *(summary[name] for summary in summaries)) for name in summaries[0]]
    print_table(["Percent (95% interval)", *matrices], rows)


def print_gains(before: np.ndarray, after: np.ndarray, gains: dict, is_saved: bool) -> None:
    """Print the measures of a fit, and what each of its parts added to those before it."""
    print(f"On {before.sum()} rows, each held out from the model that scored it:\n")
    print_measures(before=before, after=after)
    rows = []
    for name, (gain, is_kept) in gains.items():
        yes = "yes" if gain >= 0 else "yes: its log loss, a steadier measure, is better"
        rows.append((name, f"{100 * gain:+.1f}", yes if is_kept and is_saved else "no"))
    print_table(["Part", "Gain in macro F1", "Kept"], rows)


def print_confusion(matrix: np.ndarray) -> None:
    width = UNSCORED + bool(matrix[:, UNSCORED].any())
    rows = [(label, *counts[:width]) for label, counts in zip(LABELS, matrix.tolist(), strict=True)]
    print_table(["True \\ predicted", *[*LABELS, "no score"][:width]], rows)


def print_calibration(result: Calibration, description: str, verdict: str) -> None:
    (first, median, third), skewness = result.quartiles, result.quartiles.skewness
    print(f"{len(result.scores)} rows, with the ratings read as {description}.")
    print(f"Quartiles {first:.3f}, {median:.3f}, {third:.3f}; Bowley skewness {skewness:.3f}.")
    if not first <= 0 <= third:
        print("0 lies outside [Q1, Q3], so the search reaches out to it.")
    band = "[{:g}, {:g}]".format(*result.band)
    print(f"The neutral band with the best macro F1 is {band}. On the rows held out:\n")
    print_measures(**result.matrices)
    print(verdict, end="\n\n")
    rows = [
        (f"{share:.0%}", f"[{low:g}, {high:g}]", f"{100 * seen:.1f}", f"{100 * rest:.1f}")
        for share, (low, high), seen, rest in result.splits
    ]
    print_table(["Rows to learn from", "Band", "Macro F1 on them", "On the rest"], rows)
    if result.star_errors:
        before, after = (f"{e:.2f}" if np.isfinite(e) else "none" for e in result.star_errors)
        cuts = [round(cut, 4) for cut in result.scale.star_cuts]
        print(f"Mean error in stars, held out: before {before}, after {after}. Cut points: {cuts}.")
