"""Words that are in the lexicon but state no opinion where they stand."""

from ..rule import CLEAR, rule
from ..sentence import SEVERAL, Sentence
from ..tables.nouns import PERSON, names_in
from ..terms import Term

_NAME_PARTS = ("compound", "flat", "amod")


@rule(
    "names",
    cue=lambda word, _: word.text.istitle(),
    classes="definite first_name plain_opinion reviewed_classes",
)
def skip_names(sentence: Sentence) -> None:
    """Nothing is scored inside a name: "We met Joy at the Grand Hotel"."""
    words = sentence.tree.words
    names = [
        term.node
        for term in sentence.terms.values()
        if words[term.stop - 1].text.istitle()
        and _is_within_a_name(sentence, term)
        and words[term.start].form[0] != "#"
        and _is_name(sentence, term.stop - 1)
        and not _is_only_stressed(sentence, term.stop - 1)
    ]
    # In A Headline Every Word Has A Capital.
    if names and any(word.text.islower() for word in words[sentence.start : sentence.stop]):
        for node in names:
            del sentence.terms[node]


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


def _is_name(sentence: Sentence, node: int) -> bool:
    tree = sentence.tree
    head, relation = tree.words[tree.heads[node]], tree.relations[node]
    if node > sentence.start and not tree.children(node, "det", "amod", "advmod", "cop"):
        # "we spoke to Lucky", "our guide, Sunny, was"
        set_off = tree.form(node, -1) == "," == tree.form(node, 1) and relation != "conj"
        if set_off or (relation == "obl" and tree.words[node - 1].pos == "ADP"):
            return True
    if sentence.is_a(node, "first_name") and not tree.children(node, "det", "amod", "obj", "ccomp"):
        return relation not in ("amod", "root")
    if node == sentence.start:
        common = tree.words[node].derivation or (
            node in sentence.terms and sentence.terms[node].kind
        )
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
    named = tree.relations[top] == "appos" or sentence.child(top, "definite", "det") is not None
    return head.pos == "PROPN" or named


def _is_in_a_title(sentence: Sentence, node: int) -> bool:
    """Several capitalised words after a verb or a preposition: "we watched Despicable Me"."""
    words, first = sentence.tree.words, node
    while first > sentence.start and words[first - 1].text.istitle():
        first -= 1
    several = first < node or (node + 1 < sentence.stop and words[node + 1].text.istitle())
    if first > sentence.start + 1 and words[first - 2].pos == "ADP":
        first -= sentence.is_a(first - 1, "definite")  # "at the Best Western"
    return several and first > sentence.start and words[first - 1].pos in ("ADP", "VERB")


@rule(
    "people",
    cue=lambda word, _: "circumstance" in word.classes,
    triggers="negator up down",
    classes="circumstance people",
)
def skip_circumstances(sentence: Sentence) -> None:
    """How a person is placed in life is no opinion: "my unemployed neighbour took the bus"."""
    tree = sentence.tree
    for node in list(sentence.terms):
        for word, relation, head in tree.climb(node):
            if relation not in ("amod", "nmod", "compound"):
                break
            if sentence.is_a(word, "circumstance") and _is_a_person(sentence, head):
                del sentence.terms[node]
                break


def _is_a_person(sentence: Sentence, noun: int) -> bool:
    row = sentence.nouns.find(sentence.tree, noun)
    return sentence.is_a(noun, "people") or bool(row and PERSON in names_in(row.classes))


@rule("misspelling", cue=lambda word, _: word.misspelt)
def correct_spelling(sentence: Sentence) -> None:
    """Show that a word was read as the one that it is clearly meant to be: "terible"."""
    for term in sentence.terms.values():
        if sentence.tree.words[term.node].misspelt:
            term.scale("misspelling", [term.node], 1.0)


@rule("fillers", cue=lambda word, classes: word.form in classes["filler"], classes="filler")
def skip_fillers(sentence: Sentence) -> None:
    """A word that only opens a remark: "Well, the train leaves at nine", "Bueno, ya veremos"."""
    tree, fillers = sentence.tree, sentence.grammar.classes["filler"]
    for term in list(sentence.terms.values()):
        node = term.node
        if tree.words[node].form in fillers and term.stop - term.start == 1:
            opens = node == sentence.start or tree.words[node - 1].pos in ("CCONJ", "PUNCT")
            paused = (
                opens and tree.form(node, 1) in (",", "...") and not tree.children(node, "conj")
            )
            more = any(word.form.isalpha() for word in tree.words[node + 1 : sentence.stop][:4])
            # "bueno para una noche"
            describes = tree.form(node, 1) and tree.words[node + 1].pos in ("NOUN", "ADP", "CCONJ")
            if more and (paused or (tree.relations[node] == "discourse" and not describes)):
                del sentence.terms[node]


@rule("prevailing", cues=[SEVERAL], weights={"prevailing": 0.35, **CLEAR}, distant=True)
def let_complaints_prevail(sentence: Sentence) -> None:
    """Praise that is part of a complaint is none: "a perfect mess", "they ruined a lovely day"."""
    tree, terms = sentence.tree, sentence.terms
    weight = sentence.weights["prevailing"]
    weakened = set()
    for term in terms.values():
        noun = terms.get(term.noun) if term.noun is not None and term.kind else None
        if (
            noun and noun.value * term.value < 0 and term.node not in sentence.triggers
        ):  # "it cleared the infection"
            noun.scale("prevailing", [term.node], 0.0)
            continue
        relation, head = tree.relations[term.node], tree.heads[term.node]
        above = terms.get(head)
        if above and relation in ("amod", "advmod"):
            if term.prior < -sentence.weights["clear"] and above.prior > 0:
                if head not in weakened:
                    weakened.add(head)
                    above.scale("prevailing", [term.node], weight)
                continue
        elif relation == "amod" and tree.relations[head] in ("obj", "nmod"):
            above = terms.get(tree.heads[head])
        elif relation not in ("obj", "nmod"):
            continue
        if above and term.prior > 0 and above.prior < -sentence.weights["clear"]:
            weakened.add(term.node)
            term.scale("prevailing", [above.node], weight)


@rule(
    "courtesy",
    cue=lambda word, _: "courtesy" in word.classes,
    classes="courtesy",
    weights={"courtesy": 0.1},
)
def skip_courtesies(sentence: Sentence) -> None:
    """Bare thanks only close a message, unlike "thanks so much" and "thanks for the refund"."""
    tree = sentence.tree
    for term in sentence.terms.values():
        after = tree.form(term.stop - 1, 1)
        bare = sentence.is_a(term.start, "courtesy") and not term.shifted
        bare = bare and term.stop - term.start <= 2 and after in ("", ",", ".")
        # "Many thanks, Ana"
        signed = sentence.is_a(term.stop - 1, "courtesy") and after == ","
        last = tree.words[sentence.stop - 1]
        if bare or (signed and sentence.stop == term.stop + 2 and last.text.istitle()):
            term.scale("courtesy", [term.node], sentence.weights["courtesy"])
