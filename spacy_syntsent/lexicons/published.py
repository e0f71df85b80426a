"""Readers for published lexicons. Each knows its format's scale, and gives values from -1 to 1."""

import csv
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from xml.etree import ElementTree

from ..errors import InputError
from ..sentiment.tables.phrases import GAP
from .rows import LexiconRow, read_lines

# The value of a word in a list that gives only signs.
_LISTED = 0.5
_W_MAL_REACH = 7.381442
# Of the sets of Spanish lists in SO-CAL's folder, the one that SO-CAL itself loads.
_SO_CAL_SPANISH = "ciao_{}_dict_spa.txt"
_SO_CAL_POS = {"adj": "ADJ", "adv": "ADV", "noun": "NOUN", "verb": "VERB"}
_SO_CAL_NAMES = "{}.txt", "{}_dictionary*.txt", "*{}_dict_spa.txt"
_SO_CAL_FILES = [name.format(pos) for name in _SO_CAL_NAMES for pos in _SO_CAL_POS]
_SENTICON_POS = {"a": "ADJ", "r": "ADV", "n": "NOUN", "v": "VERB"}
_SO_CAL_SLOT = re.compile(r"#\w+#|[A-Z]{2,}\$?")


def _scored_lines(path: Path, scale: float, pos: str = "") -> Iterator[LexiconRow]:
    """Lines of a term and a score, with "_" for a space. The first line may be a header."""
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip():
            continue
        line = line.strip()
        cells = re.split(r"\s*\t\s*", line) if "\t" in line else line.rsplit(None, 1)
        try:
            value = {"positive": _LISTED, "negative": -_LISTED}.get(cells[1]) or float(cells[1])
        except (IndexError, ValueError):
            if number == 1 or line.startswith("#"):
                continue
            raise InputError(f"{path}, line {number}: expected a term and a score") from None
        yield LexiconRow(cells[0].strip(), pos, max(-1.0, min(1.0, value / scale)), number)


def _spaced(rows: Iterator[LexiconRow]) -> Iterator[LexiconRow]:
    for row in rows:
        yield row._replace(term=re.sub(r"(?<=\w)_(?=\w)", " ", row.term))


def read_vader(path: Path) -> Iterator[LexiconRow]:
    return _scored_lines(path, 4)


def read_mal(path: Path) -> Iterator[LexiconRow]:
    """MAL and Sentix run from -1 to 1. W-MAL is weighted by frequency, and so reaches further."""
    return _spaced(_scored_lines(path, _W_MAL_REACH if path.name.upper().startswith("W") else 1))


def read_elhpolar(path: Path) -> Iterator[LexiconRow]:
    return _spaced(_scored_lines(path, 1))


def read_so_cal(path: Path) -> Iterator[LexiconRow]:
    """One list or a folder of them, named by part of speech. The SELSP lists have this form too."""
    for file in _so_cal_lists(path) if path.is_dir() else [path]:
        pos = _so_cal_pos(file)
        for row in _scored_lines(file, 5, pos):
            for term in _so_cal_terms(row.term):
                yield row._replace(term=term, pos="" if " " in term else pos)


def _so_cal_lists(folder: Path) -> list[Path]:
    spanish = [folder / _SO_CAL_SPANISH.format(name) for name in _SO_CAL_POS]
    if all(file.exists() for file in spanish):
        return spanish
    return sorted(filter(_so_cal_pos, folder.glob("*.txt"))) or list(folder.glob("google_dict.txt"))


def _so_cal_pos(file: Path) -> str:
    parts = re.split(r"[_.]", file.name.lower())
    return next((_SO_CAL_POS[part] for part in parts if part in _SO_CAL_POS), "")


def _so_cal_terms(pattern: str) -> list[str]:
    """ "(drive)_#PER?#_nuts" gives "drive _ nuts" and "drive nuts"."""
    terms: list[list[str]] = [[]]
    for part in (
        re.split(r"(?<!^)_", pattern) if pattern[-1].isalnum() or "(" in pattern else [pattern]
    ):
        optional = "?" in part or "*" in part
        names = re.sub(r"[()\[\]?*+]", "", part).split("|") if "_" in pattern else [part]
        words = [
            GAP if _SO_CAL_SLOT.fullmatch(name) and name.isupper() else name.strip("#")
            for name in names
        ]
        terms = [[*term, word] for term in terms for word in words] + (terms if optional else [])
    return list(dict.fromkeys(" ".join(term).strip(f"{GAP} ") for term in terms))


def read_word_lists(path: Path) -> Iterator[LexiconRow]:
    """Hu and Liu's lists, and iSOL: a word a line, in files named for their sign."""
    for file in sorted(path.iterdir()) if path.is_dir() else [path]:
        if sign := {"positiv": 1, "negativ": -1}.get(file.name[:7].lower()):
            for number, line in enumerate(read_lines(file), 1):
                if line.strip() and not line.startswith(";"):
                    yield LexiconRow(line.strip(), "", sign * _LISTED, number)


def read_senticon(path: Path) -> Iterator[LexiconRow]:
    try:
        lemmas = ElementTree.parse(path).iter("lemma")
    except ElementTree.ParseError as error:
        raise InputError(f"{path} is not ML-SentiCon's XML: {error}") from error
    cells = (((lemma.text or "").strip(), lemma.attrib) for lemma in lemmas)
    return _spaced(LexiconRow(term, _SENTICON_POS[a["pos"]], float(a["pol"])) for term, a in cells)


def read_emoji_ranking(path: Path) -> Iterator[LexiconRow]:
    for number, row in enumerate(csv.DictReader(read_lines(path)), 2):
        value = (int(row["Positive"]) - int(row["Negative"])) / (int(row["Occurrences"]) + 3)
        yield LexiconRow(row["Emoji"], "", value, number)


# Each format's reader, and the names under which its files are published.
FORMATS: dict[str, tuple[Callable[[Path], Iterator[LexiconRow]], tuple[str, ...]]] = {
    "vader": (read_vader, ("vader_lexicon.txt",)),
    "so-cal": (read_so_cal, (*_SO_CAL_FILES, "google_dict.txt")),
    "hu-liu": (read_word_lists, ("*tive-words.txt",)),
    "isol": (read_word_lists, ("*tivas_mejorada.csv",)),
    "ml-senticon": (read_senticon, ("senticon.*.xml",)),
    "elhpolar": (read_elhpolar, ("ElhPolar*.lex",)),
    "mal": (read_mal, ("MAL.tsv", "W-MAL.tsv", "sentix*.tsv")),
    "emoji-ranking": (read_emoji_ranking, ("Emoji_Sentiment_Data*.csv",)),
}


def recognise(path: Path) -> tuple[str, Path] | None:
    """The format of a file or folder that has its published name, and what its reader takes."""
    for name, (reader, patterns) in FORMATS.items():
        for pattern in patterns:
            if path.is_file() and path.match(pattern):
                return name, path
            if path.is_dir() and (found := sorted(path.glob(pattern))):
                return name, path if reader in (read_so_cal, read_word_lists) else found[0]
    return None
