"""spaCy's tokenizer, mended for what people type."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
from spacy.attrs import NORM, ORTH
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc

from ..spelling import EMOJI, TICKER

# spaCy's rules take quadratic time on a long run without spaces.
_LONG = 160
_LONG_RUN = re.compile(rf"(?<!\S)\S{{{_LONG},}}")
_RUN_PARTS = re.compile(r"https?://\S+|\w+(?:['’]\w+)?|(\W)\1*")
_LONGEST_WORD = 60
_CACHED_CHUNKS = 100_000
_LOWER = "a-záéíóúñ"
_LETTERS = f"A-Z{_LOWER}"

# Contractions in capitals, or with an accent for the apostrophe.
_SUFFIXES = [r"(?<=[A-Za-z]{2})[nN]['’‘´`][tT]", r"(?<=[A-Za-z])['’´`](?i:s|m|d|ll|re|ve)"]
# A face with a nose, which would lose its mouth first: "great!:-)".
_SUFFIXES += [r"(?<=[\w!?.])[:;]-[()DP]"]
# Punctuation with no space after it: "good!but", "fine.the", "room 5.awful", "nice&cheap".
_INFIXES = [
    r"(?<=[^\W\d])(?:[!?]+|[;()\"“”])(?=[^\W\d])|(?<=\d)[!?]+(?=[^\W\d])",
    r"(?<=[^\W\d]{2})\.(?=[^\W\d]|\d+$)|(?<=\d)\.(?=[^\W\d]{3})",
    r"(?<=[^\W\d]{3})[&+*|](?=[^\W\d]{3})",
]
# spaCy takes any "word.word" for a link. We also ask for a sign that no sentence has: a scheme,
# "www", "@", a port, an IP address, or a domain that is no word ("it", "no", "so" and "es" are).
_LINK_SIGN = (
    r"://|^www\.|@|:\d|^[\d.]+(?:/|$)|\.[a-z]{2}/\w*\d"
    r"|\.(?:com|org|net|edu|gov|gob|io|co|ly|uk|mx|ar|cl|uy|fr|nl|au|nz|eu)(?:[./?#]|$)"
)
_EXTRA_WORDS = ["'t", "’t", ":'(", ":’(", ":-/", ":S", "D:", ">:(", "</3"]


class TypedTokenizer(Tokenizer):
    """Keeps each emoji whole, with its skin tone and joined parts, and takes linear time."""

    def __call__(self, text: str) -> Doc:
        has_a_long_run = len(text) >= _LONG and max(map(len, text.split() or [""])) >= _LONG
        if (text.isascii() or not EMOJI.search(text)) and not has_a_long_run:
            return super().__call__(text)
        words: list[str] = []
        spaces: list[bool] = []
        norms: list[int] = []
        for piece, whole in _pieces(text):
            if whole:
                words.append(piece)
                spaces.append(False)
                norms.append(self.vocab[piece].norm)
                continue
            if words and piece.startswith(" ") and not spaces[-1] and not words[-1].isspace():
                spaces[-1], piece = True, piece[1:]
            for token in super().__call__(piece):
                words.append(token.text)
                spaces.append(bool(token.whitespace_))
                norms.append(token.norm)
        doc = Doc(self.vocab, words=words, spaces=spaces)
        return doc.from_array([NORM], np.array(norms, dtype=np.uint64))


def _pieces(text: str) -> Iterator[tuple[str, bool]]:
    """All of the text, as pieces that are whole tokens and pieces for spaCy to split."""
    for piece, is_emoji in _split(text, EMOJI):
        for part, is_long in [(piece, False)] if is_emoji else _split(piece, _LONG_RUN):
            if is_long:
                for match in _RUN_PARTS.finditer(part):
                    yield match[0], len(match[0]) > _LONGEST_WORD
            else:
                yield part, is_emoji


def _split(text: str, pattern: re.Pattern[str]) -> Iterator[tuple[str, bool]]:
    start = 0
    for match in pattern.finditer(text):
        if match.start() > start:
            yield text[start : match.start()], False
        yield match[0], True
        start = match.end()
    if start < len(text):
        yield text[start:], False


def _links(url_match: Any) -> Callable[[str], Any] | None:
    """One pattern, since that is what a tokenizer can save."""
    if url_match is None:
        return None
    pattern = url_match.__self__.pattern.removeprefix("(?u)")
    return re.compile(f"(?=.*?(?:{_LINK_SIGN})){pattern}").match


def _outside_words(pieces: Iterable[str]) -> re.Pattern[str]:
    """No suffix or infix starts in a run of letters, so its hundred pieces are not tried there."""
    return re.compile(f"(?!$|(?<![^{_LETTERS}])[{_LETTERS}](?:[{_LOWER}]|$))(?:{'|'.join(pieces)})")


def create_tokenizer(nlp: Language) -> TypedTokenizer:
    defaults = nlp.Defaults
    rules = dict(defaults.tokenizer_exceptions)
    for text, tokens in defaults.tokenizer_exceptions.items():
        if text.islower() and tokens[-1][ORTH] in ("nt", "not"):
            rules[text.upper()] = [{**token, ORTH: token[ORTH].upper()} for token in tokens]
    rules.update({word: [{ORTH: word}] for word in _EXTRA_WORDS})
    # A hashtag is one token, so that no sentence can end inside it.
    prefixes = [
        r"#(?![^\W\d])" if prefix == "#" else prefix
        for prefix in filter(str.strip, defaults.prefixes or [])
    ]
    prefixes = [f"(?!{TICKER.pattern}){p}" if p in ("<", r"\(") else p for p in prefixes]
    suffixes = [*_SUFFIXES, *(defaults.suffixes or [])]
    return TypedTokenizer(
        nlp.vocab,
        rules=rules,
        prefix_search=re.compile(
            f"^(?![{_LETTERS}](?:[{_LOWER}]|$))(?:{'|'.join(prefixes)})"
        ).search,
        suffix_search=_outside_words(f"{piece}$" for piece in suffixes).search,
        infix_finditer=_outside_words([*(defaults.infixes or []), *_INFIXES]).finditer,
        token_match=defaults.token_match or re.compile(f"{TICKER.pattern}$").match,
        url_match=_links(defaults.url_match),
        max_cache_size=_CACHED_CHUNKS,
    )
