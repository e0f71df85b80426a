"""Opinions with no opinion word of their own, which a heading supplies."""

from itertools import takewhile

from ..rule import rule
from ..sentence import Sentence
from ..tree import MAX_REACH

_NOUNS = "NOUN", "PROPN"
_IN_NOUN_PHRASE = frozenset({"DET", "PRON", "ADJ", "NUM", *_NOUNS})
_LITTLE = "ADP", "AUX", "PART", "PRON", "SCONJ"
_LONGEST_HEADING = 3  # words


@rule(
    "heading",
    triggers="colon",
    cue=lambda word, classes: word.form in classes["pros"] or word.form in classes["cons"],
    roles="negator reply",
    classes="pros cons definite no_answer no_target remark",
    weights={"heading": 0.35},
)
def read_headings(sentence: Sentence) -> None:
    """A heading judges what is listed under it: "Pros: size, price", "lo peor, la almohada"."""
    tree, classes = sentence.tree, sentence.grammar.classes
    marks = {trigger.node for trigger in sentence.with_role("colon")}
    marks |= {t.stop for t in sentence.terms.values() if tree.form(t.stop - 1, 1) in (",", "-")}
    for mark in sorted(marks):
        words = _heading_before(sentence, mark)
        is_denied = _is_answered_no(sentence, mark)
        if words and is_denied and tree.words[mark - 1].pos not in ("ADJ", "ADV", "INTJ"):
            for term in filter(None, map(sentence.terms.get, words)):
                term.scale("heading", range(mark, mark + 2), 0.0)
                term.settled = True
        named = [i for i in words if tree.words[i].form in classes["pros"] | classes["cons"]]
        others = (i for i in words if i not in named and not sentence.is_a(i, "no_target"))
        if len(named) != 1 or any(tree.words[i].pos not in ("DET", "PRON", "ADP") for i in others):
            continue
        listed = _noun_phrase(sentence, mark + 1)
        is_list = bool(listed) and not _is_a_subject(sentence, listed)
        if tree.words[mark].form != ":" and not is_list:
            continue
        if tree.words[mark].form == "," and not sentence.is_a(words[0], "definite"):
            continue  # "good, the train"
        for node in words:
            sentence.terms.pop(node, None)
        is_named = is_list and _names_something(sentence, listed)
        # "Worst: nothing" gets a term of 0, so that the tagger leaves it alone.
        if is_named or (not sentence.terms and is_denied):
            sign = is_named * (1 if tree.words[named[0]].form in classes["pros"] else -1)
            term = sentence.add_term(words.start, mark, named[0])
            term.assign("heading", words, sign * sentence.weights["heading"])
            term.settled, term.names_a_thing = True, False


def _is_a_subject(sentence: Sentence, words: range) -> bool:
    tree = sentence.tree
    followed = tree.form(words[-1], 1) and tree.words[words.stop].pos in ("VERB", "AUX")
    return bool(followed) or any(tree.relations[i] == "nsubj" and tree.heads[i] > i for i in words)


def _names_something(sentence: Sentence, words: range) -> bool:
    """Not as a count does, or "no complaints" and "N/A"."""
    first = sentence.tree.words[words[0]]
    if first.pos == "NUM" or sentence.trigger(words[0], "negator"):
        return False
    nouns = (sentence.tree.words[i] for i in words if sentence.tree.words[i].pos in _NOUNS)
    empty = sentence.grammar.classes["no_answer"]
    return any(len(noun.form) > 1 and not noun.is_in(empty) for noun in nouns)


def _is_answered_no(sentence: Sentence, mark: int) -> bool:
    """As with "none", "N/A" and "nothing to add", but not "no time" or "nothing changes"."""
    words, empty = sentence.tree.words, sentence.grammar.classes["no_answer"]
    after = words[mark + 1 : min(sentence.stop, mark + MAX_REACH)] * (words[mark].form == ":")
    answer = list(takewhile(lambda word: word.pos != "PUNCT" or word.form == "/", after))
    if answer and "reply" in sentence.grammar.roles.get(answer[0].form, ()):
        is_bare = answer[0].pos != "DET" or len(answer) == 1
        acts = any(word.pos == "VERB" and "remark" not in word.classes for word in answer)
        return is_bare and not acts and all(w.is_in(empty) or w.pos in _LITTLE for w in answer)
    return (joined := "".join(word.form for word in answer)) in empty and not joined.isalpha()


def _heading_before(sentence: Sentence, mark: int) -> range:
    for start in range(mark - 1, max(sentence.start, mark - _LONGEST_HEADING) - 1, -1):
        if start == sentence.start or sentence.tree.words[start - 1].pos == "PUNCT":
            return range(start, mark)
    return range(0)


def _noun_phrase(sentence: Sentence, start: int) -> range:
    """The plain noun phrase that starts at a word, or an empty range."""
    words, stop = sentence.tree.words, start
    while stop < min(sentence.stop, start + MAX_REACH) and words[stop].pos in _IN_NOUN_PHRASE:
        stop += 1
    return range(start, stop if any(words[i].pos in _NOUNS for i in range(start, stop)) else start)
