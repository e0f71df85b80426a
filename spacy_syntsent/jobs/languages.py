"""Tell the language of a table, and of a row where that is clear.

Most rows have a few little words that only the table's language has, and need nothing more. The
rest go to langid, whose odds are weighed with those words and with the table's language.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any

from spacy.util import get_lang_class

from .. import bundled
from ..lexicons.rows import LEXICON_FILE
from ..lexicons.shipped import ShippedEntries
from ..sentiment.tables.grammar import Grammar
from ..spelling import fold, lower

_NOT_WORDS = re.compile(r"[@#]\w+|https?://\S+|www\.\S+")
_WORD = re.compile(r"(?:[^\W\d_]|[\u0300-\u0dff])+(?:'[^\W\d_]+)?")
_LETTERS_READ = 200
_SHORT, _CLEAR_LEAD = 3, 2  # words, and little words
_LEAST_LETTERS = 14  # for langid to judge a word or two that no lexicon has
_KNOWN = 0.7  # the share of a row's words that a lexicon must have, where little words are few
# The languages whose little words are most easily taken for those of ours.
_NEIGHBOURS = "ca", "de", "fr", "it", "nl", "pt"
# langid also knows dialects and small relatives of ours, which would take their short texts.
_TOO_NEAR = {"an", "br", "cy", "eo", "fy", "ga", "gl", "ht", "la", "lb", "mg", "oc", "vo", "wa"}
# The logarithms of the odds: for the table's language, another that we score, and a neighbour.
# Each little word of a language adds 1, and each word that only its lexicon has adds a half.
_USUAL, _SUPPORTED, _NEIGHBOUR = 3.2, 2.0, 1.5


def row_language(text: str, usual: str) -> str:
    """`usual`, unless the text is clearly in another language."""
    return _language(_words(text), usual) or usual


def table_language(texts: Iterable[str], supported: Sequence[str]) -> str:
    """The language of the rows whose own is not clear. It is unsupported only if most rows are."""
    rows = list(map(_words, texts))
    for lang in bundled.languages():  # most tables are told without loading langid
        if sum(_lead(_votes(words), lang) > _CLEAR_LEAD for words in rows) > len(rows) / 2:
            return lang
    found = Counter(filter(None, (_language(words, None) for words in rows)))
    lang = max(found, key=found.__getitem__, default="")
    return lang if found[lang] > found.total() / 2 else max(supported, key=found.__getitem__)


def _language(words: list[str], usual: str | None) -> str | None:
    """None where the words say too little."""
    ours, votes = bundled.languages(), _votes(words)
    for lang in ours if usual is None else {usual}.intersection(ours):
        lead, listed = _lead(votes, lang), (lang in _known_in(word) for word in words)
        if lead > _CLEAR_LEAD or (lead > 0 and sum(listed) >= _KNOWN * len(words)):
            return lang
    known = [_known_in(word) for word in words]
    if usual in ours and votes.total() == votes[usual] and _is_mostly(usual, words, known):
        return usual
    owners = (_known_in(word) for word in set(words) if len(word) > 2)
    owned = Counter(langs[0] for langs in owners if len(langs) == 1)
    if len(words) <= _SHORT and len(owned) == 1 and usual in (None, *ours):
        (lang,) = owned
        if all(lang in langs for langs in known):
            return lang
    letters = "".join(dict.fromkeys(words))
    other_script = sum(letter > "ɏ" for letter in letters) > max(len(letters) / 2, 1)
    few = len(set(words)) < _SHORT and (any(known) or len(letters) < _LEAST_LETTERS)
    if few and not other_script and not (len(words) > 1 and votes):
        return None
    odds = dict.fromkeys(_NEIGHBOURS, _NEIGHBOUR) | dict.fromkeys(ours, _SUPPORTED)
    odds |= {usual: _USUAL} if usual else {}
    weights = {
        lang: math.log(chance + 1e-12) + odds.get(lang, 0) + votes[lang] + owned[lang] / 2
        for lang, chance in _identifier().rank(" ".join(words))[:20]
    }
    return max(weights, key=weights.__getitem__)


def _votes(words: list[str]) -> Counter[str]:
    """Count each language's little words."""
    return Counter(filter(None, map(_little_words().get, set(words))))


def _lead(votes: Counter[str], lang: str) -> int:
    return votes[lang] - 3 * (votes.total() - votes[lang])


def _is_mostly(lang: str, words: list[str], known: list[tuple[str, ...]]) -> bool:
    """Tell a row whose frame is in a language, whatever it names: "I am Iranian"."""
    strange = sum(lang not in langs for langs in known)
    frame = sum(word in stop_words(lang) for word in words)
    return (frame > strange or frame == strange == 1) and strange <= 1 + len(words) // 4


def _words(text: str) -> list[str]:
    return _WORD.findall(lower(_NOT_WORDS.sub(" ", text[:_LETTERS_READ])))


@cache
def stop_words(lang: str) -> frozenset[str]:
    return frozenset(get_lang_class(lang).Defaults.stop_words)


@cache
def _little_words() -> dict[str, str]:
    """The language of each stop word that only one has."""
    # spaCy's French takes seconds to import.
    neighbours = set(_NEIGHBOURS) - {"fr"}
    lists = {lang: stop_words(lang) for lang in neighbours.union(bundled.languages())}
    counts = Counter(word for words in lists.values() for word in words)
    return {word: lang for lang, words in lists.items() for word in words if counts[word] == 1}


@cache
def _vocabulary(lang: str) -> frozenset[str]:
    """The words of a language's lexicon, with those of its phrases, its shifters and stop words."""
    terms = ShippedEntries(bundled.folder(lang) / LEXICON_FILE).terms()
    terms += Grammar(bundled.read_grammar(lang)).roles
    return frozenset(fold(" ".join({*" ".join(terms).split(), *stop_words(lang)})).split())


@lru_cache(20_000)
def _known_in(word: str) -> tuple[str, ...]:
    """The languages that have this word, or its plain form: "malo" for "malísimas"."""
    stem = fold(word).removesuffix("s")
    forms = fold(word), stem, re.sub("(isim)?[ao]$", "o", stem)
    return tuple(lang for lang in bundled.languages() if not _vocabulary(lang).isdisjoint(forms))


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    labels = {lang for lang in identifier.labels if len(lang) == 2} - _TOO_NEAR
    identifier.set_languages(labels | set(bundled.languages()))
    return identifier
