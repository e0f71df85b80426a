"""Words that are in the lexicon but state no opinion where they stand."""

from ..rule import CLEAR, rule
from ..sentence import SEVERAL, Sentence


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
