"""Who people are and how they are placed in life, which is no opinion.

The parser often misreads such words, so their order is trusted before the tree.
"""

from collections.abc import Iterator
from itertools import product

from ..rule import rule
from ..sentence import Sentence
from ..tables.grammar import PEOPLE
from ..tables.words import Word
from ..tree import MAX_REACH

_LASTING = frozenset({PEOPLE, "disability"})
OF_PEOPLE = _LASTING | {"circumstance"}
_PARTS = "amod", "advmod", "case", "compound", "det"
_REACH = 4  # words, on each side


@rule(
    "people",
    signs="circumstance disability",
    classes="also_of_things causing description own people",
)
def skip_descriptions(sentence: Sentence) -> None:
    """How a person lives is no opinion: "my unemployed neighbour", "he has limited mobility"."""
    for words, key in descriptions(sentence):
        for term in filter(None, map(sentence.terms.get, words)):
            if not key.startswith("NOUN") or (term.start in words and term.stop - 1 in words):
                del sentence.terms[term.node]


def descriptions(sentence: Sentence) -> Iterator[tuple[range, str]]:
    """Yield each run of words that says who someone is, with its key in the grammar's `stand_ins`.

    The key is "" where the person is named without them: "my hard of hearing neighbour".
    """
    stop = sentence.start
    for node in range(sentence.start, sentence.stop):
        if node >= stop and (words := _description_at(sentence, node, OF_PEOPLE)):
            is_lasting = len(words) > 1 or bool(_description_at(sentence, node, _LASTING))
            while len(words) < MAX_REACH and (
                more := _description_at(sentence, words.stop, _LASTING)
            ):
                words = range(words.start, more.stop)
            if described := _with_key(sentence, words, is_lasting):
                stop = described[0].stop
                yield described


def _description_at(sentence: Sentence, node: int, classes: frozenset[str]) -> range | None:
    """Return a word of these classes or, if it is in one, the longest listed description."""
    tree, listed = sentence.tree, sentence.grammar.formulas["description"].whole
    if node == sentence.stop or classes.isdisjoint((word := tree.words[node]).classes):
        return None
    starts = range(max(node - _REACH, sentence.start), node + 1)
    stops = range(min(node + _REACH, sentence.stop), node, -1)
    for start, stop in product(starts, stops) if PEOPLE not in word.classes else ():
        forms = [word.form for word in tree.words[start:stop]]
        if "".join(forms).replace("-", "") in listed and "-" not in (forms[0], forms[-1]):
            return range(start, stop)
    acts = "VerbForm=Fin" in tree.features[node] or bool(tree.children(node, "obj", "ccomp"))
    acts = acts and not (_is_a_group(word) and word.form in sentence.grammar.classes[PEOPLE])
    is_harm = tree.relations[node] == "xcomp" and sentence.is_a(tree.heads[node], "causing")
    if (word.pos == "VERB" and acts) or is_harm or word.form in sentence.grammar.stand_ins:
        return None  # "they disabled my card", "it left my son deaf", "the waitress"
    return range(node, node + 1)


def _with_key(sentence: Sentence, words: range, is_lasting: bool) -> tuple[range, str] | None:
    """Tell how some words stand to a person. A black screen and a sick joke are no people."""
    tree, top, before = sentence.tree, sentence.tree.top(words), words.start - 1
    head, relation = tree.heads[top], tree.relations[top]
    if _names_a_person(sentence, words.stop) or (is_lasting and _names_a_person(sentence, before)):
        return _with_parts(sentence, words, "advmod"), ""
    groups = list(filter(_is_a_group, tree.words[words.start : words.stop]))
    nouns = [word for word in groups if word.pos in ("NOUN", "PROPN")]
    modifies = relation in ("amod", "compound") or (relation == "nmod" and not nouns)
    if modifies and sentence.is_a_person(head):
        return _with_parts(sentence, words, *_PARTS), ""
    has = relation == "obj" and sentence.is_a(head, "own")
    follows_be = before >= sentence.start and tree.words[before].pos == "AUX"
    verbs = [head] if has else [*words, *[before] * follows_be]
    subjects = (subject for verb in verbs for subject in tree.children(verb, "nsubj"))
    if is_lasting and all(map(sentence.is_a_person, subjects)):
        is_predicate = follows_be and (head == before or relation not in ("nsubj", *_PARTS))
        if is_predicate or tree.children(top, "cop"):
            return words, "NOUN" if nouns and tree.children(top, *_PARTS) else "ADJ"
        if has and not groups:
            return _with_parts(sentence, words, *_PARTS), "CIRCUMSTANCE"
    if nouns and relation != "compound":
        is_plural = any(noun.form != noun.lemma and noun.form[-1] in "sn" for noun in nouns)
        return words, "NOUNS" if is_plural else "NOUN"
    return (words, "ADJ") if groups else None


def _is_a_group(word: Word) -> bool:
    return PEOPLE in word.classes and "also_of_things" not in word.classes


def _names_a_person(sentence: Sentence, node: int) -> bool:
    if not sentence.start <= node < sentence.stop:
        return False
    return sentence.tree.words[node].pos in ("NOUN", "ADJ") and sentence.is_a_person(node)


def _with_parts(sentence: Sentence, words: range, *relations: str) -> range:
    """Take in the words of "limited mobility" and "con movilidad reducida"."""
    tree, start, stop = sentence.tree, words.start, words.stop
    near = range(max(sentence.start, start - _REACH), min(sentence.stop, stop + _REACH))

    def belongs(node: int) -> bool:
        is_part = node in near and tree.relations[node] in relations
        is_part = is_part or (node in near and tree.words[node].form == "-")
        return is_part and start - 1 <= tree.heads[node] < stop

    while belongs(start - 1):
        start -= 1
    while belongs(stop):
        stop += 1
    return range(start, stop)
