"""A language's recipe: the data that its pipeline learns from and is tested on."""

import tomllib
from pathlib import Path

import conllu
from pydantic import BaseModel, ConfigDict

from .treebank import read_sentences


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Treebank(_Section):
    """The sentences `start:stop` of a file under the assets folder."""

    file: str
    start: int | None = None
    stop: int | None = None
    repeat: int = 1
    # Learn tags only from the words of these classes, where the others follow other conventions.
    tags: list[str] | None = None
    # Words that it gives a wrong relation, and that are determiners wherever their head follows.
    determiners: list[str] = []

    def sentences(self, assets: Path) -> list[conllu.TokenList]:
        return list(read_sentences(assets / self.file))[self.start : self.stop]


class LexiconRecipe(_Section):
    """How the default lexicon is made."""

    notes: list[str] = []
    priors: list[str] = []
    # The most words to take from each corpus, and the weight of its rows.
    corpora: dict[str, tuple[int, float]] = {}


class Recipe(_Section):
    lang: str
    merge_multiword_tokens: bool = False
    train: list[Treebank]
    dev: Treebank
    test: list[Treebank] = []
    # Corpora for the teacher to parse, and the most words to take from each.
    teach: dict[str, int] = {}
    # The parts of speech for which spacy-lookups-data adds lemmas to those of the treebanks.
    listed_lemmas: list[str] = []
    infinitives: list[str] = []  # how the lemma of a verb ends, if that is fixed
    plurals: dict[str, str] = {}  # the endings of nouns, and what each replaces
    # The tables of a language that does not ship in the package.
    lexicons: list[str] = ["default"]
    grammar: str | None = None
    lexicon: LexiconRecipe = LexiconRecipe()
    sources: list[dict[str, str]] = []


def load_recipe(path: Path) -> Recipe:
    return Recipe(**tomllib.loads(path.read_text(encoding="utf-8")))
