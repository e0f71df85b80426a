"""The component that holds an Analyzer, saves it and applies it to Docs."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import Any, ClassVar, Self

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from .. import bundled
from ..errors import InputError
from ..lexicons import word_tables
from ..lexicons.merging import read_entries_for
from ..lexicons.rows import LEXICON_FILE, read_entries, write_table
from ..results import records
from ..results.analysis import Analysis
from ..results.extensions import register_extensions
from ..results.restoring import store
from ..results.scoring import score_trees
from ..results.trees import read_trees
from ..sentiment.analyzer import Analyzer
from ..sentiment.presets import find_preset
from ..sentiment.scale import Scale
from ..sentiment.schema import checked_grammar
from ..sentiment.tables.grammar import Grammar
from ..sentiment.tables.lexicon import Entry
from ..sentiment.tables.misspellings import Spelling
from ..sentiment.tables.nouns import Noun
from . import migrations
from .retokenized import find_retokenized, has_parser, parse_afresh
from .saved_pipe import DATA_FILE, SavedPipe

RULES, TAGGER = "sentiment_rules", "polarity_tagger"


@dataclass(frozen=True)
class _Split:
    tokenizer: Callable[[str], Doc]

    def __call__(self, text: str) -> list[str]:
        return [token.text for token in self.tokenizer(text)]


class SentimentRules(SavedPipe):
    """It reads only standard token attributes, and so works behind any parser.

    The Analyzer is made from the settings when it is first needed, because a saved pipeline brings
    its own: the files that it was made from may be gone.
    """

    FORMAT = 3
    MIGRATIONS: ClassVar = {1: migrations.from_format_1, 2: migrations.from_format_2}

    def __init__(
        self,
        nlp: Language,
        name: str = RULES,
        *,
        lexicons: Sequence[Any] = ("default",),
        nouns: Sequence[str] = ("default",),
        preset: str = "default",
        disable_rules: Sequence[str] = (),
        grammar: str | None = None,
        extension: str = records.DEFAULT_NAME,
    ) -> None:
        self.nlp = nlp
        self.vocab = nlp.vocab
        self.name = name
        self.extension = extension
        self.settings: dict[str, Any] = {
            "lexicons": list(lexicons),
            "nouns": list(nouns),
            "grammar": grammar,
            "preset": preset,
            "disable_rules": list(disable_rules),
        }
        # `spacy.load` gives a pipeline its saved meta before its components, and its path after.
        self._being_loaded = nlp.path is None and nlp.meta["name"] != "pipeline"
        self._analyzer: Analyzer | None = None
        self._spare_parser: Language | None = None
        find_preset(preset).check(disable_rules, find_preset(preset).weights)
        register_extensions(extension)

    @classmethod
    def of(cls, nlp: Language, extension: str | None = None) -> Self:
        """A pipeline's first such component, or the one that writes these attributes."""
        for _, component in nlp.components:
            if isinstance(component, cls) and extension in (None, component.extension):
                return component
        raise InputError("this pipeline has no sentiment_rules")

    @property
    def analyzer(self) -> Analyzer:
        if self._analyzer is None:
            split = _Split(self.nlp.tokenizer)
            bare = Analyzer.of_preset(self.settings["preset"], self._read_grammar(), split)
            spellings = word_tables.own_spellings(self.vocab.lang)
            keys = "lexicons", "nouns", "disable_rules"
            self._analyzer = self._with_settings(replace(bare, spellings=spellings), keys)
        return self._analyzer

    @analyzer.setter
    def analyzer(self, analyzer: Analyzer) -> None:
        self._analyzer = analyzer

    @property
    def fingerprint(self) -> str:
        """A short code that changes with any table or weight, the polarity tagger's included."""
        codes = [self.analyzer.fingerprint]
        for name, component in self.nlp.pipeline if self.analyzer.uses_context else ():
            if self.nlp.get_pipe_meta(name).factory == TAGGER:
                codes.append(component.fingerprint)
        return sha256("".join(codes).encode()).hexdigest()[:12] if codes[1:] else codes[0]

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]] | None = None,
        *,
        nlp: Language | None = None,
    ) -> None:
        """Read the tables and index them now, and not on the first text."""
        _ = self.analyzer.lexicon

    def annotate(self, docs: list[Doc]) -> None:
        register_extensions(self.extension)  # to notice if another package has taken the names
        for doc, analysis in zip(docs, self.analyse(docs), strict=True):
            self.store(doc, analysis)

    def analyse(
        self, docs: Sequence[Doc], texts: Sequence[str] = (), lean: int = 0
    ) -> list[Analysis]:
        """Score parsed Docs, and store nothing on them.

        An Analysis can quote only if its text is given. `lean` is the sign of the question that
        the texts answer, or 0.
        """
        docs = list(docs)
        batch = read_trees(docs, self.analyzer.words)
        if numbers := find_retokenized(docs, batch.tree):
            parsed = parse_afresh(self._parser(), [docs[number] for number in numbers])
            for number, doc in zip(numbers, parsed, strict=True):
                docs[number] = doc
            batch = read_trees(docs, self.analyzer.words)
        return score_trees(batch, self.analyzer, texts, lean)

    def store(self, doc: Doc, analysis: Analysis) -> None:
        store(doc, self.extension, analysis, self.analyzer.target_words)

    def get_data(self) -> dict[str, Any]:
        analyzer = self.analyzer
        return {
            "settings": self.settings,
            "preset": analyzer.preset_name,
            "disabled": sorted(analyzer.disabled),
            "weights": analyzer.weights,
            "scale": analyzer.scale,
            "grammar": analyzer.grammar.table,
            "entries": tuple(analyzer.entries),
            "nouns": analyzer.nouns,
            "spellings": analyzer.spellings,
        }

    def set_data(self, data: dict[str, Any]) -> None:
        smoothing, low, high, star_cuts = data["scale"]
        disabled = data["disabled"]
        if "disable_rules" not in data["settings"]:
            disabled = [*disabled, *self.settings["disable_rules"]]
        self.analyzer = Analyzer(
            tuple(Entry(*entry) for entry in data["entries"]),
            checked_grammar(data["grammar"], f"the grammar saved with {self.name}"),
            data["preset"],
            frozenset(disabled),
            # A rule that is newer than the data gets its own weights.
            {**find_preset(data["preset"]).weights, **data["weights"]},
            Scale(smoothing, low, high, tuple(star_cuts)),
            _Split(self.nlp.tokenizer),
            tuple(Noun(*row) for row in data["nouns"]),
            tuple(Spelling(*row) for row in data["spellings"]),
        )

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """The tables of words are saved as files that can be read and edited."""
        data = self.get_data()
        Path(path).mkdir(exist_ok=True)
        write_table(data.pop("entries"), Path(path, LEXICON_FILE), Entry._fields)
        write_table(data.pop("nouns"), Path(path, word_tables.NOUNS_FILE), Noun._fields)
        write_table(data.pop("spellings"), Path(path, word_tables.SPELLINGS_FILE), Spelling._fields)
        Path(path, DATA_FILE).write_bytes(self._dump(data))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        """What was saved wins, except over a setting in `spacy.load(path, config=...)`."""
        data = self._parse(Path(path, DATA_FILE).read_bytes())
        is_new = self._analyzer is None
        data["entries"] = read_entries(Path(path, LEXICON_FILE))
        if "nouns" not in data:
            data["nouns"] = word_tables.read_noun_table(Path(path, word_tables.NOUNS_FILE))
            data["spellings"] = word_tables.read_spellings(Path(path, word_tables.SPELLINGS_FILE))
        self.set_data(data)
        if is_new:
            changed = [key for key, old in data["settings"].items() if old != self.settings[key]]
            if not self._being_loaded:  # a component that was only added has asked for nothing
                unasked = self.nlp.get_factory_meta(RULES).default_config
                changed = [key for key in changed if self.settings[key] != unasked[key]]
            self.analyzer = self._with_settings(self.analyzer, changed)
        return self

    def _with_settings(self, analyzer: Analyzer, keys: Sequence[str]) -> Analyzer:
        if "grammar" in keys:
            analyzer = replace(analyzer, grammar=self._read_grammar())
            analyzer = analyzer.with_preset(analyzer.preset_name)
        if "preset" in keys:
            analyzer = analyzer.with_preset(self.settings["preset"])
        if "disable_rules" in keys:
            analyzer = replace(analyzer, disabled=frozenset(self.settings["disable_rules"]))
        if "nouns" in keys:
            nouns = word_tables.read_nouns(self.settings["nouns"], self.vocab.lang)
            analyzer = replace(analyzer, nouns=nouns)
        if "lexicons" in keys:
            entries = read_entries_for(analyzer, self.settings["lexicons"], self.vocab.lang)
            analyzer = analyzer.with_entries(entries)
        return analyzer

    def _read_grammar(self) -> Grammar:
        path = self.settings["grammar"]
        return checked_grammar(bundled.read_grammar(self.vocab.lang, path), f"the grammar {path}")

    def _parser(self) -> Language:
        """This pipeline or, where its Docs come parsed from elsewhere, the language's own."""
        if has_parser(self.nlp) or not self.analyzer.preset.needs_tree:
            return self.nlp
        if self._spare_parser is None:
            if self.vocab.lang not in bundled.languages():
                raise InputError(f"{self.name} needs a parser in its pipeline for merged tokens")
            self._spare_parser = bundled.load_pipeline(self.vocab.lang, exclude=[RULES, TAGGER])
        return self._spare_parser
