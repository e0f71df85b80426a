"""Find the lexicon's terms and the grammar's triggers in parsed text. The longest match wins."""

import re
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from ...spelling import fold
from ..sentence import Sentence
from ..tables.lexicon import EVENT, THING, Entry, Lexicon, Listed, best_entry
from ..tables.phrases import GAP
from ..terms import Term, Trigger
from ..tree import Tree
from .hashtags import score_hashtag
from .tied import find_tied

Phrases = list[tuple[tuple[int, ...], Listed]]  # each with its words

_COMPARED = re.compile("Degree=(Cmp|Sup|Abs)")
_RIDDING = frozenset({"remedy", "removal"})
_CHANGE = frozenset({"up", "down"})
_UNREAL = frozenset({"wish", "hope"})


def find_sentences(
    tree: Tree,
    lexicon: Lexicon,
    new_sentence: Callable[[int, int], Sentence],
    longest: int,
    skipped: np.ndarray,
) -> Iterator[Sentence]:
    """Yield the sentences that have a term or a trigger, in parts of at most `longest` words."""
    words, roles, listings = tree.words, lexicon.grammar.roles, lexicon.listings
    starts, stops = tree.parts(longest)
    matches = lexicon.index.find(tree.spellings, stops, shortest=2)
    scored = tree.flags("scored")
    scored[list(matches)] = True
    sentence, stop = None, 0
    taken: set[int] = set()
    idle = range(0)  # the words of the last phrase, if it has no value and is no trigger
    for i in np.flatnonzero(scored & ~skipped).tolist():
        if i >= stop or sentence is None:
            if sentence and (sentence.terms or sentence.triggers):
                yield sentence
            stop = stops.item(i)
            sentence = new_sentence(starts.item(i), stop)
        word = words[i]
        if word.signs:
            sentence.roles |= word.signs
        if i in matches and (i not in taken or i in idle):
            # A phrase may run on out of an idle one: "treated like family" out of "be treated".
            phrases = [(nodes, listings[n]) for nodes, n in matches[i] if nodes[-1] >= idle.stop]
            before = len(sentence.terms), len(sentence.triggers)
            if matched := phrases and _add_phrase(sentence, phrases):
                taken.update(matched)
                if before == (len(sentence.terms), len(sentence.triggers)):
                    idle = range(i, max(matched) + 1)
        if i in taken:
            continue
        entry = word.as_adjective if word.as_adjective and _is_adjective(tree, i) else word.entry
        if word.tied or entry:
            _add_term(sentence, i, i + 1, i, entry, word.tied)
        if word.trigger:
            sentence.add_trigger(Trigger(word.trigger, roles[word.trigger], range(i, i + 1), i))
        elif word.form[0] == "#":
            taken.add(score_hashtag(sentence, i, lexicon) or i)
    if sentence and (sentence.terms or sentence.triggers):
        yield sentence


def _add_term(
    sentence: Sentence, start: int, stop: int, node: int, entry: Entry | None, tied: Sequence[Entry]
) -> None:
    noun = None
    if tied and (said := find_tied(sentence, node, tied)):
        noun, entry = said if not entry or said[1].rank <= entry.rank else (None, entry)
    if entry and entry.by_user:
        sentence.tree.corrected.add(sentence.tree.sentences[node])
    if entry and entry.value:
        term = Term(start, stop, node, entry, entry.value, entry.value)
        term.names_a_thing = entry.kind == THING or (
            stop - start > 1 and _has_a_listed_noun(sentence, term, entry)
        )
        sentence.add(term)
        if noun is not None:
            term.scale(find_tied.name, [noun], 1.0)


def _has_a_listed_noun(sentence: Sentence, term: Term, entry: Entry) -> bool:
    """The nouns of an idiom, such as "hits the spot", do not count."""
    words, rows = sentence.tree.words, sentence.nouns.rows
    candidates = words[term.start : term.stop] if entry.kind == EVENT else [words[term.node]]
    return any(word.pos == "NOUN" and word.is_in(rows) for word in candidates)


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
    marks = {tree.relations[i] for i in tree.children(node, "cop", "det", "case", "compound")}
    before = tree.words[node - 1] if tree.form(node, -1) else None
    graded = before and before.pos == "ADV" and before.trigger and before.skippable
    joined = tree.relations[node] == "conj" and tree.words[tree.heads[node]].pos == "ADJ"
    return marks == {"cop"} or bool((graded or joined) and not marks)


def _longest(
    sentence: Sentence, phrases: Phrases
) -> tuple[Sequence[int], Entry | None, str | None]:
    """Return the words, the entry and the trigger of the longest phrase that holds here."""
    tree = sentence.tree
    best: tuple[Sequence[int], Entry | None, str | None] = (), None, None
    for places, (entries, tied, key) in phrases:
        if len(places) < len(best[0]):
            continue
        entries = entries and [entry for entry in entries if _fits(entry, places, tree)]
        tied = tied and [entry for entry in tied if _fits(entry, places, tree)]
        if tied and (said := find_tied(sentence, tree.top(places), tied)):
            entries = [said[1], *entries]
        entry = entries[0] if len(entries) == 1 else best_entry(entries)
        if key and places[-1] - places[0] >= len(places) and GAP not in key:
            key = None  # a trigger skips no word
        if len(places) > len(best[0]) and (entry or key):
            best = places, entry, key
        elif places == best[0]:
            if entry and best[1] and entry != best[1]:
                entry = min(best[1], entry, key=lambda e: (e.rank, _inexact(e, places, tree)))
            best = places, entry or best[1], best[2] or key
    return best


def _add_phrase(sentence: Sentence, phrases: Phrases) -> Sequence[int]:
    """Add the longest of some phrases that start at one word, and return its words."""
    tree, (words, entry, key) = sentence.tree, _longest(sentence, phrases)
    if words:
        start, top, stop = words[0], tree.top(words), words[-1] + 1
        if entry:
            _add_term(sentence, start, stop, top, entry, [entry] if entry.of else ())
        if key:
            # Of "keep _ away" the verb is the trigger, and the words in its gap are its object.
            last, node = (start + 1, start) if GAP in key else (stop, top)
            roles = sentence.grammar.roles[key]
            sentence.add_trigger(Trigger(key, roles, range(start, last), node))
        elif entry and entry.value:
            _keep_trigger(sentence, phrases, words, _RIDDING if entry.value > 0 else _UNREAL)
            if entry.value < 0:
                _keep_negator(sentence, words)
        elif tree.words[start].pos == "VERB" and tree.relations[stop - 1] == "case":
            _keep_trigger(sentence, [], [start], _CHANGE)  # "crime dropped in our street"
        if entry and entry.value and stop - start > len(words):
            # In "keeps my migraines at bay" the trouble is no complaint
            gap = ((i, tree.words[i].entry) for i in range(start, stop) if i not in words)
            return [*words, *(i for i, inner in gap if inner and inner.value * entry.value < 0)]
    return words


def _keep_trigger(
    sentence: Sentence, phrases: Phrases, words: Sequence[int], kept: frozenset[str]
) -> None:
    """A phrase must not hide a verb that reaches past it, as in "saved me from a nasty fee" and
    "I wish it were quiet".
    """
    tree = sentence.tree
    triggers = [(places, listing.trigger) for places, listing in phrases if listing.trigger]
    triggers += [((i,), key) for i in words if (key := tree.words[i].trigger)]
    for places, key in triggers:
        if roles := sentence.grammar.roles[key] & kept:
            nodes = words if kept is _RIDDING else places
            span = range(nodes[0], nodes[-1] + 1)
            return sentence.add_trigger(Trigger(key, roles, span, tree.top(nodes)))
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
