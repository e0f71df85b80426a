"""How much: intensifiers, downtoners, excess and the forms of a word."""

from collections.abc import Sequence

from ..rule import rule
from ..sentence import SEVERAL, Sentence
from ..tables.words import Word
from ..terms import Boost, Term, Trigger

_MOST_STACKED = 3
_DEGREE = frozenset({"degree", "noun_degree"})
_GRADABLE = ("ADJ", "ADV")


@rule("intensifier")
def intensify(sentence: Sentence, term: Term, tokens: Sequence[int], factor: float) -> None:
    """A word that strengthens: "very good"."""
    if term.value:
        term.boosts += (Boost(tokens, factor),)
    term.scale("intensifier", tokens, factor)


@rule("downtoner", weights={"less_bad": 1 / 3})
def tone_down(sentence: Sentence, term: Term, tokens: Sequence[int], factor: float) -> None:
    """A word that weakens or reverses: "a bit slow". "Less noisy" is only faint praise."""
    faint = factor < 0 and term.value < 0
    term.scale("downtoner", tokens, factor * (sentence.weights["less_bad"] if faint else 1))


@rule("degree", triggers="degree noun_degree", roles="exception", parts=[intensify, tone_down])
def grade(sentence: Sentence) -> None:
    """Degree words multiply their term, the nearest in full: "really very good", "a bit slow"."""
    for term in list(sentence.terms.values()):
        for position, trigger in enumerate(degree_words(sentence, term)):
            factor = sentence.grammar.factors[trigger.key][min(position, 1)]
            part = intensify if factor >= 1 else tone_down
            if part.name in sentence.rules:
                part(sentence, term, sentence.use(trigger), factor)


def degree_words(sentence: Sentence, term: Term) -> list[Trigger]:
    """Those that depend on the term, on one another, or stand right before it; nearest first."""
    tree, node = sentence.tree, term.node
    attached = sentence.attached.get(node, ())
    follows_trigger = term.start - 1 in sentence.triggers
    if not follows_trigger and all(_DEGREE.isdisjoint(t.roles) for t in attached):
        return []
    pos = tree.words[node].pos
    roles = {"noun_degree"} if pos == "NOUN" else {"degree"}
    if pos in ("NOUN", "PROPN", "X", "") or term.stop - term.start > 1:
        roles = {"degree", "noun_degree"}
    found = [
        trigger
        for trigger in attached
        if roles & trigger.roles
        and tree.relations[trigger.node] in ("advmod", "amod", "obl", "det")
        # "todo perfecto menos la cama"
        and not (pos == "ADJ" and trigger.node > node and "exception" in trigger.roles)
        # "so the value is safe"
        and not any(trigger.node < subject < node for subject in tree.children(node, "nsubj"))
    ]
    if (maker := sentence.triggers.get(term.start - 1)) and maker.gave_value:
        found.append(maker)  # for the sake of "far" in "far too sweet"
    for trigger in found:  # the list grows as it is read
        if len(found) < _MOST_STACKED and (inner := sentence.modifier(trigger.node, "degree")):
            found.append(inner)
    start = term.start
    farthest = term.start - 2 * _MOST_STACKED
    while start > farthest and (before := sentence.trigger(start - 1, "degree")):
        is_one_word = len(before.tokens) == 1 and tree.words[before.node].pos != "ADV"
        if before.gave_value or (pos == "NOUN" and is_one_word):
            break
        found.append(before)
        start = before.tokens.start
    distinct = {trigger.node: trigger for trigger in found if not trigger.gave_value}
    distinct.pop(node, None)
    return sorted(distinct.values(), key=lambda t: abs(t.node - node))[:_MOST_STACKED]


@rule("intensifier", cues=[SEVERAL], weights={"high_praise": 0.4, "opposite_intensifier": 1.3})
def intensify_by_opposites(sentence: Sentence) -> None:
    """A bad word right before high praise only strengthens it: "stupidly good", "scary smart"."""
    tree, terms = sentence.tree, sentence.terms
    for term in [term for term in terms.values() if term.prior < 0 and term.stop in terms]:
        praise = terms[term.stop]
        modifies = tree.heads[term.node] == praise.node and (
            tree.relations[term.node] == "advmod"
            or (tree.words[praise.node].pos == "ADJ" and tree.relations[term.node] == "amod")
        )
        if modifies and praise.prior >= sentence.weights["high_praise"] and not term.shifted:
            intensify(sentence, praise, [term.node], sentence.weights["opposite_intensifier"])
            del terms[term.node]


@rule("coordination", triggers="degree", distant=True)
def share_degree(sentence: Sentence) -> None:
    """An intensifier reaches a bare conjunct of the same sign: "very friendly and helpful"."""
    tree = sentence.tree
    for term in sentence.terms.values():
        first = sentence.terms.get(tree.heads[term.node])
        if not (first and first.boosts) or term.shifted or tree.relations[term.node] != "conj":
            continue
        if term.start - first.stop == 1 and term.prior * first.value > 0:
            tokens, factor = first.boosts[0]
            term.scale("coordination", tokens, factor**0.5)


_FORMS = {"superlative": 1.25, "diminutive": 0.85, "elongation": 1.25}


def _is_shouted(word: Word) -> bool:
    return len(word.text) > 2 and word.text.isupper() and word.text.isalpha()


@rule(
    "forms",
    cue=lambda word, _: word.derivation in _FORMS or _is_shouted(word),
    weights={**_FORMS, "capitals": 1.15},
)
def weigh_forms(sentence: Sentence) -> None:
    """How the word itself is written: "nicest", "carillo", "goooood", "it was AWFUL"."""
    words = sentence.tree.words
    for term in sentence.candidates("forms"):
        word = words[term.node]
        if word.derivation in _FORMS and term.stop - term.start == 1:
            term.scale("forms", [term.node], sentence.weights[word.derivation])
        around = range(sentence.start, sentence.stop)
        if _is_shouted(word) and any(words[i].text.islower() for i in around):
            term.scale("forms", [term.node], sentence.weights["capitals"])


@rule(
    "excess",
    triggers="excess",
    roles="negator contrast",
    classes="quantity never_excessive",
    weights={"excess": -0.4},
)
def mark_excess(sentence: Sentence) -> None:
    """Too much of anything is a fault: "too sweet", "too many rules", "demasiado grande"."""
    tree = sentence.tree
    for trigger in sentence.with_role("excess"):
        node = trigger.tokens.stop
        if node == sentence.stop:
            continue
        word, term = tree.words[node], sentence.terms.get(node)
        quantity = tree.words[trigger.node].pos == "DET" or sentence.is_a(node, "quantity")
        graded = word.pos in _GRADABLE or (tree.heads[trigger.node] == node and word.pos != "PUNCT")
        if word.pos in ("VERB", "AUX") and "VerbForm=Fin" in tree.features[node]:
            continue  # "Acme too boards the train"
        if not (quantity or graded) or sentence.trigger(node, "contrast"):
            continue
        # In "not too friendly" and "too cute" the word is a plain intensifier.
        negated = any(sentence.trigger(trigger.node - back, "negator") for back in (1, 2, 3))
        if term and term.prior > 0 and (negated or sentence.is_a(node, "never_excessive")):
            continue
        weight = sentence.weights["excess"]
        if not term or term.value > weight:
            term = term or sentence.add_term(node, node + 1, node)
            term.assign("excess", sentence.use(trigger), weight)
            trigger.gave_value = True


COMPARATIVE = "comparative more"  # the classes that `is_comparative` reads


def is_comparative(sentence: Sentence, term: Term) -> bool:
    """ "better", "happier", "more helpful", "más cómodo"."""
    tree, node = sentence.tree, term.node
    return (
        "Degree=Cmp" in tree.features[node]
        or tree.words[node].derivation == "comparative"
        or tree.words[term.stop - 1].form in sentence.grammar.classes["comparative"]
        or sentence.beside(node, -1, "more")
    )
