"""Parse a user's table of rated texts, and prepare a pipeline to learn from it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..files.cleaning import cell_text, clean
from ..pipeline.parsing import parse
from ..pipeline.sentiment_rules import SentimentRules
from .job import Job
from .provenance import provenance
from .scorer import CLASSIFIER

_LONGEST_TITLE = 1000


def usable_docs(job: Job, rated: np.ndarray) -> tuple[Language, list, np.ndarray]:
    """Give the table's pipeline, and the parses and places of the rows to learn from."""
    scorer, usual, job.summary.lacking = job.scorer, job.scorer.settings.lang, "been left out"
    nlp = scorer.pipeline(usual)
    texts = {}
    for place, (_, (raw,)) in enumerate(job.table.texts()):
        text, lang, problem = scorer.prepare(raw)
        if lang and lang != usual:
            problem = f"the language is not {usual}"
        problem = problem or (None if rated[place] else "there is no rating")
        job.summary.add_row([lang], [problem])
        if not problem:
            texts[place] = text
    return nlp, parse(nlp, texts.values()), np.array(list(texts), dtype=int)


def note_fitting(nlp: Language, job: Job, options: Mapping[str, Any]) -> None:
    """Add to the pipeline's meta what it is about to be fitted on, and what it was before."""
    facts = provenance(job, options, [job.scorer.settings.lang])
    item = {"file": Path(job.table.name).name, "rows": job.summary.used, **facts}
    nlp.meta["fitted_on"] = [*nlp.meta.get("fitted_on", ()), item]


def parsed_cells(nlp: Language, cells: Sequence[Any], rows: np.ndarray) -> dict[int, Doc]:
    """Parse another column, such as titles, by row."""
    texts = (clean(cell_text(cells[row])[:_LONGEST_TITLE]) for row in rows)
    return dict(zip(rows.tolist(), parse(nlp, texts), strict=True))


def add_classifier(nlp: Language, lexicons: Sequence[str]) -> Any:
    """Add an untrained classifier, in place of any that the pipeline has."""
    if CLASSIFIER in nlp.pipe_names:
        nlp.remove_pipe(CLASSIFIER)
    # The config is saved and shared, so it names the lexicons without this computer's folders.
    sources = [*lexicons, "default"]
    names = [Path(source).name for source in sources]
    config = {"lexicons": names, "extension": SentimentRules.of(nlp).extension}
    classifier: Any = nlp.add_pipe(CLASSIFIER, config=config)
    classifier.lexicons = sources
    return classifier
