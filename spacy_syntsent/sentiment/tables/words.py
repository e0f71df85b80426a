"""What is known of a word before its sentence is seen. It is worked out once a word type."""

import re
from collections.abc import Container
from dataclasses import dataclass

from ...spelling import EMOJI, fold, lower, squeeze
from .grammar import Grammar
from .lexicon import EVENT, Entry, Lexicon
from .misspellings import Speller
from .phrases import gap_width

CLASSES = "clitic", "own_lemma"
DERIVATIONS = "comparative", "superlative", "diminutive", "conjugation", "agreement", "inflection"
LONGEST_WORD = 60

_ADDRESS = re.compile(r"@\w|\w+://|www\.|\S+@\S+\.\w")
_FRACTION = re.compile(r"\d+([.,]\d)?/\d+")
_FUNCTION_WORDS = frozenset({"ADP", "AUX", "CCONJ", "DET", "NUM", "PRON", "SCONJ"})
_CONTENT_WORDS = frozenset({"ADJ", "VERB"})  # a misspelling is given other tags by default
_MISTAGGED = frozenset({"NOUN", "ADV", "PROPN", "INTJ", "VERB", "X"})  # as adjectives often are

Stems = list[tuple[str, list[str]]]


@dataclass(slots=True)
class Word:
    text: str
    form: str  # folded, and in its standard spelling
    lemma: str
    pos: str
    entry: Entry | None = None
    as_adjective: Entry | None = None  # its entry if the tagger is wrong, and it is an adjective
    tied: tuple[Entry, ...] = ()  # its entries that hold only of some nouns
    misspelt: bool = False
    mended: bool = False  # whether the lexicon changed its form, lemma or part of speech
    derivation: str = ""  # the rule that led from the word to its entry, such as "superlative"
    trigger: str = ""  # its key in the grammar's roles
    skippable: bool = False  # whether a phrase may pass over it
    gap_width: int = 1  # what it takes up of a gap in a phrase
    scored: bool = False  # whether it may be a term or a trigger by itself
    classes: frozenset[str] = frozenset()  # those of the grammar that it is in
    signs: frozenset[str] = frozenset()  # the passes that look at a sentence with such a word
    cues: frozenset[str] = frozenset()  # the passes that look at a term with such a word

    def is_in(self, words: Container[str]) -> bool:
        return self.form in words or self.lemma in words


def is_address(text: str) -> bool:
    """Tell links, mentions and e-mail addresses, which are never scored."""
    return not text.isalpha() and bool(_ADDRESS.match(text[:LONGEST_WORD]))


def plain_word(text: str, lemma: str, pos: str, grammar: Grammar) -> Word:
    """Return a word as the grammar alone reads it."""
    form = fold(text)
    if len(form) > LONGEST_WORD:
        form, lemma = squeeze(form, 3)[:LONGEST_WORD], ""
    form = grammar.spellings.get(form, form)
    if form in grammar.classes["own_lemma"] or is_address(text):  # "later" is not "late"
        lemma = form
    # Some lemmatisers append the clitics: "hacer él".
    lemma = form if lemma == text else fold(lemma).partition(" ")[0] or form
    return Word(text, form, lemma, pos, classes=grammar.classes_of(form, lemma))


def look_up(text: str, lemma: str, pos: str, lexicon: Lexicon, speller: Speller) -> Word:
    """Return a word with all that the tables say of it, or of the word that it misspells."""
    word = _look_up(text, lemma, pos, lexicon)
    if word.entry or word.form in lexicon.vocabulary or (pos == "PROPN" and text.istitle()):
        return word
    if meant := speller(word.form):
        word = _look_up(meant, "", pos if pos in _CONTENT_WORDS else "", lexicon)
        if not word.entry and word.as_adjective:
            word = _look_up(meant, "", "ADJ", lexicon)
        word.text, word.misspelt, word.mended = text, True, True
        word.pos = word.pos if word.entry else pos
    return word


def _look_up(text: str, lemma: str, pos: str, lexicon: Lexicon) -> Word:
    grammar = lexicon.grammar
    word = plain_word(text, lemma, pos, grammar)
    form, stems, short = word.form, grammar.stems(word.form), squeeze(word.form)
    # Most rare words are in no table, and are built on nothing.
    is_plain = form.isalpha() and pos != "PUNCT" and not stems and short == form
    if (is_plain and not lexicon.knows(form) and not lexicon.knows(word.lemma)) or is_address(text):
        return word
    # Many more are only inside phrases, or in the grammar.
    if not is_plain or any(lexicon.listing(form)) or any(lexicon.listing(word.lemma)):
        _find_entries(word, stems, lexicon)
    keys = (form, word.lemma) if short == form else (form, word.lemma, short, squeeze(form, 1))
    for key in reversed(keys):
        word.trigger = key if key in grammar.roles else word.trigger
    for rule, bases in stems if pos == "ADJ" and not word.trigger else ():
        if rule == "superlative":  # "altísimo" is an amount, as "alto" is
            word.trigger = next((base for base in bases if base in grammar.roles), word.trigger)
    if "/" in form and "/" in grammar.roles and _FRACTION.fullmatch(form):
        word.trigger = "/"  # the tokenizer leaves "1/10" whole
    word.gap_width = gap_width(form, pos)
    is_degree = "degree" in grammar.roles.get(word.trigger, ())
    word.skippable = is_degree or form == "-" or form in grammar.classes["clitic"]
    is_listed = word.entry or word.as_adjective or word.tied or word.trigger
    word.scored = bool(is_listed or form[:1] == "#")
    return word


def _find_entries(word: Word, stems: Stems, lexicon: Lexicon) -> None:
    """Give a word its entries, and mend its lemma where the lexicon knows a better one."""
    form, lemma, pos = word.form, word.lemma, word.pos
    derivable = form not in lexicon.grammar.classes["own_lemma"]
    word.entry = lexicon.find((form,) if lemma == form else (form, lemma), pos)
    if word.entry and _is_another_word(word.text, word.entry):
        word.entry = lexicon.find([lemma], "VERB") if lemma != form else None
    if word.entry is None and derivable:
        word.entry, word.derivation = _derive(form, lemma, pos, stems, lexicon)
    elif pos in ("ADJ", "ADV") and lemma != form:
        # A form with a value of its own is weighed no further, but is still a comparative.
        rule = _derive(form, lemma, pos, stems, lexicon)[1]
        word.derivation = rule if rule == "comparative" or not lexicon.listing(form).entries else ""
    bases = [base for rule, bases in stems if _can_have(pos, rule) for base in bases]
    known = lexicon.vocabulary
    if bases and pos != "NOUN" and (lemma not in known or (pos == "VERB" and lemma == form)):
        word.lemma = next((base for base in bases if base in known), lemma)
        word.mended = word.lemma != lemma
        word.classes = lexicon.grammar.classes_of(form, word.lemma)
    if word.entry is None and derivable and pos in _MISTAGGED:
        word.as_adjective = lexicon.find([form], "ADJ")
        if word.as_adjective is None:
            word.as_adjective, word.derivation = _derive(form, form, "ADJ", stems, lexicon)
    tied = [*lexicon.listing(form).tied]
    if word.lemma != form:
        tied += lexicon.listing(word.lemma).tied
    if pos == "ADJ" and derivable and not tied:
        # "frías" may have the lemma "fría", and is still said of a soup as "frío" is.
        tied = [entry for base in bases for entry in lexicon.listing(base).tied]
    if tied:
        word.tied = tuple([entry for entry in tied if not pos or entry.pos in ("", pos)])


def _is_another_word(text: str, entry: Entry) -> bool:
    """People leave accents out, but do not add one at the end: "gritó" is not "grito"."""
    if text.isascii():
        return False
    last = lower(text)[-1:]
    return last in "áéíó" and fold(last) == lower(entry.base or entry.term)[-1:]


def _can_have(pos: str, rule: str) -> bool:
    if rule == "conjugation":
        return pos in ("VERB", "")
    if rule == "comparative":
        return pos in ("ADJ", "ADV")
    return pos not in _FUNCTION_WORDS and (pos != "NOUN" or rule != "agreement")


def _derive(
    form: str, lemma: str, pos: str, stems: Stems, lexicon: Lexicon
) -> tuple[Entry | None, str]:
    """Return the entry of a word that is built on a listed one, and the rule that says how."""
    if not form.isascii() and EMOJI.match(form):
        return lexicon.find([form[0]], pos), ""
    for rule, bases in stems:
        as_tagged = "ADJ" if rule == "superlative" and pos == "VERB" else pos
        if _can_have(pos, rule) and (entry := lexicon.find(bases, as_tagged)):
            return entry, rule
    # "It is glitching" may be tagged as an adjective. A past participle, as "disabled", may be one.
    if stems and pos == "ADJ" and not lexicon.grammar.past.search(form):
        entry, rule = _derive(form, form, "VERB", stems, lexicon)
        if entry and entry.kind == EVENT and rule == "conjugation":
            return entry, rule
    if (short := squeeze(form)) != form:
        single = squeeze(form, 1)
        entry = lexicon.find([short, single, squeeze(lemma), squeeze(lemma, 1)], "")
        entry = entry or _derive(single, "", pos, lexicon.grammar.stems(single), lexicon)[0]
        return entry, "elongation"
    if "-" in form and "-" in form.strip("-"):
        return lexicon.find_phrase(form.split("-")), ""
    return None, ""
