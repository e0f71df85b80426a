"""All that a report is made from, gathered from the digests of a job."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from ...by_topic.problems import with_accents
from ...by_topic.tally import Codes, Columns, Tally, most_usual
from ...errors import InputError
from ...files.cells import as_text
from ...files.columns import cell_at
from ...jobs.facets import Facets
from ...jobs.job import Job
from ...jobs.journal import Journal
from .digest import Digest, digest_of
from .sample import Sample

_LONGEST_ID = 100
_MOST_DRIVERS, _MOST_ADJECTIVES = 15, 40
# An adjective that is scored in more of its uses than this is not listed as unscored.
_SCORED_SHARE = 0.1
RAISING, LOWERING, UNSCORED_WORDS = range(3)


class Contents:
    def __init__(self, job: Job, facets: Facets, id_column: str | None, journal: Journal) -> None:
        table = job.table
        self.name, self.text_columns = Path(table.name).name, table.text_columns
        self.facets, self.id_column = facets, id_column
        # Each row's rating as it is written, if ratings are not numbers.
        are_names = facets.ratings and facets.ratings.numbers is None
        self.rating_names = table.cells(facets.rating_column) if are_names else []
        self.tally, self.words, self.sample, self.texts = Tally(), Words(), Sample(), Columns()
        self.is_tagged = False
        for place, (row, digests) in enumerate(job.run(digest_of, journal)):
            for digest in digests:
                self.texts["text_row"].append(table.number_of(row, place + 1))
                self.texts["text_polarity"].append(round(100 * digest.polarity))
                self.tally.add(digest.record)
                self.words.add(digest)
                self.is_tagged |= digest.is_tagged
            id = as_text(cell_at(row, id_column))[:_LONGEST_ID] if id_column else ""
            groups = ((name, cells[place]) for name, cells in facets.groups.items())
            self.sample.add(id, digests, groups)
        if not job.summary.used:
            raise InputError(f"{self.name} has no text that could be scored")


class Words:
    """The terms that drive the scores, and the adjectives that have no score."""

    def __init__(self) -> None:
        self._columns = Columns()
        self._codes = Codes[tuple[bool, str]]()  # by whether it is scored, and key
        self._forms: dict[int, Counter[str]] = defaultdict(Counter)
        self._weights: dict[int, float] = defaultdict(float)
        self._scored_adjectives: Counter[str] = Counter()

    def add(self, digest: Digest) -> None:
        codes = set()
        for key, words, share in digest.drivers:
            codes.add(code := self._codes[True, key])
            self._forms[code][words] += 1
            self._weights[code] += share
        for lemma, form, is_scored in digest.adjectives:
            if is_scored:
                self._scored_adjectives[lemma] += 1
            else:
                codes.add(code := self._codes[False, lemma])
                self._forms[code][form] += 1
        self._columns["text_words"].append(len(codes))
        self._columns["word_code"].extend(codes)

    def notable(self) -> tuple[list[tuple[int, str]], dict[str, np.ndarray]]:
        """Give the kind and form of the few words that a report lists, and the texts with them."""
        columns, weights, forms = self._columns, self._weights, self._forms
        uses = np.bincount(columns["word_code"], minlength=len(self._codes))
        ranked = sorted(weights, key=weights.__getitem__)
        least = {key: max(1, n / _SCORED_SHARE) for key, n in self._scored_adjectives.items()}
        unscored = [
            c
            for (scored, key), c in self._codes.items()
            if not scored and uses[c] > least.get(key, 1)
        ]
        lists: dict[int, Iterable[int]] = {
            RAISING: (code for code in ranked[::-1][:_MOST_DRIVERS] if weights[code] > 0),
            LOWERING: (code for code in ranked[:_MOST_DRIVERS] if weights[code] < 0),
            UNSCORED_WORDS: sorted(unscored, key=lambda code: -uses[code])[:_MOST_ADJECTIVES],
        }
        chosen = [(kind, code) for kind, codes in lists.items() for code in codes]
        places = np.full(len(uses), -1)
        places[[code for _, code in chosen]] = range(len(chosen))
        codes = places[np.asarray(columns["word_code"])]
        texts = columns.owners("text_words")[codes >= 0]
        counts = np.bincount(texts, minlength=len(columns["text_words"]))
        listed = [(kind, with_accents(most_usual(forms[c]), forms[c])) for kind, c in chosen]
        return listed, {"text_words": counts, "word_code": codes[codes >= 0]}
