"""Find a name in a text, with its short forms and the pronouns that stand for it."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from ..sentiment.analyzer import Analyzer
from ..sentiment.sentence import Sentence
from ..sentiment.targets.opinions import TreeOpinion
from ..sentiment.tree import Tree
from ..spelling import fold
from .analysis import Analysis
from .stance import stance_toward

_LONGEST_NAME = 300  # characters
# What may stand before or after a person's name, and is no part of it.
_TITLES = re.compile(
    "mrs?|ms|miss|dra?|doctora?|prof|profess?ora?|sir|lady|lord|sen|senat?d?ora?|rep|gov|governor|"
    "president[ea]?|minist(er|r[oa])|secretary|general|judge|mayor|chancellor|speaker|leader|"
    "chair(man|woman)?|director|ceo|coach|officer|nurse|chef|republican|democrat|"
    "sra?|señora?|don|doña|alcalde(sa)?|jr|ii|iii|inc|corp|ltd|plc|[a-z]"
).fullmatch
_PRONOUNS = {"he": "m", "him": "m", "his": "m", "él": "m", "she": "f", "her": "f", "ella": "f"}


def opinions_of(analysis: Analysis, mentions: Sequence[range]) -> list[TreeOpinion]:
    """Return what is said of some mentions of one name, with each opinion once.

    Whom a "he" or "she" stands for is settled by `find_mentions`, and not by the opinion's target.
    """
    tree, opinions = analysis.tree, {}
    personal = (i for i in range(analysis.start, analysis.stop) if _gender(tree, i))
    with_pronouns = {tree.sentences[i] for i in personal}
    for words in mentions:
        for opinion in stance_toward(analysis, words)[1]:
            sentence = tree.sentences[opinion.term.node]
            if sentence == tree.sentences[words.start] or sentence not in with_pronouns:
                opinions[opinion.term.node, opinion.polarity] = opinion
    return list(opinions.values())


def find_mentions(analysis: Analysis, name: str, analyzer: Analyzer) -> list[range]:
    """Return the words of each mention of a name, in order, or none if the text lacks the name."""
    tree, parts = analysis.tree, re.findall(r"[^\W_]+|[+#]\B", fold(name[:_LONGEST_NAME]))
    forms = [fold(word.text) for word in tree.words[analysis.start : analysis.stop]]
    text, starts = " ".join(forms), [0, *accumulate(len(form) + 1 for form in forms)]

    def search(words: list[str]) -> list[range]:
        pattern = r"[\W_]{0,3}(?:[a-z]\W{1,3})??".join(map(re.escape, words))  # and an initial
        spans = (m.span() for m in re.finditer(rf"(?<![^\W_]){pattern}(?![^\W_])", text))
        pairs = ((bisect_right(starts, a) - 1, bisect_right(starts, b - 1)) for a, b in spans)
        return [range(analysis.start + first, analysis.start + stop) for first, stop in pairs]

    def is_common(part: str) -> bool:
        return part in analyzer.lexicon.vocabulary or part in analyzer.noun_index.rows

    whole = search(parts) if parts else []
    core = [part for part in parts if not _TITLES(part)]
    is_thing = len(core) > 1 and core[0] in analyzer.noun_index.rows  # "battery life"
    is_thing = is_thing and core[0] not in analyzer.grammar.classes["first_name"]
    if len(parts) == 1 and is_common(parts[0]) and name.strip().istitle():  # "Apple", "an apple"
        whole = [words for words in whole if not tree.words[words[0]].text.islower()] or whole
    covered, short = {i for words in whole for i in words}, set[int]()
    for part in core if len(parts) > 1 and not is_thing and "of" not in parts else ():
        is_rare = len(part) > 3 and not is_common(part)
        for words in search([part]):
            is_name = tree.words[words[0]].pos == "PROPN" or is_rare
            if is_name and words[0] not in covered and not _is_another(tree, words, parts):
                short.update(words)
    named = sorted(whole + _runs(short), key=lambda words: words.start)
    return sorted(named + _pronouns(analysis, named, analyzer), key=lambda words: words.start)


def _runs(places: set[int]) -> list[range]:
    firsts = sorted(i for i in places if i - 1 not in places)
    return [*map(range, firsts, sorted(i + 1 for i in places if i + 1 not in places))]


def _is_another(tree: Tree, words: range, parts: list[str]) -> bool:
    """Tell whether a word of a name is in another here: "Bill Clinton" for "Hillary Clinton"."""
    for node, step in ((words[0], -1), (words[-1], 1)):
        if form := tree.form(node, step).rstrip("."):
            other = tree.words[node + step]
            is_name = other.pos == "PROPN" and other.text.istitle()
            is_joined = tree.relations[max(node, node + step)] == "flat" or step > 0
            if is_name and is_joined and form not in parts and not _TITLES(form):
                return True
    return False


def _gender(tree: Tree, node: int) -> str | None:
    return _PRONOUNS.get(tree.words[node].text.lower()) if tree.words[node].pos == "PRON" else None


def _pronouns(analysis: Analysis, named: list[range], analyzer: Analyzer) -> list[range]:
    """Return each "he" or "she" that goes on about the name in the sentences that follow it.

    They stand for the last person who was a subject or, if a sentence has none, was named.
    """
    tree, covered = analysis.tree, {i for words in named for i in words}
    pronouns, gender, is_current = [], None, False
    for words, _ in analysis.sentences():
        sentence = analyzer.sentence(tree, words.start, words.stop)
        is_named, has_rival, goes_on = not covered.isdisjoint(words), False, False
        for node in words:
            word, is_subject = tree.words[node], tree.relations[node] == "nsubj"
            if kind := _gender(tree, node):
                is_free = is_current and not (is_named or has_rival)
                if is_free and kind == (gender := gender or kind):
                    pronouns.append(range(node, node + 1))
                    goes_on = True
            elif is_current and not is_named and (copulas := _bare_copulas(sentence, node)):
                pronouns.append(range(copulas[0], node + 1))
            elif is_subject and not goes_on:
                if covered.intersection([node, *tree.children(node, "flat", "appos")]):
                    goes_on = True
                elif word.pos == "PROPN" or (word.pos == "NOUN" and sentence.is_a_person(node)):
                    has_rival = True
        is_current = (is_named or is_current) and not has_rival
    return pronouns


def _bare_copulas(sentence: Sentence, node: int) -> list[int]:
    """Return the verb of a sentence that drops its subject: "Es un mentiroso"."""
    tree, word = sentence.tree, sentence.tree.words[node]
    if tree.heads[node] != node or word.pos != "NOUN" or tree.children(node, "nsubj", "csubj"):
        return []
    verbs = tree.children(node, "cop") if word.entry or sentence.is_a_person(node) else []
    return [i for i in verbs if i < node and "Person=1" not in tree.features[i]]
