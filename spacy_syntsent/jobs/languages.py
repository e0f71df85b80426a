"""Tell the language of a file, and of a row where that is certain.

CLD2 is fast, and passes nearly every row as being in the file's language. On short texts it is
often sure and wrong, so only langid, which is slower and gives probabilities, may say otherwise.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import pycld2

_NOT_WORDS = re.compile(r"[@#]\w+|https?://\S+|[^\w\s'’\u0300-\u1fff]+|\d+")
_LETTERS_READ = 400
_LEAST_WORDS = 3
_CERTAIN = 0.9
# Less will do between two languages that we score, if the file's own is all but ruled out.
_LIKELY, _UNLIKELY = 0.4, 0.02
_ODDS = 10
_HINTED = 0.1


def row_language(text: str, usual: str, supported: Sequence[str]) -> str:
    """`usual`, unless the text is certainly in another language."""
    words = _words(text)
    guess = _guess(words)
    if guess == usual:
        return usual
    letters = [char for char in words if char.isalpha()]
    if (
        len(letters) >= _LEAST_WORDS
        and guess
        and sum(char > "ɏ" for char in letters) > len(letters) / 2
    ):
        return guess  # another script
    count = len(set(words.lower().split()))
    if count < _LEAST_WORDS - (guess in supported):
        return usual
    ranking = _identifier().rank(words)
    chances, (lang, chance) = dict(ranking), ranking[0]
    if guess and guess in supported and chances.get(guess, 0) > _ODDS * chances.get(usual, 0):
        return guess
    if lang in supported:
        return lang if chance >= _LIKELY and chances.get(usual, 0) < _UNLIKELY else usual
    return lang if chance >= _CERTAIN and guess == lang else usual


def file_language(texts: Iterable[str], supported: Sequence[str]) -> str:
    """The language of the rows whose own is not certain. It is unsupported only if most
    rows are.
    """
    texts = [words for text in texts if (words := _words(text))]
    guesses = Counter(map(_guess, texts))
    usual = max(supported, key=guesses.__getitem__)
    if guesses[usual] > len(texts) / 2 or not texts:
        return usual
    lang, count = Counter(row_language(text, usual, supported) for text in texts).most_common(1)[0]
    if lang != usual and count > len(texts) / 2:
        return lang
    chances = dict(_identifier().rank(" ".join(texts)))
    likeliest = max(supported, key=lambda code: chances.get(code, 0))
    return likeliest if chances.get(likeliest, 0) >= _HINTED else usual


def _words(text: str) -> str:
    return _NOT_WORDS.sub(" ", text[:_LETTERS_READ]).strip()


def _guess(words: str) -> str | None:
    try:
        code = pycld2.detect(words, isPlainText=True, bestEffort=True)[2][0][1]
    except pycld2.error:  # it refuses some rare code points
        return None
    return None if code == "un" else code.partition("-")[0]


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
