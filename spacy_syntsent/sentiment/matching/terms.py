"""Find the lexicon's terms and the grammar's triggers in parsed text. The longest match wins."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

import numpy as np

from ...spelling import fold
from ..rule import rule
from ..sentence import Sentence
from ..tables.lexicon import EVENT, THING, Entry, Lexicon, Phrase, best_entry
from ..tables.nouns import names_in
from ..tables.sieve import GAP, OPENS, SCORED
from ..tables.words import read_hashtag
from ..terms import Term, Trigger
from ..tree import Tree

Found = list[tuple[tuple[int, ...], Phrase]]

_COMPARED = re.compile("Degree=(Cmp|Sup|Abs)")
_RIDDING = frozenset({"remedy", "removal"})
_CHANGE = frozenset({"up", "down"})
_UNREAL = frozenset({"wish", "hope", "promise", "formerly", "ended"})


def find_sentences(
    tree: Tree, lexicon: Lexicon, new_sentence: Callable[[int, int], Sentence], longest: int
) -> Iterator[Sentence]:
    """The sentences that have a term or a trigger, in parts of at most `longest` words."""
    words, roles = tree.words, lexicon.grammar.roles
    sentence, stop = None, 0
    taken: set[int] = set()
    idle = range(0)  # the words of the last phrase, if it has no value and is no trigger
    opens = lexicon.phrases.sieve.may_start(tree.codes, tree.codes & OPENS > 0)
    places = np.flatnonzero(opens | (tree.codes & SCORED > 0))
    for i, may_open in zip(places.tolist(), opens[places].tolist(), strict=True):
        if i >= stop:
            if sentence and (sentence.terms or sentence.triggers):
                yield sentence
            first, last = tree.edges[tree.sentences[i] : tree.sentences[i] + 2]
            start = i - (i - first) % longest
            stop = min(last, start + longest)
            sentence = new_sentence(start, stop)
        if sentence is None or (i in taken and i not in idle):
            continue
        word = words[i]
        if found := may_open and lexicon.phrases.walk(word.openings, words, i, stop):
            # A phrase may run on out of an idle one: "treated like family" out of "be treated".
            phrases = [(own, lexicon.phrase_of[n]) for own, n in found if own[-1] >= idle.stop]
            before = len(sentence.terms), len(sentence.triggers)
            if matched := phrases and _add_phrase(sentence, phrases):
                taken.update(matched)
                if before == (len(sentence.terms), len(sentence.triggers)):
                    idle = range(i, max(matched) + 1)
        if i in taken:
            continue
        entry = word.as_adjective if word.as_adjective and _is_adjective(tree, i) else word.entry
        if word.tied or entry:
            _add_term(sentence, range(i, i + 1), i, entry, word.tied)
        if word.trigger:
            sentence.add_trigger(Trigger(word.trigger, roles[word.trigger], range(i, i + 1), i))
        elif word.form[0] == "#":
            taken.add(score_hashtag(sentence, i, lexicon) or i)
    if sentence and (sentence.terms or sentence.triggers):
        yield sentence


def _add_term(
    sentence: Sentence, words: range, node: int, entry: Entry | None, tied: Sequence[Entry]
) -> None:
    noun = None
    if tied and (found := find_tied(sentence, node, tied)):
        noun, entry = found if not entry or found[1].rank <= entry.rank else (None, entry)
    if entry and entry.value:
        term = Term(words.start, words.stop, node, entry, entry.value, entry.value)
        term.names_a_thing = entry.kind == THING or (
            len(words) > 1 and _has_a_listed_noun(sentence, term, entry)
        )
        sentence.add(term)
        if noun is not None:
            term.noun = noun
            term.scale(find_tied.name, [noun], 1.0)


def _has_a_listed_noun(sentence: Sentence, term: Term, entry: Entry) -> bool:
    """The nouns of an idiom, such as "hits the spot", do not count."""
    words, rows = sentence.tree.words, sentence.nouns.rows
    own = words[term.start : term.stop] if entry.kind == EVENT else [words[term.node]]
    return any(word.pos == "NOUN" and word.is_in(rows) for word in own)


@rule("said_of", distant=True)
def find_tied(sentence: Sentence, node: int, tied: Sequence[Entry]) -> tuple[int, Entry] | None:
    """An entry may hold only of some nouns: "cold soup", "cold beer". The most particular wins."""
    tree = sentence.tree
    nouns = list(sentence.nouns.said_of(tree, node))
    if not nouns and tree.form(node, -1) and tree.words[node - 1].pos == "NOUN":
        nouns = [node - 1]  # a fragment is often parsed wrongly: "walls thin"
    for noun in nouns:
        names, fitting = sentence.nouns.names(tree, noun), []
        for entry in tied:
            if not (own := _names(entry.of)).isdisjoint(names):
                fitting.append((entry.rank, min(map(names.index, own.intersection(names))), entry))
        if fitting:
            return noun, min(fitting)[2]
    return None


@lru_cache(4096)
def _names(cell: str) -> frozenset[str]:
    return frozenset(names_in(cell))


def _is_adjective(tree: Tree, node: int) -> bool:
    """Whatever its tag, where it stands as one does.

    That is alone ("Bueno"), after a degree word ("super gross"), after a copula with no article
    ("the nurse was kind"), joined to an adjective ("buenas pero caras"), or as a participle with
    nothing of its own ("decor dated").
    """
    if not tree.form(node, -1) and not tree.form(node, 1).isalnum() and not tree.form(node, 2):
        return True
    if tree.words[node].pos == "VERB":
        alone = not tree.children(node, "obj", "obl", "xcomp", "ccomp", "expl", "compound")
        return alone and "VerbForm=Part" in tree.features[node]
    found = {
        tree.relations[child] for child in tree.children(node, "cop", "det", "case", "compound")
    }
    before = tree.words[node - 1] if tree.form(node, -1) else None
    graded = before and before.pos == "ADV" and before.trigger and before.skippable
    joined = tree.relations[node] == "conj" and tree.words[tree.heads[node]].pos == "ADJ"
    return found == {"cop"} or bool((graded or joined) and not found)


def _add_phrase(sentence: Sentence, phrases: Found) -> Sequence[int]:
    """Add the longest of some phrases that start at one word, and give its words."""
    tree, start = sentence.tree, phrases[0][0][0]
    best: tuple[Sequence[int], Entry | None, str | None] = (), None, None
    for places, phrase in phrases:
        if len(places) < len(best[0]):
            continue
        entries = [e for e in phrase.entries if _fits(e, places, tree)]
        entry = best_entry((e for e in entries if not e.of), "")
        if tied := [e for e in entries if e.of]:
            found = find_tied(sentence, tree.top(places), tied)
            entry = best_entry(filter(None, (found and found[1], entry)), "")
        whole = places[-1] - start + 1 == len(places)
        key = phrase.trigger if whole or GAP in (phrase.trigger or "") else None
        if len(places) > len(best[0]) and (entry or key):
            best = places, entry, key
        elif places == best[0]:
            both = sorted(filter(None, (best[1], entry)), key=lambda e: _inexact(e, places, tree))
            best = places, best_entry(both, ""), best[2] or key
    words, entry, key = best
    if words:
        top, stop = tree.top(words), words[-1] + 1
        _add_term(sentence, range(start, stop), top, entry, [entry] if entry and entry.of else ())
        if key:
            # Of "keep _ away" the verb is the trigger, and the words in its gap are its object.
            own, node = (
                (range(start, start + 1), start) if GAP in key else (range(start, stop), top)
            )
            sentence.add_trigger(Trigger(key, sentence.grammar.roles[key], own, node))
        elif entry and entry.value:
            _keep_trigger(sentence, phrases, words, _RIDDING if entry.value > 0 else _UNREAL)
            if entry.value < 0:
                _keep_negator(sentence, words)
        elif tree.words[start].pos == "VERB" and tree.relations[stop - 1] == "case":
            _keep_trigger(sentence, [], [start], _CHANGE)  # "crime dropped in our street"
        if entry and entry.value:  # in "keeps my migraines at bay" the trouble is no complaint
            gap = ((i, tree.words[i].entry) for i in range(start, stop) if i not in words)
            return [*words, *(i for i, inner in gap if inner and inner.value * entry.value < 0)]
    return words


def _keep_trigger(
    sentence: Sentence, phrases: Found, words: Sequence[int], kept: frozenset[str]
) -> None:
    """A phrase must not hide a verb that reaches past it, as in "saved me from a nasty fee" and
    "I wish it were quiet".
    """
    tree = sentence.tree
    longer = [(places, phrase.trigger) for places, phrase in phrases]
    for places, key in [*longer, *(((i,), tree.words[i].trigger) for i in words)]:
        if key and (roles := sentence.grammar.roles[key] & kept):
            own = words if kept is _RIDDING else places
            return sentence.add_trigger(
                Trigger(key, roles, range(own[0], own[-1] + 1), tree.top(own))
            )
    return None


def _keep_negator(sentence: Sentence, words: Sequence[int]) -> None:
    """The one in a phrase reaches past it too: "would not recommend or stay again"."""
    for i in words[:-1]:
        key = sentence.tree.words[i].trigger
        roles = sentence.grammar.roles.get(key, frozenset())
        if "negator" in roles and "quantifier" not in roles and i not in sentence.triggers:
            sentence.add_trigger(Trigger(key, roles, range(i, i + 1), i, used=True))


def _inexact(entry: Entry, places: Sequence[int], tree: Tree) -> int:
    """How many of the words it matches only by their lemmas."""
    written = fold(entry.base or entry.term).split()
    return sum(tree.words[i].form not in written for i in places)


def _fits(entry: Entry, places: Sequence[int], tree: Tree) -> bool:
    """An emoticon has no spaces in it, and a phrase's part of speech is that of a word in it."""
    if not entry.value and not entry.of and GAP not in entry.term:
        # A fixed phrase with a degree word inside is no longer that phrase: "a very good deal".
        between = (tree.words[i] for i in range(places[0], places[-1]) if i not in places)
        if any(word.trigger for word in between) or _is_graded(entry, places, tree):
            return False
    if " " not in entry.term and not entry.term.replace("-", "").replace("'", "").isalnum():
        return not any(tree.spaced[places[0] : places[-1]])
    if entry.pos and "-" not in entry.term:
        return any(tree.words[i].pos in (entry.pos, "") for i in places)
    return True


def _is_graded(entry: Entry, places: Sequence[int], tree: Tree) -> bool:
    """Whether an adjective in it judges after all: "a very good deal of", "the best night"."""
    for i in places:
        word = tree.words[i]
        if word.pos != "ADJ":
            continue
        before = tree.words[i - 1]
        if i == places[0] and tree.form(i, -1) and before.trigger and before.skippable:
            return True
        irregular = word.form[:1] != word.lemma[:1]  # "pésimo", of "malo"
        graded = irregular or _COMPARED.search(tree.features[i])
        if graded and word.form not in fold(entry.term).replace("-", " ").split():
            return True
    return False


@rule("hashtag", classes="hashtag_negator", weights={"hashtag": 1.0})
def score_hashtag(sentence: Sentence, start: int, lexicon: Lexicon) -> int:
    """Score the words inside "#terribleservice", and give its last token.

    spaCy's own tokenizers make two tokens of it.
    """
    tree, last = sentence.tree, start
    if tree.words[start].form == "#" and not tree.spaced[start] and start + 1 < sentence.stop:
        last += 1
    entry, negated = read_hashtag(tree.words[last].text, lexicon)
    if entry and entry.value:
        sentence.add(term := Term(start, last + 1, last, entry, entry.value, entry.value))
        factor = sentence.weights["hashtag"] * (sentence.weights["negation"] if negated else 1)
        term.scale("hashtag", [start], factor)
    return last
