"""The methods of `syntsent fit`. Each changes a pipeline, and says what it changed."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..errors import InputError
from ..files.cleaning import cell_text
from ..files.ratings import read_ratings
from ..jobs.scorer import rules_of
from ..results import records
from ..sentiment.scale import LABELS
from ..spelling import fold
from .adaptation import adapt
from .intensifiers import learn_intensifiers
from .metrics import hold_out
from .parsed import parse
from .rated import LEAST_ROWS, Rated, copies_of
from .titles import title_entries

CLASSIFIER = "sentiment_classifier"
_MOST_CLASSES = 20


class Lesson(NamedTuple):
    columns: Sequence[str]
    rows: list[tuple]  # the most important first


def learn_values(nlp: Language, train: Rated) -> Lesson:
    fitted, new = adapt(nlp, train)
    fitted.sort(key=lambda item: -abs(item.after.value - item.before.value) * item.uses**0.25)
    rows = [
        (
            *after[:3],
            "new" if after.term in new else before.value,
            count,
            _example(after.term, train.docs[doc]) if doc is not None else "",
        )
        for before, after, count, doc in fitted
    ]
    return Lesson(("term", "pos", "value", "before", "uses", "example"), rows)


def _example(term: str, doc: Doc) -> str:
    """The words around the term's first one."""
    first = fold(term.split()[0])
    place = next((token.i for token in doc if first in (fold(token.text), fold(token.lemma_))), 0)
    return " ".join(doc[max(place - 6, 0) : place + 14].text.split())


def learn_titles(
    nlp: Language, train: Rated, titles: list[str], *, one_word: bool, least_count: int
) -> Lesson:
    """As in the paper, the new words come after the lexicons that the pipeline has."""
    rules = rules_of(nlp)
    lexicon = rules.prepare()[1].lexicon
    found = title_entries(
        parse(nlp, titles), train.stars, lexicon.grammar, one_word=one_word, least_count=least_count
    )
    last = max((entry.rank for entry in rules.entries), default=0) + 2
    new = [entry._replace(rank=last) for entry in found if not lexicon.find([fold(entry.term)], "")]
    rules.set_tables(entries=[*rules.entries, *new])
    return Lesson(
        ("term", "pos", "value"), [entry[:3] for entry in sorted(new, key=lambda e: -abs(e.value))]
    )


def learn_gins(nlp: Language, train: Rated, seed: int) -> Lesson:
    before = rules_of(nlp).prepare()[1].lexicon.grammar.factors
    learned = learn_intensifiers(nlp, train.docs, train.stars, seed)
    rows = [
        (word, *pair, *(round(f, 3) for f in before[word]))
        for word, pair in learned.items()
        if abs(pair[0] - before[word][0]) + abs(pair[1] - before[word][1]) > 0.005
    ]
    rows.sort(key=lambda row: -abs(row[1] - row[3]))  # type: ignore[operator]
    return Lesson(("intensifier", "first", "second", "first before", "second before"), rows)


def class_names(cells: Sequence[Any]) -> np.ndarray:
    """Any labels at all. Spellings that differ only in case, or as 4 and 4.0 do, are one label."""
    first: dict[str, str] = {}
    names = [
        first.setdefault(name.casefold(), name)
        for name in (cell_text(c).strip().removesuffix(".0") for c in cells)
    ]
    if len(first) > _MOST_CLASSES:
        raise InputError(
            f"there are {len(first)} different labels, and a classifier "
            f"takes at most {_MOST_CLASSES}"
        )
    return np.array(names, dtype=str)


def learn_classifier(
    nlp: Language, docs: list[Doc], labels: np.ndarray, share: float, seed: int, lexicons: list[str]
) -> list[tuple[str, str, str]]:
    """Add a trained classifier. Gives its measures on the rows held out, beside the rules' own."""
    if len(docs) < LEAST_ROWS:
        raise InputError(
            f"only {len(docs)} rows have a text and a label: at least {LEAST_ROWS} are needed"
        )
    rules = rules_of(nlp)
    docs = list(rules.pipe(docs))
    held = hold_out(labels, share, seed, copies_of(docs))
    if CLASSIFIER in nlp.pipe_names:
        nlp.remove_pipe(CLASSIFIER)
    classifier: Any = nlp.add_pipe(
        CLASSIFIER, config={"lexicons": [*lexicons, "default"], "extension": rules.extension}
    )
    classifier.fit(
        [doc for doc, out in zip(docs, held, strict=True) if not out], labels[~held].tolist(), seed
    )
    tested = list(classifier.pipe(doc for doc, out in zip(docs, held, strict=True) if out))
    after = np.array([max(doc.cats, key=doc.cats.__getitem__) for doc in tested])
    before = None
    with suppress(InputError):  # the rules cannot be compared on labels that are not sentiments
        ratings = read_ratings(labels.tolist(), "stars")
        verdicts = [records.verdict(records.stored(doc, rules.extension)) for doc in tested]
        own = ratings.grades if ratings.are_stars else ratings.classes
        names = {
            code: max(set(found), key=found.count)
            for code in set(own.tolist())
            if (found := sorted(labels[own == code]))
        }
        before = np.array(
            [
                names.get(stars - 1 if ratings.are_stars else LABELS.index(label), "")
                for _, label, stars in verdicts
            ]
        )
    columns = [_measures(labels[held], predicted) for predicted in (before, after)]
    return list(zip(("accuracy", "macro F1"), *columns, strict=True))


def _measures(truth: np.ndarray, predicted: np.ndarray | None) -> tuple[str, str]:
    from sklearn.metrics import f1_score

    if predicted is None:
        return "-", "-"
    f1 = f1_score(truth, predicted, labels=np.unique(truth), average="macro", zero_division=0)
    return f"{100 * np.mean(truth == predicted):.1f}", f"{100 * f1:.1f}"
