"""The component that composes lexicon values over dependency trees."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import attrgetter
from pathlib import Path
from typing import Any, Self

from spacy.attrs import DEP, IDX
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from .. import bundled
from ..errors import InputError
from ..lexicons.merging import RANKS_PER_LEXICON, merge
from ..lexicons.rows import read_entries, write_table
from ..results import records
from ..results.extensions import register_extensions
from ..results.trees import TreeBatch, TreeReader
from ..sentiment.engine import Engine
from ..sentiment.grammar import Grammar
from ..sentiment.lexicon import Entry, Lexicon
from ..sentiment.presets import find_preset
from ..sentiment.scale import Scale
from ..sentiment.terms import Term
from .saved_pipe import DATA_FILE, SavedPipe

LEXICON_FILE = "lexicon.tsv"


class SentimentRules(SavedPipe):
    """It reads only standard token attributes, and so works behind any parser.

    The tables are read when they are first needed, because a saved pipeline brings its own: the
    files that it was made from may be gone.
    """

    FORMAT = 1

    def __init__(
        self,
        vocab: Vocab,
        tokenizer: Callable[[str], Doc],
        name: str = "sentiment_rules",
        *,
        lexicons: Sequence[str] = ("default",),
        preset: str = "default",
        disable_rules: Sequence[str] = (),
        grammar: str | None = None,
        extension: str = records.DEFAULT_NAME,
    ) -> None:
        self.vocab = vocab
        self.tokenizer = tokenizer
        self.name = name
        self.extension = extension
        self.preset = find_preset(preset)
        self.disable_rules = list(disable_rules)
        self.sources: dict[str, Any] = {
            "lexicons": list(lexicons),
            "grammar": grammar,
            "preset": preset,
        }
        self.entries: list[Entry] = []
        self.grammar: dict[str, Any] = {}
        self.scale = Scale(0.0, 0.0, 0.0, ())
        self._tools: tuple[TreeReader, Engine] | None = None
        self.preset.check_names(disable_rules)
        register_extensions(extension)

    def prepare(self) -> tuple[TreeReader, Engine]:
        """Read the configured tables, unless this component has its tables already."""
        if self._tools is None:
            grammar = bundled.read_grammar(self.vocab.lang, self.sources["grammar"])
            scale = self.preset.scale or Scale.from_table(grammar.get("scale", {}))
            entries = self._merge(self.sources["lexicons"], grammar)
            return self.set_tables(entries=entries, grammar=grammar, scale=scale)
        return self._tools

    def set_tables(
        self,
        *,
        entries: Iterable[Entry] | None = None,
        grammar: Mapping[str, Any] | None = None,
        scale: Scale | None = None,
    ) -> tuple[TreeReader, Engine]:
        """Replace some of the tables. They are saved with the pipeline."""
        if entries is None or grammar is None or scale is None:
            self.prepare()
        self.entries = self.entries if entries is None else list(entries)
        self.grammar = self.grammar if grammar is None else dict(grammar)
        self.scale = scale or self.scale
        lexicon = Lexicon(self.entries, Grammar(self.grammar), self._split)
        engine = Engine(lexicon, self.preset, self.disable_rules)
        self._tools = TreeReader(self.vocab.strings, lexicon), engine
        return self._tools

    def read_lexicons(self, names: Sequence[str]) -> list[Entry]:
        self.prepare()
        return self._merge(names, self.grammar)

    def prepend(self, entries: Sequence[Entry]) -> None:
        """Put entries before all that this component has."""
        self.prepare()
        shift = max((entry.rank for entry in entries), default=0) + RANKS_PER_LEXICON
        own = (entry._replace(rank=entry.rank + shift) for entry in self.entries)
        self.set_tables(entries=[*entries, *own])

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]] | None = None,
        *,
        nlp: Language | None = None,
    ) -> None:
        self.prepare()

    def annotate(self, docs: list[Doc]) -> None:
        register_extensions(self.extension)  # to notice if another package has taken the names
        read, engine = self.prepare()
        batch = read(docs)
        if self.preset.needs_tree and not batch.tokens[DEP][batch.places].all():
            raise InputError(f'{self.name} needs a parser before it, or else preset="window"')
        field = records.storage(self.extension)
        for doc in filter(attrgetter("user_data"), docs):
            for key in [k for k in doc.user_data if type(k) is tuple and k[1:2] == (field,)]:
                del doc.user_data[key]
        self._store(engine.score(batch.tree), batch, field)

    def _store(self, terms: list[Term], batch: TreeBatch, field: str) -> None:
        places, docs, edges = batch.places, batch.tokens.docs, batch.edges
        offsets, scale = batch.tokens[IDX].tolist(), tuple(self.scale)
        for term in terms:
            here = places[term.node]
            steps = [
                (rule, [places[word] - here for word in words], before, after)
                for rule, words, before, after in term.steps
            ]
            data = docs[bisect_right(edges, term.node) - 1].user_data
            data["._.", field, offsets[here], None] = (
                records.FORMAT,
                term.value,
                term.weight,
                scale,
                term.prior,
                places[term.start] - here,
                places[term.stop - 1] + 1 - here,
                term.entry.term if term.entry else "",
                steps,
            )

    def _merge(self, names: Sequence[str], grammar: Mapping[str, Any]) -> list[Entry]:
        return merge(names, self.vocab.lang, Lexicon((), Grammar(grammar), self._split).keys)

    def _split(self, text: str) -> list[str]:
        return [token.text for token in self.tokenizer(text)]

    def get_data(self) -> dict[str, Any]:
        self.prepare()
        tables = {"grammar": self.grammar, "scale": self.scale, "entries": self.entries}
        return {"sources": self.sources, **tables}

    def set_data(self, data: dict[str, Any]) -> None:
        """A setting that was overridden on loading wins over the table that was saved for it."""
        same = {name: data["sources"][name] == value for name, value in self.sources.items()}
        grammar = data["grammar"]
        if not same["grammar"]:
            grammar = bundled.read_grammar(self.vocab.lang, self.sources["grammar"])
        scale = Scale(*data["scale"])
        if not (same["preset"] and same["grammar"]):
            scale = self.preset.scale or Scale.from_table(grammar.get("scale", {}))
        entries = [Entry(*entry) for entry in data["entries"]]
        if not same["lexicons"]:
            entries = self._merge(self.sources["lexicons"], grammar)
        self.set_tables(entries=entries, grammar=grammar, scale=scale)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """The lexicon is saved as a table that can be read and edited."""
        data = self.get_data()
        Path(path).mkdir(exist_ok=True)
        write_table(data.pop("entries"), Path(path, LEXICON_FILE), Entry._fields)
        Path(path, DATA_FILE).write_bytes(self._dump(data))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        data = self._parse(Path(path, DATA_FILE).read_bytes())
        self.set_data({**data, "entries": read_entries(Path(path, LEXICON_FILE))})
        return self
