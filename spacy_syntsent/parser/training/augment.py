"""Retype treebank sentences as people type reviews and posts."""

import unicodedata
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from spacy.parts_of_speech import PUNCT, SYM

_EMOJI = ["😀", "👍", "😡", "❤️", "😭", ":)", ":(", ":D"]
_CURLY = str.maketrans({"'": "’", '"': "”"})


class GoldWord(NamedTuple):
    text: str
    offset: int  # to its head
    relation: int  # this and the rest are string ids
    pos: int
    morph: int


def _no_apostrophe(text: str) -> str:
    return text.replace("'", "").replace("’", "") or text


def _no_accents(text: str) -> str:
    plain = unicodedata.normalize("NFD", text).replace("\u0301", "").replace("\u0308", "")
    return unicodedata.normalize("NFC", plain) or text


def _curly(text: str) -> str:
    return text.translate(_CURLY)


# Each habit, and the share of passages that have it.
_HABITS: list[tuple[Callable[[str], str], float]] = [
    (str.lower, 0.15),
    (str.upper, 0.025),
    (_no_apostrophe, 0.1),
    (_no_accents, 0.12),
    (_curly, 0.05),
]
_NO_FINAL_PUNCTUATION = 0.12
_RUN_ON = 0.45  # the same, for a passage of several sentences
_FINAL_EMOJI = 0.03
_LOOSE_APOSTROPHE = 0.04


def retype(
    passage: list[list[GoldWord]], random: Random, strength: float, discourse: int
) -> list[list[GoldWord]]:
    """One writer's version of some sentences. `strength` multiplies the chance of every change."""
    habits = [habit for habit, share in _HABITS if random.random() < share * strength]
    bare = random.random() < (_RUN_ON if len(passage) > 1 else _NO_FINAL_PUNCTUATION) * strength
    loose = random.random() < _LOOSE_APOSTROPHE * strength
    retyped = []
    for words in passage:
        while bare and _ends_in_loose_stop(words):
            words = words[:-1]
        if loose:
            words = _loosen_negations(words)
        for habit in habits:
            words = [GoldWord(habit(word.text), *word[1:]) for word in words]
        if random.random() < _FINAL_EMOJI * strength:
            root = next(i for i, word in enumerate(words) if not word.offset)
            words = [*words, GoldWord(random.choice(_EMOJI), root - len(words), discourse, SYM, 0)]
        retyped.append(words)
    return retyped


def _loosen_negations(words: list[GoldWord]) -> list[GoldWord]:
    """Some corpora come cut at the apostrophe: "didn 't" for "did n't"."""
    words = list(words)
    for i in range(1, len(words)):
        if words[i].text == "n't":
            words[i - 1] = words[i - 1]._replace(text=words[i - 1].text + "n")
            words[i] = words[i]._replace(text="'t")
    return words


def _ends_in_loose_stop(words: list[GoldWord]) -> bool:
    last = len(words) - 1
    is_stop = words[last].pos in (PUNCT, 0) and not words[last].text.strip(".!?")
    return is_stop and all(i + word.offset != last for i, word in enumerate(words))
