"""Opinions with no opinion word of their own, which a heading or another clause supplies."""

from ..rule import CLEAR, rule
from ..sentence import Sentence
from ..terms import Trigger
from ..tree import MAX_REACH

_NOUNS = "NOUN", "PROPN"
_IN_NOUN_PHRASE = frozenset({"DET", "PRON", "ADJ", "NUM", *_NOUNS})
_LONGEST_HEADING = 3  # words
_ENDS = frozenset({"", ".", ",", ";", "!", "...", ")"})


@rule(
    "heading",
    triggers="colon",
    cue=lambda word, classes: word.form in classes["pros"] or word.form in classes["cons"],
    roles="negator",
    classes="pros cons definite no_answer no_target",
    weights={"heading": 0.35},
)
def read_headings(sentence: Sentence) -> None:
    """A heading judges what is listed under it: "Pros: size, price", "lo peor, la almohada"."""
    tree, classes = sentence.tree, sentence.grammar.classes
    marks = {trigger.node for trigger in sentence.with_role("colon")}
    marks |= {t.stop for t in sentence.terms.values() if tree.form(t.stop - 1, 1) in (",", "-")}
    for mark in sorted(marks):
        words = _heading_before(sentence, mark)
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
        if is_list and _names_something(sentence, listed):
            sign = 1 if tree.words[named[0]].form in classes["pros"] else -1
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


def _heading_before(sentence: Sentence, mark: int) -> range:
    for start in range(mark - 1, max(sentence.start, mark - _LONGEST_HEADING) - 1, -1):
        if start == sentence.start or sentence.tree.words[start - 1].pos == "PUNCT":
            return range(start, mark)
    return range(0)


@rule(
    "exception",
    triggers="exception negator",
    roles="contrast quantifier",
    classes="additive definite everything so_much",
    weights={"exception": -0.55, **CLEAR},
)
def read_exceptions(sentence: Sentence) -> None:
    """What an opinion leaves out gets the opposite: "all good except the wifi", "I liked the
    songs but not the plot", "the pasta was great, but the pizza wasn't".
    """
    clear = [t for t in sentence.terms.values() if abs(t.value) >= sentence.weights["clear"]]
    if not clear:
        return
    found = [(t, _excepted(sentence, t)) for t in sentence.with_role("exception")]
    for trigger in sentence.with_role("negator"):
        if trigger.used or "quantifier" in trigger.roles or trigger.node <= clear[0].node:
            continue
        # In "the bed wasn't soft, and the sofa wasn't" the two agree.
        if not any(term.negated for term in clear if term.node < trigger.node):
            found.append((trigger, _denied_after(sentence, trigger) or _denied(sentence, trigger)))
    for trigger, words in found:
        nouns = [i for i in words if sentence.tree.words[i].pos in _NOUNS]
        if nouns and not any(term.start <= words[-1] and words[0] < term.stop for term in clear):
            noun = sentence.tree.top(nouns)
            term = sentence.add_term(noun, noun + 1, noun)
            main = min(clear, key=lambda own: (own.node > noun, abs(own.node - noun)))
            value = sentence.weights["exception"] * max(-1.0, min(main.value, 1.0))
            term.assign("exception", sentence.use(trigger), value)
            term.settled = True


def _noun_phrase(sentence: Sentence, start: int) -> range:
    """The plain noun phrase that starts at a word, or an empty range."""
    words, stop = sentence.tree.words, start
    while stop < min(sentence.stop, start + MAX_REACH) and words[stop].pos in _IN_NOUN_PHRASE:
        stop += 1
    return range(start, stop if any(words[i].pos in _NOUNS for i in range(start, stop)) else start)


def _excepted(sentence: Sentence, trigger: Trigger) -> range:
    """ "apart from" may also add a thing, unless all the others have been spoken of."""
    words, first = _noun_phrase(sentence, trigger.tokens.stop), trigger.tokens.start
    if sentence.is_a(first, "additive"):
        near = range(max(sentence.start, first - MAX_REACH), min(sentence.stop, first + MAX_REACH))
        if not any(sentence.is_a(i, "everything") for i in near):
            return range(0)
    known = words and (sentence.is_a(words[0], "definite") or not sentence.is_a(first, "additive"))
    return words if known and sentence.tree.form(words[-1], 1) in _ENDS else range(0)


def _denied_after(sentence: Sentence, trigger: Trigger) -> range:
    """ "but not the plot"."""
    words = _noun_phrase(sentence, trigger.tokens.stop)
    if not words or not sentence.trigger(trigger.tokens.start - 1, "contrast"):
        return range(0)
    whole = sentence.is_a(words[0], "definite") and sentence.tree.form(words[-1], 1) in _ENDS
    return words if whole else range(0)


def _denied(sentence: Sentence, trigger: Trigger) -> range:
    """ "but the pizza wasn't", "el postre, no tanto"."""
    tree, last = sentence.tree, trigger.tokens[-1]
    last += tree.form(last, 1) in sentence.grammar.classes["so_much"]
    if tree.form(last, 1) not in _ENDS:
        return range(0)
    stop = start = trigger.tokens.start
    if tree.form(stop, -1) == "," or (tree.form(stop, -1) and tree.words[stop - 1].pos == "AUX"):
        stop = start = stop - 1
    while start > max(sentence.start, stop - MAX_REACH):
        if tree.words[start - 1].pos not in _IN_NOUN_PHRASE:
            break
        start -= 1
    opens = start > sentence.start and tree.words[start - 1].pos in ("PUNCT", "CCONJ")
    return range(start, stop) if opens and sentence.is_a(start, "definite") else range(0)
