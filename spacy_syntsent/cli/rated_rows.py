"""Parse a user's table of rated texts, and prepare a pipeline to learn from it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from .. import bundled
from ..files.cells import as_text
from ..files.cleaning import clean
from ..files.ratings import Ratings
from ..jobs.job import Job, Reader
from ..jobs.provenance import provenance
from ..jobs.scorer import CLASSIFIER, Item, Scored
from ..learning.parsed import BATCH
from ..learning.rated import Model, Rated, Tagged, by_text, pooled
from ..learning.trial import Trial
from ..pipeline.parsing import parse
from ..pipeline.sentiment_rules import TAGGER, SentimentRules

_LONGEST_TITLE = 1000


def usable_rows(job: Job, is_rated: np.ndarray, read: Reader) -> tuple[np.ndarray, list]:
    """Run a job on the rated rows in its main language. Give their places, and what was read."""
    job.summary.lacking = "been left out"
    job.scorer.settings = replace(job.scorer.settings, supported=(job.scorer.settings.lang,))
    items = (
        (row, [Item(text, problem=None if has_rating else "there is no rating")])
        for (row, (text,)), has_rating in zip(job.table.texts(), is_rated, strict=True)
    )
    results = [result for _, (result,) in job.run(read, items=items)]
    places = [place for place, result in enumerate(results) if result is not None]
    return np.array(places, dtype=int), [results[place] for place in places]


def polarity_and_text(text: Scored, *_: Any) -> tuple[float, str] | None:
    return (text.analysis.score.polarity, text.analysis.text) if text.analysis else None


def usable_docs(job: Job, is_rated: np.ndarray) -> tuple[np.ndarray, list[Doc]]:
    job.scorer.keeps_vocab, job.plan = True, replace(job.plan, explain=True)
    return usable_rows(job, is_rated, lambda text, *_: text.doc)


def plain_sentences(lang: str) -> list[str]:
    """Return some plain praise, blame and facts, whose labels are the same in every field."""
    path = bundled.DATA / lang / "plain.txt"
    return path.read_text("utf-8").splitlines() if path.exists() else []


def open_trial(job: Job, ratings: Ratings, share: float, seed: int) -> Trial:
    """Parse the rated rows and the plain sentences, to learn from with the job's pipeline."""
    nlp = job.scorer.pipeline(job.scorer.settings.lang)
    analyzer, has_tagger = SentimentRules.of(nlp).analyzer, TAGGER in nlp.pipe_names
    tagger: Any = nlp.get_pipe(TAGGER) if has_tagger and analyzer.uses_context else None
    with nlp.select_pipes(disable=[TAGGER] * has_tagger):
        rows, docs = usable_docs(job, ratings.known)
        plain_docs = parse(nlp, plain_sentences(nlp.lang))

    def tagged(docs: list[Doc]) -> list[Tagged]:
        batches = minibatch(docs, BATCH) if tagger else ()
        return [text for batch in batches for text in by_text(*tagger.read(batch, analyzer))]

    model = Model(analyzer, analyzer.scale, tagger.layer if tagger else None)
    plain = Rated(plain_docs, ratings, np.arange(len(plain_docs)), tagged(plain_docs))
    plain.ratings = Ratings(model.scale.classes(pooled(plain.sums(model), model.scale)) - 1.0, "")
    return Trial(model, Rated(docs, ratings[rows], rows, tagged(docs)), plain, share, seed)


def adopt(nlp: Language, model: Model) -> None:
    """Put what was learned into a pipeline."""
    SentimentRules.of(nlp).analyzer = replace(model.analyzer, scale=model.scale)
    tagger: Any = nlp.get_pipe(TAGGER) if model.layer is not None else None
    if tagger and (tagger.layer != model.layer).any():
        tagger.fitted_layer = model.layer


def note_fitting(nlp: Language, job: Job, options: Mapping[str, Any]) -> None:
    """Add to the pipeline's meta what it is about to be fitted on, and what it was before."""
    facts = provenance(job, options, [job.scorer.settings.lang])
    item = {"file": Path(job.table.name).name, "rows": job.summary.used, **facts}
    nlp.meta["fitted_on"] = [*nlp.meta.get("fitted_on", ()), item]


def parsed_cells(nlp: Language, cells: Sequence[Any], rows: np.ndarray) -> dict[int, Doc]:
    """Parse another column, such as titles, by row."""
    texts = (clean(as_text(cells[row])[:_LONGEST_TITLE]) for row in rows)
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
