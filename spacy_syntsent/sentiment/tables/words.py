"""What is known of a word before its sentence is seen. It is worked out once a word type."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass

from ...spelling import EMOJI, fold, lower, squeeze
from .lexicon import EVENT, Entry, Lexicon
from .misspellings import Speller
from .sieve import OPENS, SCORED, SKIPPABLE, word_code

CLASSES = "clitic", "own_lemma"
DERIVATIONS = "comparative", "superlative", "diminutive", "conjugation", "agreement", "inflection"

_ADDRESS = re.compile(r"@\w|\w+://|www\.|\S+@\S+\.\w")
_FRACTION = re.compile(r"\d+([.,]\d)?/\d+")
_CAMEL_PARTS = re.compile(r"[A-ZÁÉÍÓÚÑ]+(?![a-záéíóúñ])|[^\W\d_][a-záéíóúñ]*|\d+")
_FUNCTION_WORDS = frozenset({"ADP", "AUX", "CCONJ", "DET", "NUM", "PRON", "SCONJ"})
_CONTENT_WORDS = frozenset({"ADJ", "VERB"})  # a misspelling is given other tags by default
LONGEST_WORD = 60
_SHORTEST_IN_HASHTAG = 4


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
    derivation: str = ""  # the rule that led from the word to its entry, such as "superlative"
    trigger: str = ""  # its key in the grammar's roles
    openings: tuple[str, ...] = ()  # the keys under which it starts phrases
    skippable: bool = False  # whether a phrase may pass over it
    classes: frozenset[str] = frozenset()  # those of the grammar that it is in
    cues: frozenset[str] = frozenset()  # the passes that look at a term with such a word
    code: int = 0  # what the sieve needs of it

    def is_in(self, words: Container[str]) -> bool:
        return self.form in words or self.lemma in words


def is_address(text: str) -> bool:
    """Links, mentions and e-mail addresses, which are never scored."""
    return bool(_ADDRESS.match(text[:LONGEST_WORD]))


def analyse(text: str, lemma: str, pos: str, lexicon: Lexicon, speller: Speller) -> Word:
    word = _analyse(text, lemma, pos, lexicon)
    if word.form in lexicon.vocabulary or word.entry or (pos == "PROPN" and text.istitle()):
        return word
    if meant := speller(word.form):
        word = _analyse(meant, "", pos if pos in _CONTENT_WORDS else "", lexicon)
        if not word.entry and word.as_adjective:
            word = _analyse(meant, "", "ADJ", lexicon)
        word.text, word.misspelt = text, True
        word.pos = word.pos if word.entry else pos
    return word


def _analyse(text: str, lemma: str, pos: str, lexicon: Lexicon) -> Word:
    grammar = lexicon.grammar
    form = fold(text)
    if len(form) > LONGEST_WORD:
        form, lemma = squeeze(form, 3)[:LONGEST_WORD], ""
    if is_address(text):
        return Word(text, form, form, pos, code=word_code(form, form, 0))
    form = grammar.spellings.get(form, form)
    # Some lemmatisers append the clitics: "hacer él".
    lemma = fold(lemma).partition(" ")[0] or form
    underived = form in grammar.classes["own_lemma"]  # "later" is not "late"
    lemma = form if underived else lemma
    if _is_unknown(form, lemma, lexicon):
        return Word(text, form, lemma, pos, code=word_code(form, lemma, 0))
    word = Word(text, form, lemma, pos, lexicon.find((form, lemma), pos))
    if word.entry and _is_another_word(text, word.entry):
        word.entry = lexicon.find([lemma], "VERB") if lemma != form else None
    if word.entry is None and not underived:
        word.entry, word.derivation = _derive(word, lexicon)
    elif pos in ("ADJ", "ADV") and lemma != form:
        # A form with a value of its own is weighed no further, but is still a comparative.
        derivation = _derive(word, lexicon)[1]
        own = lexicon.branch(form).words
        word.derivation = derivation if derivation == "comparative" or not own else ""
    if pos != "NOUN" and (lemma not in lexicon.vocabulary or (pos == "VERB" and lemma == form)):
        stems = (stem for _, stems in _stems(word, lexicon) for stem in stems)
        lemma = word.lemma = next((stem for stem in stems if stem in lexicon.vocabulary), lemma)
    if (
        word.entry is None
        and not underived
        and pos in ("NOUN", "ADV", "PROPN", "INTJ", "VERB", "X")
    ):
        word.as_adjective = lexicon.find([form], "ADJ")
        if word.as_adjective is None:
            word.as_adjective, word.derivation = _derive(Word("", form, form, "ADJ"), lexicon)
    branches = [lexicon.branch(key) for key in {form: 0, lemma: 0}]
    if pos == "ADJ" and not underived and not (branches[0].tied or branches[-1].tied):
        # "frías" may have the lemma "fría", and is still said of a soup as "frío" is.
        branches = [lexicon.branch(stem) for _, stems in _stems(word, lexicon) for stem in stems]
    if tied := [entry for branch in branches for entry in branch.tied]:
        word.tied = tuple(entry for entry in tied if not pos or entry.pos in ("", pos))
    keys = (
        (form, lemma)
        if (short := squeeze(form)) == form
        else (form, lemma, short, squeeze(form, 1))
    )
    for key in reversed(keys):
        word.trigger = key if key in grammar.roles else word.trigger
    for rule, bases in () if word.trigger or pos != "ADJ" else _stems(word, lexicon):
        if rule == "superlative":  # "altísimo" is an amount, as "alto" is
            word.trigger = next((base for base in bases if base in grammar.roles), word.trigger)
    if "/" in grammar.roles and _FRACTION.fullmatch(form):
        word.trigger = "/"  # the tokenizer leaves "1/10" whole
    word.openings = tuple([key for key in {form: 0, lemma: 0} if key in lexicon.phrases])
    word.skippable = (
        form == "-"
        or form in grammar.classes["clitic"]
        or "degree" in grammar.roles.get(word.trigger, ())
    )
    scored = word.entry or word.as_adjective or word.tied or word.trigger or form[:1] == "#"
    flags = OPENS * bool(word.openings) | SKIPPABLE * word.skippable | SCORED * bool(scored)
    word.code = word_code(form, lemma, flags)
    return word


def _is_unknown(form: str, lemma: str, lexicon: Lexicon) -> bool:
    """Whether no table has the word, or one that it could be built on. Most rare words are so."""
    if not form.isalpha() or lexicon.knows(form) or lexicon.knows(lemma):
        return False
    return not lexicon.grammar.derivations_of(form) and squeeze(form) == form


def _is_another_word(text: str, entry: Entry) -> bool:
    """People leave accents out, but do not add one at the end: "gritó" is not "grito"."""
    last = lower(text)[-1:]
    return last in "áéíó" and fold(last) == lower(entry.base or entry.term)[-1:]


def _stems(word: Word, lexicon: Lexicon) -> Iterator[tuple[str, list[str]]]:
    """The words that this one may be built on, by each kind of ending."""
    form, pos = word.form, word.pos
    for rule, ending, replacements in lexicon.grammar.derivations_of(form):
        if rule == "conjugation":
            possible = pos in ("VERB", "")
        elif rule == "comparative":
            possible = pos in ("ADJ", "ADV")
        else:
            possible = pos not in _FUNCTION_WORDS and (pos != "NOUN" or rule != "agreement")
        if possible and (match := ending.search(form)):
            yield rule, [form[: match.start()] + replacement for replacement in replacements]


def _derive(word: Word, lexicon: Lexicon) -> tuple[Entry | None, str]:
    """The entry of a word that is built on a listed one, and the rule that says how."""
    form, pos = word.form, word.pos
    if not form.isascii() and EMOJI.match(form):
        return lexicon.find([form[0]], pos), ""
    for rule, stems in _stems(word, lexicon):
        if entry := lexicon.find(stems, "ADJ" if rule == "superlative" and pos == "VERB" else pos):
            return entry, rule
    # "It is glitching" may be tagged as an adjective. A past participle, as "disabled", may be one.
    if pos == "ADJ" and not lexicon.grammar.past.search(form):
        entry, rule = _derive(Word("", form, form, "VERB"), lexicon)
        if entry and entry.kind == EVENT and rule == "conjugation":
            return entry, rule
    if (short := squeeze(form)) != form:
        stems = [short, squeeze(form, 1), squeeze(word.lemma), squeeze(word.lemma, 1)]
        return lexicon.find(stems, "") or _derive(Word("", stems[1], "", pos), lexicon)[
            0
        ], "elongation"
    if "-" in form.strip("-"):
        return lexicon.find_phrase(form.split("-")), ""
    return None, ""


def read_hashtag(text: str, lexicon: Lexicon) -> tuple[Entry | None, bool]:
    """The strongest entry in the words of a hashtag, and whether a negator opens the tag.

    Words that run together in one case cannot all be told apart without a dictionary, so only
    the start and the end of such a tag are tried.
    """
    parts = [fold(part) for part in _CAMEL_PARTS.findall(text[:LONGEST_WORD])]
    whole = "".join(parts)
    if entry := lexicon.find([whole], "") or lexicon.find_phrase(parts):
        return entry, False
    negators = lexicon.grammar.classes["hashtag_negator"]
    if len(parts) > 1:
        found = [entry for part in parts if (entry := lexicon.find([part], ""))]
        return max(found, key=lambda entry: abs(entry.value), default=None), parts[0] in negators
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
