"""Parse a user's table of rated texts, and prepare a pipeline to learn from it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..files.cleaning import MAX_CHARACTERS, cell_text, clean
from ..files.table import Table
from ..learning.classifier import Classifier
from ..learning.parsed import parse
from ..pipeline.sentiment_rules import SentimentRules
from .scorer import RowScorer
from .scoring import note

CLASSIFIER = "sentiment_classifier"
_LONGEST_TITLE = 1000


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


def parsed_cells(nlp: Language, cells: Sequence[Any], rows: np.ndarray) -> dict[int, Doc]:
    """The parses of another column, such as titles, by row."""
    texts = (clean(cell_text(cells[row])[:_LONGEST_TITLE]) for row in rows)
    return dict(zip(rows.tolist(), parse(nlp, texts), strict=True))


def add_classifier(nlp: Language, lexicons: Sequence[str]) -> Classifier:
    """An untrained one, in place of any that the pipeline has."""
    if CLASSIFIER in nlp.pipe_names:
        nlp.remove_pipe(CLASSIFIER)
    config = {"lexicons": [*lexicons, "default"], "extension": SentimentRules.of(nlp).extension}
    return nlp.add_pipe(CLASSIFIER, config=config)
