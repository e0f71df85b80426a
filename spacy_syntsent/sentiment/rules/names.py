"""Names, which are no opinions, though they may be made of words that are."""

from ..rule import rule
from ..sentence import Sentence
from ..terms import Term

_NAME_PARTS = "compound", "flat", "amod"


@rule(
    "names",
    cue=lambda word, _: word.text.istitle(),
    classes="definite first_name naming_word plain_opinion reviewed_classes",
)
def skip_names(sentence: Sentence) -> None:
    """Nothing is scored inside a name: "We met Joy at the Grand Hotel"."""
    words = sentence.tree.words
    for term in sentence.candidates("names"):
        inner = range(max(term.start, sentence.start + 1), term.stop)
        nodes = [node for node in inner if _is_a_first_name(sentence, node)]  # "lo hizo Milagros"
        if words[term.start].form[0] != "#" and _is_within_a_name(sentence, term):
            nodes.append(term.stop - 1)
        if any(words[node].text.istitle() and is_a_name(sentence, node) for node in nodes):
            del sentence.terms[term.node]


def _is_a_first_name(sentence: Sentence, node: int) -> bool:
    return sentence.tree.words[node].form in sentence.grammar.classes["first_name"]


def is_a_name(sentence: Sentence, node: int) -> bool:
    """Tell whether a word of the lexicon that has a capital is a name, or part of one."""
    if not _stands_as_a_name(sentence, node) or _is_only_stressed(sentence, node):
        return False
    # In A Headline Every Word Has A Capital.
    words = sentence.tree.words[sentence.start : sentence.stop]
    return any(word.text.islower() and word.text.isalpha() for word in words)


def _is_within_a_name(sentence: Sentence, term: Term) -> bool:
    """Or, as a phrase, runs into one: "at Best Western"."""
    words = sentence.tree.words
    goes_on = len(sentence.tree.form(term.stop - 1, 1)) > 1 and words[term.stop].text.istitle()
    goes_on = goes_on and words[term.start].pos in ("ADP", "DET")
    return goes_on or not any(word.text.islower() for word in words[term.start : term.stop - 1])


def _is_only_stressed(sentence: Sentence, node: int) -> bool:
    """People give capitals to plain praise: "it has Great Sound", unlike "the Great Wall"."""
    tree = sentence.tree
    if not sentence.is_a(node, "plain_opinion") or not tree.form(node, 1):
        return False
    if tree.form(node, -1) and tree.relations[node - 1] == "case":
        return False  # "we ate at Best Burgers"
    goes_on = len(tree.form(node, 2)) > 1 and tree.words[node + 2].text.istitle()
    return sentence.names_a(node + 1, "reviewed_classes") and not goes_on


def _stands_as_a_name(sentence: Sentence, node: int) -> bool:
    tree = sentence.tree
    head, relation = tree.words[tree.heads[node]], tree.relations[node]
    if node > sentence.start and not tree.children(node, "det", "amod", "advmod", "cop"):
        # "we spoke to Lucky", "our guide, Sunny, was"
        set_off = tree.form(node, -1) == "," == tree.form(node, 1) and relation != "conj"
        if set_off or (relation == "obl" and tree.words[node - 1].pos == "ADP"):
            return True
    if _is_introduced(sentence, node) or _has_a_surname(sentence, node):
        return True
    if sentence.is_a(node, "first_name") and not tree.children(node, "det", "amod", "obj", "ccomp"):
        is_noun = tree.form(node, -1).isalpha() and tree.words[node].pos in ("NOUN", "PROPN")
        return is_noun or relation not in ("amod", "root")  # "this is Joy", but "it is Rich"
    if node == sentence.start:
        word = tree.words[node]
        common = word.derivation or (word.entry and word.entry.kind)
        if relation == "nsubj" and tree.words[node].pos == "ADJ" and head.pos == "VERB":
            return not tree.children(node, "det")  # "Nifty falls"
        return tree.words[node].pos == "PROPN" and (
            (relation in ("nsubj", "vocative") and not common)
            or (relation == "compound" and head.text.istitle())
            or any(tree.words[part].text.istitle() for part in tree.children(node, "flat"))
        )
    bare = relation in ("nsubj", "obj", "iobj", "appos") and not tree.children(node, "det", "amod")
    if tree.words[node].pos == "PROPN" or (tree.words[node].pos == "NOUN" and bare):
        return True
    if _is_in_a_title(sentence, node):
        return True
    if relation not in _NAME_PARTS or not head.text.istitle():
        return False
    # "the Great Wall" is a name; "a Great Time" and "Great Food" are only enthusiasm.
    top = tree.heads[node]
    named = tree.relations[top] == "appos" or sentence.has(top, "definite", "det")
    return head.pos == "PROPN" or named


def _has_a_surname(sentence: Sentence, node: int) -> bool:
    """As in "Sunny Smith", and not in "Sunny Beach", which the tables know as a thing."""
    if not _is_a_first_name(sentence, node) or node + 1 == sentence.stop:
        return False
    after = sentence.tree.words[node + 1]
    return after.pos == "PROPN" and after.text.istitle() and not after.is_in(sentence.nouns.rows)


def _is_introduced(sentence: Sentence, node: int) -> bool:
    """As in "my name is Joy", "a guide called Lucky" and "our waiter Happy was rude"."""
    tree = sentence.tree
    if node == sentence.start:
        return False
    before = node - 1 - (tree.words[node - 1].pos == "AUX" and node - 1 > sentence.start)
    if sentence.is_a(before, "naming_word"):
        is_owned = sentence.has(before, "definite", "nmod", "det")
        return is_owned or before == node - 1
    acts = tree.form(node, 1) and tree.words[node + 1].pos in ("AUX", "VERB")
    return bool(acts) and tree.words[node - 1].pos == "NOUN" and sentence.is_a_person(node - 1)


def _is_in_a_title(sentence: Sentence, node: int) -> bool:
    """Several capitalised words after a verb or a preposition: "we watched Despicable Me"."""
    words, first = sentence.tree.words, node
    while first > sentence.start and words[first - 1].text.istitle():
        first -= 1
    several = first < node or (node + 1 < sentence.stop and words[node + 1].text.istitle())
    if first > sentence.start + 1 and words[first - 2].pos == "ADP":
        first -= sentence.is_a(first - 1, "definite")  # "at the Best Western"
    return several and first > sentence.start and words[first - 1].pos in ("ADP", "VERB")
