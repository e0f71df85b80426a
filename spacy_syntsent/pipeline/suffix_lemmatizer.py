"""The component that gives each word a lemma, from its ending and its part of speech."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
from spacy.attrs import LEMMA, ORTH, POS
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from ..memo import TypeCache
from ..parser.lemmas import Endings, learn_table, lemmatize
from ..parser.token_batch import TokenBatch
from ..spelling import fold, lower, straighten
from .saved_pipe import SavedPipe


class SuffixLemmatizer(SavedPipe):
    FORMAT = 1

    def __init__(
        self, vocab: Vocab, name: str = "suffix_lemmatizer", *, scorer: Callable | None = None
    ) -> None:
        self.vocab = vocab
        self.name = name
        self.scorer = scorer
        self.tables: dict[str, Endings] = {}
        self.cased: list[str] = []  # the parts of speech whose lemmas keep their capitals
        # Strings, not their ids, since those may vanish with a memory zone.
        self._lemmas = TypeCache(self._lemma)

    def annotate(self, docs: list[Doc]) -> None:
        tokens = TokenBatch(docs, [ORTH, POS])
        lemmas, types = self._lemmas.by_type(tokens.strings, tokens[ORTH], tokens[POS])
        tokens.write({LEMMA: np.fromiter(map(tokens.strings.add, lemmas), np.uint64)[types]})

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        extra: Mapping[str, Mapping[str, str]] | None = None,
    ) -> None:
        """Learn from the examples' lemmas, and from `extra` ones: {"VERB": {"went": "go"}}."""
        seen: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        capitals: Counter[str] = Counter()
        for example in get_examples():
            # The first part of a split word, such as "over priced", has the lemma of the whole.
            split = {token.head.i for token in example.reference if token.dep_ == "goeswith"}
            for token in example.reference:
                if token.lemma and token.pos and token.i not in split:
                    word, lemma = lower(token.text), token.lemma_
                    seen[token.pos_][word][lemma if len(lemma) == 1 else lower(lemma)] += 1
                    if not token.is_lower:
                        capitals[token.pos_] += -1 if lemma.islower() else 1
        self.cased = sorted(pos for pos, votes in capitals.items() if votes > 0 and pos != "PRON")
        self.tables = {}
        for pos, words in seen.items():
            lemmas = dict((extra or {}).get(pos, {}))
            lemmas.update({word: counts.most_common(1)[0][0] for word, counts in words.items()})
            bare = {fold(word).replace("'", ""): lemma for word, lemma in lemmas.items()}
            self.tables[pos] = learn_table(bare | lemmas)
        self._lemmas = TypeCache(self._lemma)

    def _lemma(self, text: str, pos: str) -> str:
        text = straighten(text)
        word = text.lower()
        lemma = lemmatize(word, self.tables.get(pos, {}))
        return text[: len(lemma)] if pos in self.cased and word.startswith(lemma) else lemma

    def get_data(self) -> dict[str, Any]:
        return {"cased": self.cased, "tables": self.tables}

    def set_data(self, data: dict[str, Any]) -> None:
        self.cased, self.tables = data["cased"], data["tables"]
        self._lemmas = TypeCache(self._lemma)
