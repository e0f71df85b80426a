"""Opinions that are not asserted: wishes, hopes, conditions and modals."""

from ..rule import rule
from ..sentence import Sentence
from ..terms import Trigger
from .clauses import COMPLEMENTS, PREDICATE, WITH_SUBCLAUSES, clause_words, is_presupposed
from .degree import COMPARATIVE, is_comparative


@rule(
    "wish", triggers="wish", classes="pointing personal", weights={"wish": -0.8, "bare_wish": -0.25}
)
def reverse_wishes(sentence: Sentence) -> None:
    """What is wished for is lacking: "I wish it were quiet", "ojalá fuera cómodo"."""
    tree = sentence.tree
    for term in list(sentence.terms.values()):
        if sentence.trigger(term.node, "wish") or is_presupposed(sentence, term):
            continue
        for node in clause_words(tree, term.node, COMPLEMENTS):
            head = tree.heads[node]
            wish = sentence.modifier(node, "wish")
            if not wish and tree.relations[node] in ("ccomp", "csubj"):
                wish = sentence.trigger(head, "wish")
            if wish and sentence.has(wish.node, "personal", "iobj", "obj"):
                break  # "I wish you a great day"
            if wish and wish.node < term.start and tree.relations[wish.node] != "parataxis":
                # Wishing a bad thing away, or wishing someone well, keeps its sign.
                is_praise = term.value > 0 and tree.words[node].pos != "NOUN"
                if is_praise or tree.children(node, "cop"):
                    factor = sentence.weights["wish"] if term.value > 0 else 1.0
                    term.scale("wish", sentence.use(wish), factor)
                    term.unreal = True
                break
    for wish in sentence.with_role("wish"):  # "I wish it had a lid", "if only it had one"
        opens = len(wish.tokens) > 1 and wish.tokens.start == sentence.start and not sentence.terms
        clauses = tree.children(wish.node, "ccomp") or [tree.heads[wish.node]] * opens
        for clause in () if wish.used else clauses:
            if sentence.weights["bare_wish"] and not sentence.has(clause, "personal", "nsubj"):
                term = sentence.add_term(wish.tokens.start, wish.tokens.stop, wish.node)
                term.assign("wish", wish.tokens, sentence.weights["bare_wish"])


@rule(
    "hope",
    triggers="hope",
    roles="contrast need",
    classes=f"attempt foresee speech definite pointing {COMPARATIVE}",
    weights={"hope": 0.0, "hoped_event": 0.2, "forecast": 0.7, "needed": -0.8, "dashed": -0.9},
)
def weaken_hopes(sentence: Sentence) -> None:
    """What was only hoped for or claimed may not be so: "it was supposed to be relaxing"."""
    tree = sentence.tree
    for term in sentence.terms.values():
        # "I want to thank you" does thank.
        if term.negated or term.settled or sentence.is_a(term.node, "speech"):
            continue
        if is_presupposed(sentence, term):
            continue
        for node in clause_words(tree, term.node, COMPLEMENTS):
            if sentence.has(node, "definite", "det"):
                break  # "we wanted to try the lovely soup"
            hope = sentence.trigger(tree.heads[node], "hope")
            if not (hope and hope.node < node and _is_hoped_for(sentence, node, hope)):
                continue
            if term.value > 0 or (sentence.is_a(hope.node, "foresee") and not term.kind):
                dashed = any(t.node > term.node for t in sentence.with_role("contrast"))
                hoped = "hoped_event" if term.kind else "hope"
                weight = "forecast" if term.entry is None else hoped
                weight = "dashed" if dashed and term.value > 0 else weight
                if "need" in hope.roles and is_comparative(sentence, term):
                    weight = "needed"  # "it needs a better lens"
                term.scale("hope", hope.tokens, sentence.weights[weight])
                break


def _is_hoped_for(sentence: Sentence, node: int, hope: Trigger) -> bool:
    """One tries to do a thing, but tries a dish by eating it."""
    is_attempt = sentence.is_a(hope.node, "attempt")
    relations = ("xcomp", "ccomp") if is_attempt else ("xcomp", "ccomp", "obj", "obl")
    return sentence.tree.relations[node] in relations


@rule(
    "condition",
    triggers="condition",
    classes="pointing",
    weights={"condition": 0.25, "conditional_event": 0.0},
)
def weaken_conditions(sentence: Sentence) -> None:
    """A condition is not a claim: "if the food is good, we'll stay"."""
    for term in sentence.terms.values():
        for node in clause_words(sentence.tree, term.node, WITH_SUBCLAUSES):
            condition = sentence.modifier(node, "condition")
            if condition and sentence.tree.relations[condition.node] == "mark":
                if not (term.settled or is_presupposed(sentence, term)):
                    weight = "conditional_event" if term.kind else "condition"
                    term.scale("condition", condition.tokens, sentence.weights[weight])
                break


@rule(
    "modal",
    triggers="modal",
    roles="condition duty",
    classes=f"perfect personal pointing {COMPARATIVE}",
    weights={"modal": 0.3, "modal_trouble": 0.6, "counterfactual": -0.5, "averted": -0.15},
)
def weigh_modals(sentence: Sentence) -> None:
    """What could or should be so is not: "could be cleaner", "would have been nice"."""
    tree = sentence.tree
    for term in sentence.terms.values():
        if term.negated or term.unreal or term.settled or is_presupposed(sentence, term):
            continue
        if "negator" in sentence.grammar.roles.get(tree.words[term.start].trigger, ()):
            continue  # the phrase in "I would never go again"
        for node in clause_words(tree, term.node, PREDICATE):
            modal = sentence.modifier(node, "modal") or sentence.trigger(node, "modal")
            if not (modal and (modal.node == node or tree.relations[modal.node] in ("aux", "cop"))):
                continue
            past = sentence.has(node, "perfect", "aux")
            clauses = tree.children(node, "advcl", "csubj", "acl")
            iffy = any(sentence.modifier(clause, "condition") for clause in clauses)
            # "the rooms should be clean" demands, and "you should be fine" only expects.
            by_a_person = sentence.has(node, "personal", "nsubj")
            owed = "duty" in modal.roles and not by_a_person
            if "Degree=Sup" in tree.features[term.node] and not iffy:
                break  # "it might have been the best meal of my life"
            unreal = past or iffy or owed or is_comparative(sentence, term)
            if term.value > 0 and unreal and (past or tree.words[term.node].pos != "VERB"):
                weight = "counterfactual"
            elif term.value < 0 and ((past and not by_a_person) or is_comparative(sentence, term)):
                weight = "averted"
            elif tree.words[term.node].pos != "VERB":
                weight = "modal" if term.value > 0 else "modal_trouble"
            else:
                break  # "I would recommend it" is only polite
            term.scale("modal", modal.tokens, sentence.weights[weight])
            term.unreal = True
            break
