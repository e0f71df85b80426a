"""Teach a lemmatizer the treebanks' lemmas, and those that spacy-lookups-data lists."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import load_language_data, registry

from spacy_syntsent import bundled
from spacy_syntsent.parser.multiword import Splitter
from spacy_syntsent.spelling import fold, lower

from .recipe import Recipe

VERBS = "VERB", "AUX"
LEAST_AUXILIARY = 5  # uses in the treebanks

Lemmas = dict[str, dict[str, str]]
Seen = Mapping[str, Counter[str]]  # the words of each part of speech


def teach_lemmas(lemmatizer: Any, recipe: Recipe, gold: list[Doc], taught: Iterable[Doc]) -> None:
    """`taught` only shows which words there are. `gold` loses the lemmas that cannot be right."""
    seen: Seen = defaultdict(Counter)
    for token in (token for docs in (gold, taught) for doc in docs for token in doc):
        seen[token.pos_][lower(token.text)] += 1
    tokens = [token for doc in gold for token in doc if token.lemma]
    uses = Counter(token.lemma_ for token in tokens if token.pos_ == "AUX")
    auxiliaries = {lemma for lemma, count in uses.items() if count >= LEAST_AUXILIARY}
    listed = _listed(recipe, seen, auxiliaries) if recipe.listed_lemmas else {}
    if recipe.plurals:
        listed["NOUN"] = _singulars(seen["NOUN"], recipe.plurals)
    for token in tokens:
        # Automatic lemmas may be wrong: "ser" for "hubiera", and "muebles" for "muebles".
        word, pos = lower(token.text), token.pos_
        unlisted = pos == "VERB" and recipe.infinitives and token.lemma_ not in listed.get(pos, ())
        plural = pos == "NOUN" and recipe.plurals and token.lemma_ == word
        doubtful = pos == "AUX" or unlisted or plural
        disputed = doubtful and word in listed.get(pos, ())
        if disputed or not _may_be_a_lemma(recipe, token.lemma_, pos):
            token.lemma = 0
    lemmatizer.initialize(lambda: (Example(doc, doc) for doc in gold), extra=listed)


def _listed(recipe: Recipe, seen: Seen, auxiliaries: set[str]) -> Lemmas:
    """The list has no parts of speech, so a lemma is believed only if it is seen in that class."""
    lookup = load_language_data(registry.lookups.get(recipe.lang)["lemma_lookup"])
    splitter = Splitter(bundled.read_grammar(recipe.lang, recipe.grammar))
    lemmas: Lemmas = {pos: {} for pos in recipe.listed_lemmas}
    for pos, found in lemmas.items():
        believed = set() if pos == "AUX" else set(seen[pos])
        believed |= auxiliaries if pos in VERBS else set()
        for word in sorted(seen[pos]):
            host = splitter.split(word, pos)[0]
            lemma = lookup.get(host, host if host != word else "")
            if lemma in believed and _may_be_a_lemma(recipe, lemma, pos):
                found[word] = lemma
                found.setdefault(lemma, lemma)
        # A verb has too many forms for any corpus to show, and its commands are among the rarest.
        verbs = set(found.values()) if pos in VERBS else ()
        for word, lemma in lookup.items():
            if lemma in verbs and (pos == "AUX" or word not in seen["NOUN"]):
                found.setdefault(word, lemma)
    return lemmas


def _singulars(nouns: Counter[str], endings: Mapping[str, str]) -> dict[str, str]:
    """Of "jef" and "jefe", the commoner one is the lemma of "jefes"."""
    # A longer ending may move the accent: "imágenes", "canciones".
    commonest = {fold(noun): noun for noun, _ in reversed(nouns.most_common())}
    lemmas = {}
    for word in sorted(nouns):
        stems = []
        for ending, replacement in endings.items():
            if word.endswith(ending) and len(stem := word[: -len(ending)] + replacement) > 2:
                stems.append(commonest.get(fold(stem), stem) if len(ending) > 1 else stem)
        if nouns[lemma := max(stems, key=nouns.__getitem__, default="")] > 1:
            lemmas[word] = lemma
    return {lemma: lemma for lemma in lemmas.values()} | lemmas


def _may_be_a_lemma(recipe: Recipe, lemma: str, pos: str) -> bool:
    endings = tuple(recipe.infinitives)
    return pos not in VERBS or not endings or fold(lemma).endswith(endings)
