"""Read a user's table of rated texts."""

import numpy as np
from spacy.language import Language

from ..files.cleaning import MAX_CHARACTERS, cell_text, clean
from ..files.table import Table
from ..learning.parsed import parse
from .scorer import RowScorer
from .scoring import note


def usable_docs(
    table: Table, column: str, scorer: RowScorer, rated: np.ndarray
) -> tuple[Language, list, np.ndarray]:
    """The pipeline for the file's language, and the parses and places of the rows to learn from."""
    lang = scorer.settings.lang
    nlp = scorer.pipeline(lang)
    texts = [
        clean(text) if len(text) <= MAX_CHARACTERS else ""
        for text in map(cell_text, table.cells(column))
    ]
    rows = [
        place
        for place, text in enumerate(texts)
        if text and rated[place] and scorer.language(text) == lang
    ]
    if left := len(texts) - len(rows):
        note(f"{left} of {len(texts)} rows are left out: they have no rating, or no text in {lang}")
    return nlp, parse(nlp, (texts[place] for place in rows)), np.array(rows, dtype=int)
