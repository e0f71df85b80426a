"""From texts to scored analyses, with a pipeline for each language."""

import gc
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, repeat
from pathlib import Path
from typing import NamedTuple

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from .. import bundled
from ..by_topic.index import TopicIndex
from ..by_topic.table import Topics
from ..errors import InputError
from ..files.cleaning import MAX_CHARACTERS, clean
from ..lexicons.merging import read_entries_for
from ..loading import load
from ..pipeline.parsing import parse, parsing_pipes
from ..pipeline.sentiment_rules import RULES, SentimentRules
from ..results.analysis import Analysis
from ..sentiment.presets import find_preset
from ..sentiment.tables.lexicon import Entry
from .languages import row_language, table_language

# A pipeline remembers every word that it has seen. It is loaded afresh before that adds up.
MAX_WORD_TYPES = 60_000
_TEXTS_SAMPLED = 300

NO_TEXT = "the text is empty"
TOO_LONG = f"the text has more than {MAX_CHARACTERS:,} characters"
UNSUPPORTED = "the language is not supported (--lang scores every row)"


def stamp(path: Path) -> str:
    """It changes when a file does, or anything in a folder."""
    files = [path.resolve(), *sorted(path.resolve().rglob("*"))] if path.exists() else []
    return repr([(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files])


@dataclass(frozen=True)
class Settings:
    """All that a worker needs to score as this process would, with no file of the
    user's lexicons.
    """

    lang: str  # with `detect`, the language of rows whose own is not certain
    detect: bool = False
    model: str | Language | None = None
    model_stamp: str = ""
    supported: tuple[str, ...] = ()
    preset: str | None = None
    entries: dict[str, Sequence[Entry]] = field(default_factory=dict)  # by language
    only_entries: bool = False
    classifier: bool = False  # whether the pipeline has one, whose choice is then a column


class Scored(NamedTuple):
    """One text's language, and its analysis or why it has none."""

    lang: str | None
    problem: str | None = None
    analysis: Analysis | None = None
    doc: Doc | None = None  # with its results stored, if that was asked for


class RowScorer:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._pipelines: dict[str, Language] = {}
        self._indexes: dict[str, tuple[Topics, TopicIndex]] = {}

    @classmethod
    def configure(
        cls,
        *,
        lang: str | None = None,
        model: str | Path | Language | None = None,
        lexicons: Sequence[str | Path] | None = None,
        only_lexicons: bool = False,
        preset: str | None = None,
    ) -> "RowScorer":
        """Check a user's choices and read their lexicons."""
        lang = lang.lower() if lang else None
        if preset:
            find_preset(preset)
        name, model_stamp = None, ""
        if isinstance(model, Language):
            name = model
            if lexicons or preset or RULES not in model.pipe_names:
                raise InputError(
                    f"a loaded pipeline is used as it is: give it a {RULES} component, with any "
                    "lexicons and preset"
                )
        elif model:
            model_stamp = stamp(Path(model))
            name = str(Path(model).resolve() if Path(model).exists() else model)
        settings = Settings("", not lang, name, model_stamp, preset=preset)
        scorer = cls(settings)
        if model:
            nlp = scorer._load("")
            if lang and lang != nlp.lang:
                raise InputError(f"the model is a pipeline for {nlp.lang!r}, not for {lang!r}")
            supported = [nlp.lang or ""]
            settings = replace(settings, classifier="sentiment_classifier" in nlp.pipe_names)
            scorer._pipelines[supported[0]] = nlp
        else:
            supported = [bundled.folder(lang).name] if lang else bundled.languages()
        settings = replace(settings, lang=supported[0], supported=tuple(supported))
        scorer.settings = settings
        if lexicons:
            names = [str(name) for name in lexicons]
            entries = {
                code: read_entries_for(
                    SentimentRules.of(scorer.pipeline(code)).analyzer, names, code
                )
                for code in supported
            }
            scorer.settings = replace(settings, entries=entries, only_entries=only_lexicons)
            for code, nlp in scorer._pipelines.items():
                scorer._add_entries(nlp, code)
        elif only_lexicons:
            raise InputError("--only-lexicons needs a --lexicon")
        return scorer

    def for_texts(self, texts: Iterable[str]) -> "RowScorer":
        """A scorer with the same pipelines, for a table that starts with these texts."""
        if not self.settings.detect:
            return self
        sample = islice(filter(None, (clean(text[:2000]) for text in texts)), _TEXTS_SAMPLED)
        lang = table_language(sample, self.settings.supported)
        scorer = RowScorer(replace(self.settings, lang=lang))
        scorer._pipelines, scorer._indexes = self._pipelines, self._indexes
        return scorer

    def pipeline(self, lang: str) -> Language:
        if lang not in self.settings.supported:
            raise InputError(
                f"unsupported language {lang!r}: choose from {', '.join(self.settings.supported)}"
            )
        if lang not in self._pipelines or len(self._pipelines[lang].vocab) > MAX_WORD_TYPES:
            if self._pipelines.pop(lang, None):
                gc.collect()  # a pipeline has cycles, and the next full collection may be far off
            self._pipelines[lang] = self._add_entries(self._load(lang), lang)
        return self._pipelines[lang]

    def prepare(self, raw: str) -> tuple[str, str | None, str | None]:
        """A text as it is scored, its language, and why it cannot be scored if it cannot."""
        if len(raw) > MAX_CHARACTERS:
            return "", None, TOO_LONG
        if not (text := clean(raw)):
            return "", None, NO_TEXT
        usual = self.settings.lang
        lang = row_language(text, usual) if self.settings.detect else usual
        return text, lang, None if lang in self.settings.supported else UNSUPPORTED

    def __call__(
        self, texts: Sequence[str], leans: Iterable[int] = (), with_docs: bool = False
    ) -> list[Scored]:
        """`leans` gives the sign of the question that each text answers, or 0."""
        found: list[Scored] = []
        batches: dict[tuple[str, int], dict[int, str]] = defaultdict(dict)
        for raw, lean in zip(texts, leans or repeat(0), strict=False):
            text, lang, problem = self.prepare(raw)
            if lang and not problem:
                batches[lang, lean][len(found)] = text
            found.append(Scored(lang, problem))
        for (lang, lean), batch in batches.items():
            scored = self._score(lang, list(batch.values()), lean, with_docs)
            for place, (analysis, doc) in zip(batch, scored, strict=True):
                found[place] = Scored(lang, None, analysis, doc)
        return found

    def rules(self, lang: str) -> SentimentRules:
        """The component that scores this language."""
        return SentimentRules.of(self._pipelines.get(lang) or self.pipeline(lang))

    def index(self, topics: Topics, lang: str) -> TopicIndex:
        """The last one of each language is kept, since every chunk of a job asks for it."""
        if lang not in self._indexes or self._indexes[lang][0] != topics:
            lexicon = self.rules(lang).analyzer.lexicon
            self._indexes[lang] = topics, TopicIndex(topics, lang, lexicon)
        return self._indexes[lang][1]

    def _score(
        self, lang: str, texts: list[str], lean: int, with_docs: bool
    ) -> Iterable[tuple[Analysis, Doc | None]]:
        nlp = self.pipeline(lang)
        rules, docs = SentimentRules.of(nlp), parse(nlp, texts)
        analyses = rules.analyse(docs, texts, lean)
        if not (with_docs or self.settings.classifier):
            return zip(analyses, repeat(None))
        if self.settings.classifier:
            docs = list(nlp.pipe(docs, disable=parsing_pipes(nlp)))
        for doc, analysis in zip(docs, analyses, strict=True):
            rules.store(doc, analysis)
        return zip(analyses, docs, strict=True)

    def _load(self, lang: str) -> Language:
        model, preset = self.settings.model, self.settings.preset
        config = {"components": {RULES: {"preset": preset}}} if preset else {}
        if not model:
            return load(lang, config=config)
        if isinstance(model, Language):
            return model
        try:
            nlp = spacy.load(model)
        except OSError as error:
            raise InputError(
                f"{model} is neither an installed pipeline nor a pipeline's folder"
            ) from error
        if RULES not in nlp.pipe_names:
            nlp.add_pipe(RULES, config={"preset": preset or "default"})
        elif preset:
            nlp = spacy.load(model, config=config)
        return nlp

    def _add_entries(self, nlp: Language, lang: str) -> Language:
        if (entries := self.settings.entries.get(lang)) is not None:
            rules = SentimentRules.of(nlp)
            own = rules.analyzer.with_entries(()) if self.settings.only_entries else rules.analyzer
            rules.analyzer = own.with_first(entries)
        return nlp
