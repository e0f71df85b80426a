"""Go through a table once, and gather all that its report is made from."""

from dataclasses import dataclass, field
from pathlib import Path

from ...errors import InputError
from ...files.cleaning import cell_text
from ...files.columns import cell_at
from ...jobs.facets import Facets
from ...jobs.plan import Plan
from ...jobs.scorer import RowScorer
from ...jobs.summary import Summary, progress
from ...jobs.workers import chunks, run_chunks
from .digest import Digester
from .ledger import Ledger
from .sample import Sample

_LONGEST_ID = 100


@dataclass
class Contents:
    name: str
    text_columns: list[str]
    facets: Facets
    id_column: str | None
    rating_names: list[str]  # a row's rating as it is written, if ratings are not numbers
    ledger: Ledger = field(default_factory=Ledger)
    sample: Sample = field(default_factory=Sample)


def gather(
    summary: Summary,
    scorer: RowScorer,
    plan: Plan,
    facets: Facets,
    id_column: str | None,
    workers: int,
) -> Contents:
    table, width = summary.table, len(plan.text_columns)
    are_names = facets.ratings and facets.ratings.numbers is None
    names = list(map(cell_text, table.cells(facets.rating_column))) if are_names else []
    contents = Contents(Path(table.name).name, table.text_columns, facets, id_column, names)
    with progress() as bar:
        for rows, digests in run_chunks(scorer, chunks(table.texts()), workers, Digester(plan)):
            for i, row in enumerate(rows):
                own, place = digests[i * width : (i + 1) * width], summary.rows
                summary.add_row([d.lang for d in own], [d.problem for d in own])
                for digest in own:
                    contents.ledger.add(table.number_of(row, place + 1), digest)
                id = cell_text(cell_at(row, id_column))[:_LONGEST_ID] if id_column else ""
                groups = ((name, cells[place]) for name, cells in facets.groups.items())
                contents.sample.add(id, own, groups)
            bar.update(len(rows))
    if not summary.used:
        raise InputError(f"{contents.name} has no text that could be scored")
    return contents
