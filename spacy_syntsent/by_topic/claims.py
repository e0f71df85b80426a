"""What an opinion says of what: a key that near wordings share, and a phrase from the text."""

import re
import tomllib
from collections.abc import Container, Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from .. import bundled
from ..memo import MAX_ENTRIES, Memo
from ..results.analysis import Analysis
from ..sentiment.tables.lexicon import THING
from ..sentiment.targets.nominals import NOUNS
from ..sentiment.terms import Term, TreeOpinion
from ..sentiment.tree import Tree
from ..spelling import fold, straighten

VAGUE, FAIL, MISSING = "vague", "fail", "missing"  # among the faults of a wordings.toml
DENIED = "not "  # before a word, it makes a fault that no table lists
_LONGEST_SENTENCE, _LONGEST_PHRASE, _LONGEST_LEAD, _MOST_NOUNS = 120, 8, 6, 8  # words
_IN_A_LEAD = "AUX", "PART", "ADV", "PRON"  # as in "does not even", or "no me ha"
_TELLING = *NOUNS, "ADJ"
_COMPLEMENTS = "xcomp", "ccomp", "acl", "advcl", "csubj"


class Claim(NamedTuple):
    """ "Can't upload profile photos" is the fault "fail" of "upload", "photo" and "profile"."""

    fault: str  # or, in praise, the merit
    verb: str = ""
    noun: str = ""
    modifier: str = ""


class Wordings:
    """A language's table of the words that mean the same in a complaint."""

    def __init__(self, lang: str) -> None:
        path = bundled.DATA / lang / "wordings.toml"
        table = tomllib.loads(path.read_text("utf-8")) if path.exists() else {}
        ending = re.compile(table.get("ending", "$^"))
        self.stems = Memo[str, str](lambda word: ending.sub("", word))
        self.key = lru_cache(MAX_ENTRIES)(self._key)
        self.negators, self.comparing, self.of = (
            {fold(word.strip()) for word in table.get(name, "").split(",")} - {""}
            for name in ("negators", "comparing", "of")
        )
        self.passing, self.inability, self.light, self.having, self.empty = (
            set(self._keys(table.get(name, "")))
            for name in ("passing", "inability", "light", "having", "empty")
        )
        faults = table.get("faults", {}).items()
        self.faults = {key: name for name, words in faults for key in self._keys(words)}
        groups = ([*self._keys(words)] for words in table.get("things", ()))
        self.things = {key: group[0] for group in groups for key in group}
        self.listed = {*self.things, *self.faults, *self.light}
        self.firsts = {key.partition(" ")[0] for key in self.listed if " " in key}
        self.alone, self.no = set(table.get("alone", ())), table.get("not", "not")

    def _key(self, words: str) -> str:
        return " ".join([self.stems[word] for word in fold(words).replace("-", " ").split()])

    def thing(self, words: str) -> str:
        """Give the key that a noun shares with its synonyms, or "" if it names nothing."""
        key = self.key(words)
        return self.things.get(key) or ("" if key in self.empty else key)

    def _keys(self, words: str) -> Iterable[str]:
        return map(self.key, words.split(","))


wordings_of = cache(Wordings)


@cache
def alone_faults() -> set[str]:
    """Name the faults that are one problem whatever they are said of, such as "noise"."""
    return set().union(*(wordings_of(lang).alone for lang in bundled.languages()))


class ClaimReader:
    """Reads the claims of one text. `wholes` are its words for the product as a whole."""

    def __init__(self, analysis: Analysis, lang: str, wholes: Container[int]) -> None:
        self.analysis, self.tree, self.table = analysis, analysis.tree, wordings_of(lang)
        self.wholes = wholes

    def read(self, opinion: TreeOpinion) -> tuple[Claim, str, bool]:
        """Give an opinion's claim, its words, and whether those say all of the claim."""
        tree, table, term = self.tree, self.table, opinion.term
        node = self._predicate(opinion)
        words = range(node, node + 1) if term.is_from_context else range(term.start, term.stop)
        words = range(self._lead(min(words.start, node)), max(words.stop, node + 1))
        noun, thing, modifier = self._noun(opinion, node)
        is_turned = opinion.polarity < 0 < term.prior
        # "Un poco caro" denies nothing, and "great" alone is no complaint, whatever turned it.
        near = range(term.start, term.stop) if term.entry and not is_turned else words
        others = [tree.words[i] for i in near if i != node]
        is_denied = opinion.polarity < 0 and any(word.is_in(table.negators) for word in others)
        if is_denied or is_turned:
            claim, is_stated = self._denial(term, node, thing, words), is_denied
        else:
            claim = self._assertion(term, node, thing * (noun != node))
            # The tagger may be right that "I upload a receipt" is in a complaint, but it is none.
            is_stated = not term.is_from_context
            is_stated = is_stated or table.faults.get(self._stem(node), VAGUE) != VAGUE
            is_stated |= tree.words[node].pos == "ADJ"
        if claim.noun == thing or (noun == node and claim.fault != FAIL):
            named = claim.noun
            claim = claim._replace(modifier=modifier * bool(named), noun=named or modifier)
        words = self._phrase(words, node, noun, term.start if term.entry else node)
        is_whole = is_stated and len(words) > 1 and (not thing or noun in words)
        is_whole &= tree.relations[words[-1]] not in ("case", "mark", "nummod") or bool(claim.verb)
        if claim.fault == VAGUE and not is_whole:
            claim = Claim(VAGUE)
        quote = " ".join(straighten(self.analysis.quote(words)).lower().split())
        return claim, quote[:80], is_whole

    def _denial(self, term: Term, node: int, thing: str, words: range) -> Claim:
        """Read "can't log in", "no parking" or "wasn't clean"."""
        table, word, pos = self.table, self._with_particle(node), self.tree.words[node].pos
        entry = self._entry(term)
        is_light = word in table.light or word in table.having
        names = [f"{table.no} {name}" for name in (entry, word, self._stem(node, "form"))]
        names += [entry * (" " in entry), f"{table.no} {thing}" * is_light]
        if fault := next(filter(None, map(table.faults.get, names)), ""):
            return Claim(fault, "", thing * (pos not in NOUNS and not (is_light and fault != FAIL)))
        lead = [self.tree.words[i] for i in words]
        is_unable = any(table.stems[one.lemma] in table.inability for one in lead)
        doers = (self.tree.words[i] for i in self.tree.children(node, "nsubj", "aux"))
        is_resolve = {"speaker", "future"} <= set().union(*(one.classes for one in doers))
        if is_resolve or table.faults.get(word) == VAGUE:  # "I will never buy one again"
            return Claim(VAGUE, "", thing * (pos == "ADJ"))
        if pos in NOUNS and self.tree.children(node, "cop"):  # "it is not my favourite"
            return Claim(VAGUE)
        if pos in NOUNS or (word in table.having and not is_unable):
            return Claim(MISSING, "", thing)
        if both := table.things.get(f"{word} {thing}"):
            return Claim(FAIL, both)
        if is_light or (pos == "VERB" and (is_unable or word in table.things)):
            verb = "" if is_light else table.things.get(f"to {word}") or table.thing(word)
            return Claim(FAIL, verb * (verb != thing), thing)
        return Claim(DENIED + word, "", thing)

    def _assertion(self, term: Term, node: int, thing: str) -> Claim:
        """Read "the app crashes", "dirty room" or "needs a renovation"."""
        table, word, pos = self.table, self._with_particle(node), self.tree.words[node].pos
        entry = self._entry(term)
        is_light = word in table.light or word in table.having or word in table.empty
        names = f"{word} {thing}", entry, self._stem(node, "form"), word, *entry.split()[1:]
        if fault := next(filter(None, map(table.faults.get, names)), ""):
            if fault == VAGUE and table.faults.get(thing) in table.alone:  # "a terrible smell"
                return Claim(table.faults[thing])
            return Claim(fault, "", thing * (fault != VAGUE or pos != "VERB" or word == entry))
        if table.faults.get(thing) in table.alone and (is_light or pos != "VERB"):
            return Claim(table.faults[thing])
        if pos == "ADJ" or (thing and pos == "VERB" and not is_light):
            return Claim(word, "", thing)
        is_named = " " in entry or (entry and pos in NOUNS and term.kind == THING)
        return Claim(entry, "", thing) if is_named else Claim(VAGUE)

    def nouns(self, node: int) -> list[str]:
        """List the keys of a word, and of the nouns and adjectives nearest it in its sentence."""
        tree, table = self.tree, self.table
        near = around(self.analysis, node)
        nouns = [i for i in near if i == node or tree.words[i].pos in _TELLING]
        nouns = sorted((i for i in nouns if i not in self.wholes), key=lambda i: abs(i - node))
        keys = dict.fromkeys(table.thing(tree.words[i].lemma) for i in nouns[:_MOST_NOUNS])
        return [k for k in keys if k and k not in table.light and k not in table.faults]

    def _entry(self, term: Term) -> str:
        return self.table.key(term.entry.term) if term.entry else ""

    def _stem(self, node: int, part: str = "lemma") -> str:
        return self.table.stems[getattr(self.tree.words[node], part)]

    def _with_particle(self, node: int) -> str:
        """ "log in", if the tables know the word together with one of the next two."""
        table, stem = self.table, self._stem(node)
        for step in (1, 2) if stem in table.firsts else ():
            pair = f"{stem} {table.stems[self.tree.form(node, step)]}"
            if pair in table.listed:
                return pair
        return stem

    def _predicate(self, opinion: TreeOpinion) -> int:
        """Find the word that says it: "log", and not "let", in "it won't let me log in"."""
        tree, node = self.tree, opinion.term.node
        if opinion.term.is_from_context and node == opinion.head:
            is_argument = tree.relations[node] in ("nsubj", "obj")
            node = tree.heads[node] if is_argument else [node, *tree.children(node, "amod")][-1]
        while self._stem(node) in self.table.passing:
            verbs = (i for i in tree.children(node, *_COMPLEMENTS) if tree.words[i].pos == "VERB")
            if (verb := next((i for i in verbs if 0 < i - node <= 4), None)) is None:
                break
            node = verb
        return node

    def _lead(self, start: int) -> int:
        """Go back over the little words before a predicate."""
        tree, table, first = self.tree, self.table, start
        while first > start - _LONGEST_LEAD and tree.form(first, -1):
            word = tree.words[first - 1]
            is_little = word.pos in _IN_A_LEAD or word.is_in(table.negators)
            is_link = word.pos == "ADP" and first > 1 and self._stem(first - 2) in table.passing
            if not (is_little or is_link or self._stem(first - 1) in table.passing):
                break
            first -= 1
        return first

    def _noun(self, opinion: TreeOpinion, node: int) -> tuple[int | None, str, str]:
        """Find the noun that it is said of, with its keys: an object, a subject or the target."""
        tree, head, pos = self.tree, opinion.head, self.tree.words[node].pos
        names = self._stem(node), self._entry(opinion.term)
        parts: list[int | None]
        if head is not None and (head not in tree.sentence(node) or tree.children(head, "case")):
            head = head if tree.heads[node] == head else None  # it is only a setting
        if pos == "VERB":
            verbs = node, *[tree.heads[node]] * (self._stem(tree.heads[node]) in self.table.passing)
            parts = [*tree.children(node, "obj")]
            parts += [subject for verb in verbs for subject in tree.children(verb, "nsubj")]
            parts += [head] * (tree.relations[node] in (("acl",) if parts else ("acl", "conj")))
        elif pos in NOUNS and not self.table.faults.keys().isdisjoint(names):
            parts = [*tree.children(node, "nsubj", "compound"), *tree.children(node, "nmod"), node]
        else:
            parts = [node] if pos in NOUNS else [*tree.children(node, "nsubj"), head]
        nouns = [i for i in parts if i is not None and tree.words[i].pos in NOUNS]
        named = ((i, *keys) for i in dict.fromkeys(nouns) if (keys := self._thing(i))[0])
        return next(named, (nouns[0] if nouns else None, "", ""))

    def _thing(self, noun: int) -> tuple[str, str]:
        """Give the keys of a noun and of its modifier. That stands in for one like "option"."""
        tree, table = self.tree, self.table
        for first in (-1, 0):
            pair = [table.stems[tree.form(noun, step)] for step in (first, first + 1)]
            if known := table.things.get(" ".join(pair)):
                return known, ""
        parts = [noun, *tree.children(noun, "compound")[::-1], *tree.children(noun, "flat")]
        modifiers = tree.children(noun, "nmod")
        parts += [i for i in modifiers if i == noun + 2 and tree.form(i, -1) in table.of]
        parts = [i for i in parts if i not in self.wholes and tree.words[i].pos != "ADP"]
        keys = [table.thing(tree.words[i].lemma) for i in parts if tree.words[i].text.isalnum()]
        keys = [*filter(None, dict.fromkeys(keys)), "", ""]
        return keys[0], keys[1]

    def _phrase(self, words: range, node: int, noun: int | None, first: int) -> range:
        """Widen a predicate's words to its noun and particle. Trim what dangles before `first`."""
        tree, start, stop = self.tree, words.start, words.stop
        stop += " " in self._with_particle(node) and stop == node + 1
        own = tree.heads[node] if tree.relations[node] == "amod" else node
        for head in (i for i in (own, noun) if i is not None and tree.words[i].pos in NOUNS):
            name = self.analysis.finder.phrase(head)
            parts = [*name, *(i for i in tree.children(head, "amod") if abs(i - head) <= len(name))]
            wide = range(min(start, *parts), max(stop, max(parts) + 1))
            between = (tree.words[i].pos for i in wide if i not in words and i not in parts)
            if len(wide) <= _LONGEST_PHRASE and not {"PUNCT", "CCONJ", "SCONJ"} & set(between):
                start, stop = wide.start, wide.stop
        while start < min(node, first) and _dangles(tree, start, self.table):
            start += 1
        while stop - 1 > node and tree.words[stop - 1].pos in ("DET", "CCONJ", "PUNCT", "SCONJ"):
            stop -= 1
        while not tree.spaced[start - 1] and tree.form(start, -1).isalpha():  # "ca" of "can't"
            start -= 1
        return range(start, stop)


def _dangles(tree: Tree, node: int, table: Wordings) -> bool:
    """Tell whether a phrase reads better without this first word: "it", "just" or "is"."""
    word = tree.words[node]
    if word.is_in(table.negators):
        return False
    is_helper = word.pos == "AUX" and tree.form(node, 1) in table.negators and word.lemma != "be"
    is_clitic = word.pos == "PRON" and tree.relations[node] != "nsubj" and tree.form(node, 1)
    is_degree = word.pos == "ADV" and tree.words[node + 1].pos == "ADJ"
    return word.pos in (*_IN_A_LEAD, "ADP", "DET") and not (is_helper or is_clitic or is_degree)


def around(analysis: Analysis, node: int) -> range:
    """Give a word's sentence or, of one with no end, the part around the word."""
    words = analysis.sentence(node)
    if len(words) <= _LONGEST_SENTENCE:
        return words
    half = _LONGEST_SENTENCE // 2
    return range(max(words.start, node - half), min(words.stop, node + half))
