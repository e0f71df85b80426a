"""The words inside a hashtag."""

import re

from ...spelling import fold
from ..rule import rule
from ..sentence import Sentence
from ..tables.lexicon import Entry, Lexicon
from ..tables.words import LONGEST_WORD
from ..terms import Term

_CAMEL_PARTS = re.compile(r"[A-ZÁÉÍÓÚÑ]+(?![a-záéíóúñ])|[^\W\d_][a-záéíóúñ]*|\d+")
_SHORTEST_IN_HASHTAG = 4


@rule("hashtag", classes="hashtag_negator", weights={"hashtag": 1.0})
def score_hashtag(sentence: Sentence, start: int, lexicon: Lexicon) -> int:
    """Score the words inside "#terribleservice", and give its last token.

    spaCy's own tokenizers make two tokens of it.
    """
    tree, last = sentence.tree, start
    if tree.words[start].form == "#" and not tree.spaced[start] and start + 1 < sentence.stop:
        last += 1
    entry, negated = read_hashtag(tree.words[last].text, lexicon)
    if entry and entry.by_user:
        tree.corrected.add(tree.sentences[last])
    if entry and entry.value:
        sentence.add(term := Term(start, last + 1, last, entry, entry.value, entry.value))
        factor = sentence.weights["hashtag"] * (sentence.weights["negation"] if negated else 1)
        term.scale("hashtag", [start], factor)
    return last


def read_hashtag(text: str, lexicon: Lexicon) -> tuple[Entry | None, bool]:
    """Return the strongest entry in the words of a hashtag, and whether a negator opens the tag.

    Words that run together in one case cannot all be told apart without a dictionary, so only
    the start and the end of such a tag are tried.
    """
    parts = [fold(part) for part in _CAMEL_PARTS.findall(text[:LONGEST_WORD])]
    whole = "".join(parts)
    if entry := lexicon.find([whole], "") or lexicon.find_phrase(parts):
        return entry, False
    negators = lexicon.grammar.classes["hashtag_negator"]
    if len(parts) > 1:
        entries = [entry for part in parts if (entry := lexicon.find([part], ""))]
        return max(entries, key=lambda entry: abs(entry.value), default=None), parts[0] in negators
    for cut in range(2, len(whole) - 1):
        if (entry := lexicon.find_phrase([whole[:cut], whole[cut:]])) and entry.value:
            return entry, False
    for negator in sorted(negators):
        if whole.startswith(negator) and (entry := lexicon.find([whole[len(negator) :]], "")):
            return entry, True
    for length in range(len(whole) - 3, _SHORTEST_IN_HASHTAG - 1, -1):
        for piece in (whole[:length], whole[-length:]):
            entry = lexicon.find([piece], "")
            # Short and weak words turn up inside others by chance.
            if entry and abs(entry.value) * length >= 2:
                return entry, False
    return None, False
