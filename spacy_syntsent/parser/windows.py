"""Cut running text into the windows that the tagger reads.

Attention costs the square of a window's length, so text is cut wherever a sentence surely ends.
The tagger finds the other boundaries. A stretch that is still too long is read in overlapping
windows, and each word takes its label from the window that it is well inside.
"""

from collections.abc import Iterator

import numpy as np

from ..spelling import TICKER

MAX_WORDS = 128
MARGIN = 24
MAX_FRAGMENT = 12
_FEWEST_TITLED = 3
_WORDS_PER_RUN = 768  # their activations stay in a core's cache
_BARRED = 100.0

SPACE, LINE, PARAGRAPH, STOP, EXCLAIM, CAPITAL, LETTER, LONG, PAUSE = (1 << bit for bit in range(9))
SHOUTED, BULLET, PRONOUN_I, ASIDE = (1 << bit for bit in range(9, 13))
_BULLETS = frozenset("-–*+•●▪◦[☐☑☒□✅✔✓❌")


def word_kind(text: str) -> int:
    """The flags of one token that `sure_starts` reads."""
    if text.isalpha() and text.islower():  # most words, and much quicker
        return LETTER | LONG * (len(text) > 3)
    if text.isspace():
        lines = text.count("\n")
        return SPACE | (LINE if lines else 0) | (PARAGRAPH if lines > 1 else 0)
    if TICKER.fullmatch(text):
        return SPACE | ASIDE  # the sentence is parsed as if it were not there
    if text == ".":
        return STOP
    if not text.strip("!?"):
        return EXCLAIM
    if text in (",", ":"):
        return PAUSE
    if text in _BULLETS:
        return BULLET
    capital = text[0].isupper() or text[0] in "¿¡"
    letter = capital or text[0].isalpha()
    # A short word before a stop may be an abbreviation that the tokenizer does not know.
    kind = CAPITAL * capital | LETTER * letter | LONG * (len(text) > 3 and text[-1].isalpha())
    return kind | SHOUTED * text.isupper() | PRONOUN_I * (text == "I")


def sure_starts(kinds: np.ndarray) -> np.ndarray:
    """For each token, whether it is a word that surely starts a sentence.

    These are a word after a blank line, a capital after final punctuation, a capital or a bullet
    after a line break, and any word after a long word and a full stop. A line break alone is not
    enough, because hard-wrapped text breaks its lines inside sentences.
    """
    starts = np.zeros(len(kinds), dtype=bool)
    words = np.flatnonzero(kinds & SPACE == 0)
    this, before, gap = kinds[words[1:]], kinds[words[:-1]], kinds[words[1:] - 1]
    capital = this & CAPITAL > 0
    sure = (gap & PARAGRAPH > 0) | capital & (before & (STOP | EXCLAIM) > 0)
    sure[1:] |= (this[1:] & LETTER > 0) & (before[1:] == STOP) & (before[:-1] & LONG > 0)
    # A capital shows nothing in "I", among capitals, or after a comma.
    always_capital = this & before & SHOUTED > 0
    always_capital |= (this & PRONOUN_I > 0) & (before & CAPITAL == 0)
    opens = capital & ~always_capital & (before != PAUSE) | (this == BULLET)
    sure |= opens & (gap & LINE > 0)
    starts[words[1:]] = sure
    return starts


def in_title_case(kinds: np.ndarray, stretches: np.ndarray) -> np.ndarray:
    """For each token, whether it has a capital only because Every Long Word Near It Has One."""
    long, titled = kinds & LONG > 0, kinds & (CAPITAL | SHOUTED) == CAPITAL
    capitals = np.bincount(stretches, titled)[stretches]
    lower = kinds & (LETTER | CAPITAL) == LETTER
    long_ones = np.bincount(stretches, lower & long)[stretches]
    all_ones = np.bincount(stretches, lower)[stretches]
    is_title = (capitals >= np.maximum(_FEWEST_TITLED, 2 * all_ones)) & (long_ones == 0)
    is_first = np.diff(stretches, prepend=-1) > 0
    return titled & ~is_first & is_title


def plain_words(kinds: np.ndarray) -> np.ndarray:
    """For each token, whether it is a word, comma or colon that no line break follows."""
    return (kinds & (LETTER | PAUSE) > 0) & (np.roll(kinds, -1) & LINE == 0)


def keep_fragments_whole(arcs: np.ndarray, plain: np.ndarray, subjects: np.ndarray) -> None:
    """Leave one root to a short window with no stop inside: "Sunbeds all taken by seven".

    One with two subjects may still be two sentences.
    arcs: (B, T, T) scores, with roots on the diagonal. plain, subjects: (B, T) flags.
    """
    length = arcs.shape[1]
    if 1 < length <= MAX_FRAGMENT:
        places = np.arange(length)
        rooted = arcs[:, places, places]
        arcs[:, places, places] = -np.inf
        best = (rooted - arcs.max(axis=2)).argmax(axis=1)
        whole = plain[:, :-1].min(axis=1, keepdims=True) & (subjects.sum(axis=1, keepdims=True) < 2)
        barred = whole & (places != best[:, None])
        arcs[:, places, places] = rooted - _BARRED * barred


def cover(edges: np.ndarray) -> np.ndarray:
    """Return windows of at most MAX_WORDS for the stretches between some edges, in order.

    Each row is a start, stop, first and last: words `start:stop` are read, and `first:last` of them
    take their labels from this window.
    """
    step = MAX_WORDS - 2 * MARGIN
    counts = 1 + np.ceil((np.diff(edges) - MAX_WORDS).clip(0) / step).astype(int)
    begin, end = np.repeat(edges[:-1], counts), np.repeat(edges[1:], counts)
    start = begin + step * (np.arange(len(begin)) - np.repeat(counts.cumsum() - counts, counts))
    stop = np.minimum(start + MAX_WORDS, end)
    first, last = start + MARGIN * (start > begin), stop - MARGIN * (stop < end)
    return np.column_stack([start, stop, first, last])


def runs(windows: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield the numbers of some windows of one length, with the (B, T) numbers of their words.

    Nothing is padded, so a window's scores cannot depend on its neighbours in the batch.
    """
    lengths = windows[:, 1] - windows[:, 0]
    for length in np.unique(lengths).tolist():
        numbers, step = np.flatnonzero(lengths == length), _WORDS_PER_RUN // max(length, 2)
        for i in range(0, len(numbers), step):
            yield numbers[i : i + step], windows[numbers[i : i + step], :1] + np.arange(length)


def labelled(windows: np.ndarray, words: np.ndarray) -> np.ndarray:
    """Tell, for the (B, T) words of some windows, which take their labels there."""
    return (words >= windows[:, 2:3]) & (words < windows[:, 3:])
