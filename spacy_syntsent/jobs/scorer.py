"""From texts to scored analyses, with a pipeline for each language."""

import copy
import gc
import threading
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from itertools import islice, repeat
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from .. import bundled
from ..by_topic.index import TopicIndex
from ..by_topic.mentions import Mentions
from ..by_topic.table import Topics
from ..errors import InputError
from ..files.cells import is_error_value
from ..files.cleaning import MAX_CHARACTERS, clean
from ..lexicons.merging import read_entries_for
from ..loading import load
from ..pipeline.parsing import parse, parsing_pipes
from ..pipeline.sentiment_rules import RULES, TAGGER, SentimentRules
from ..results.analysis import Analysis
from ..results.names import find_mentions
from ..sentiment.presets import find_preset
from ..sentiment.tables.lexicon import Entry
from .languages import row_language, table_language

# A pipeline remembers every word that it has seen. It is loaded afresh before that adds up.
MAX_WORD_TYPES = 60_000
_TEXTS_SAMPLED = 300
CLASSIFIER = "sentiment_classifier"

NO_TEXT = "the text is empty"
ERROR_VALUE = "the cell holds a spreadsheet's error, such as #NAME?"
TOO_LONG = f"the text has more than {MAX_CHARACTERS:,} characters"
UNSUPPORTED = "the language is not supported (--lang scores every row)"
NO_TARGET, TARGET_ABSENT = "the name is empty", "the name is not in the text"


def stamp(path: Path) -> str:
    """Give a text that changes when a file does, or anything in a folder."""
    files = [path.resolve(), *sorted(path.resolve().rglob("*"))] if path.exists() else []
    return repr([(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files])


@dataclass
class Settings:
    """All that a worker needs to score as this process would, with no user's file of words."""

    lang: str  # with `detect`, the language of rows whose own is not certain
    detect: bool = False
    model: str | Path | Language | None = None
    model_stamp: str = ""
    supported: tuple[str, ...] = ()
    preset: str | None = None
    entries: dict[str, Sequence[Entry]] = field(default_factory=dict)  # by language
    only_entries: bool = False
    rules_only: bool = False
    classifier: bool = False  # whether the pipeline has one, whose choice is then a column


class Item(NamedTuple):
    """One text to score, with what its row says about it."""

    text: str
    lean: int = 0  # the sign of the question that it answers
    target: str | None = None  # the name to score it toward
    problem: str | None = None  # why it is to be left out


class Scored(NamedTuple):
    """One text as it was written, its language, and its analysis or why it has none."""

    raw: str
    lang: str | None
    problem: str | None = None
    analysis: Analysis | None = None
    doc: Doc | None = None  # with its results stored, if that was asked for
    mentions: Sequence[range] = ()  # the words that stand for its target, if it has one


class RowScorer:
    """The pipelines of some settings, each loaded when a text first needs it."""

    lock: ClassVar = threading.Lock()  # for threads that share pipelines

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.keeps_vocab = False  # for a caller that holds Docs, which must share one
        self._pipelines: dict[str, Language] = {}
        self._indexes: dict[str, tuple[Topics, TopicIndex]] = {}
        self._remembered: dict[tuple[str, int, str], tuple[Analysis, Doc | None]] = {}

    @classmethod
    def configure(
        cls,
        *,
        lang: str | None = None,
        model: str | Path | Language | None = None,
        lexicons: Sequence[Any] | None = None,
        only_lexicons: bool = False,
        preset: str | None = None,
        rules_only: bool = False,
    ) -> "RowScorer":
        """Check a user's choices and read their lexicons."""
        lang = lang.lower() if lang else None
        if preset:
            find_preset(preset)
        if only_lexicons and not lexicons:
            raise InputError("--only-lexicons needs a --lexicon")
        if isinstance(model, Language) and (lexicons or preset or RULES not in model.pipe_names):
            advice = f"give it a {RULES} component, with any lexicons and preset"
            raise InputError(f"a loaded pipeline is used as it is: {advice}")
        scorer = cls(settings := Settings("", not lang, preset=preset, rules_only=rules_only))
        if isinstance(model, str | Path) and Path(model).exists():
            model, settings.model_stamp = str(Path(model).resolve()), stamp(Path(model))
        if model:
            settings.model, nlp = model, scorer._load("", model)
            if lang and lang != nlp.lang:
                raise InputError(f"the model is a pipeline for {nlp.lang!r}, not for {lang!r}")
            scorer._pipelines[nlp.lang], settings.classifier = nlp, CLASSIFIER in nlp.pipe_names
        chosen = [*scorer._pipelines] if model else [bundled.folder(lang).name] if lang else []
        settings.supported = codes = tuple(chosen or bundled.languages())
        settings.lang, settings.only_entries = codes[0], only_lexicons
        names = [str(name) if isinstance(name, Path) else name for name in lexicons or ()]
        for code in codes if names else ():
            settings.entries[code] = read_entries_for(scorer.rules(code).analyzer, names, code)
            scorer._add_entries(scorer._pipelines[code], code)
        return scorer

    def for_job(self) -> "RowScorer":
        """Copy this scorer with its pipelines, so that what a job has it remember ends with it."""
        scorer = copy.copy(self)
        scorer._remembered = {}
        return scorer

    def for_texts(self, texts: Iterable[str]) -> "RowScorer":
        """Copy this scorer with its pipelines, for a table that starts with these texts."""
        scorer = copy.copy(self)
        if self.settings.detect:
            sample = islice(filter(None, (clean(text[:2000]) for text in texts)), _TEXTS_SAMPLED)
            lang = table_language(sample, self.settings.supported)
            scorer.settings = replace(self.settings, lang=lang)
        return scorer

    def pipeline(self, lang: str) -> Language:
        nlp = self._pipelines.get(lang)
        if nlp is None or (len(nlp.vocab) > MAX_WORD_TYPES and not self.keeps_vocab):
            del nlp
            if self._pipelines.pop(lang, None):
                gc.collect()  # a pipeline has cycles, and the next full collection may be far off
            self._pipelines[lang] = self._add_entries(self._load(lang, self.settings.model), lang)
        return self._pipelines[lang]

    def prepare(self, raw: str) -> tuple[str, str | None, str | None]:
        """Give a text as it is scored, its language, and why it cannot be scored if it cannot."""
        if len(raw) > MAX_CHARACTERS:
            return "", None, TOO_LONG
        if is_error_value(raw):
            return "", None, ERROR_VALUE
        if not (text := clean(raw)):
            return "", None, NO_TEXT
        usual = self.settings.lang
        lang = row_language(text, usual) if self.settings.detect else usual
        if lang in self.settings.supported:
            return text, lang, None
        is_known = lang in bundled.languages()
        return text, lang, f"the language is not {usual}" if is_known else UNSUPPORTED

    def __call__(
        self, items: Sequence[Item], with_docs: bool = False, remember: bool = False
    ) -> list[Scored]:
        """Score each distinct text once. With `remember` the analyses are kept for later calls."""
        prepared = [(item, *self.prepare(item.text)) for item in items]
        results = {} if with_docs else self._remembered if remember else self._remembered.copy()
        batches: dict[tuple[str, int], dict[str, None]] = defaultdict(dict)
        for item, text, lang, problem in prepared:
            if lang and not (problem or item.problem) and (lang, item.lean, text) not in results:
                batches[lang, item.lean][text] = None
        for (lang, lean), batch in batches.items():
            keys = ((lang, lean, text) for text in batch)
            results.update(zip(keys, self._score(lang, [*batch], lean, with_docs), strict=True))
        return [
            Scored(item.text, lang, problem or item.problem)
            if problem or item.problem or not lang
            else self._aimed(item, lang, *results[lang, item.lean, text])
            for item, text, lang, problem in prepared
        ]

    def _aimed(self, item: Item, lang: str, analysis: Analysis, doc: Doc | None) -> Scored:
        """Find an item's target in its text, if it has one."""
        if item.target is None:
            return Scored(item.text, lang, None, analysis, doc)
        if mentions := find_mentions(analysis, item.target, self.rules(lang).analyzer):
            return Scored(item.text, lang, None, analysis, doc, mentions)
        return Scored(item.text, lang, TARGET_ABSENT)

    def rules(self, lang: str) -> SentimentRules:
        """Return the component that scores this language."""
        return SentimentRules.of(self._pipelines.get(lang) or self.pipeline(lang))

    def fingerprint(self, lang: str) -> str:
        with self.lock, self._chosen_pipes((rules := self.rules(lang)).nlp):
            return rules.fingerprint

    def index(self, topics: Topics, lang: str) -> TopicIndex:
        """Index some topics. The last of each language is kept, since every text asks for it."""
        indexed, index = self._indexes.get(lang, (None, None))
        if index is None or (indexed is not topics and indexed != topics):
            index = TopicIndex(topics, lang, self.rules(lang).analyzer.lexicon)
        self._indexes[lang] = topics, index
        return index

    def mentions(self, analysis: Analysis, topics: Topics, lang: str) -> Mentions:
        return Mentions(analysis, self.index(topics, lang))

    def _chosen_pipes(self, nlp: Language) -> AbstractContextManager:
        """Switch the tagger of a caller's own pipeline off, while it scores by the rules alone."""
        is_unwanted = self.settings.rules_only and TAGGER in nlp.pipe_names
        return nlp.select_pipes(disable=[TAGGER] * is_unwanted)

    def _score(
        self, lang: str, texts: list[str], lean: int, with_docs: bool
    ) -> Iterable[tuple[Analysis, Doc | None]]:
        nlp = self.pipeline(lang)
        with self._chosen_pipes(nlp):
            rules, docs = SentimentRules.of(nlp), parse(nlp, texts)
            analyses = rules.analyse(docs, texts, lean)
            if not (with_docs or self.settings.classifier):
                return zip(analyses, repeat(None))
            if self.settings.classifier:
                docs = list(nlp.pipe(docs, disable=parsing_pipes(nlp)))
        for doc, analysis in zip(docs, analyses, strict=True):
            rules.store(doc, analysis)
        return zip(analyses, docs, strict=True)

    def _load(self, lang: str, model: str | Path | Language | None) -> Language:
        preset = self.settings.preset
        config = {"components": {RULES: {"preset": preset}}} if preset else {}
        if not model:
            return load(lang, config=config, exclude=[TAGGER] * self.settings.rules_only)
        if isinstance(model, Language):
            return model
        try:
            nlp = spacy.load(model)
        except OSError as error:
            raise InputError(f"{model} is neither an installed pipeline nor its folder") from error
        if RULES not in nlp.pipe_names:
            nlp.add_pipe(RULES, config={"preset": preset or "default"})
        elif preset:
            nlp = spacy.load(model, config=config)
        self._chosen_pipes(nlp)  # never restored, so a pipeline fitted from it is saved so too
        return nlp

    def _add_entries(self, nlp: Language, lang: str) -> Language:
        if (entries := self.settings.entries.get(lang)) is not None:
            rules = SentimentRules.of(nlp)
            base = rules.analyzer.with_entries(()) if self.settings.only_entries else rules.analyzer
            rules.analyzer = base.with_first(entries)
        return nlp
