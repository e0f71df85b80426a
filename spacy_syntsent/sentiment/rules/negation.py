"""What negation does to a term. `scope` says which terms it reaches."""

from ..sentence import Sentence
from ..terms import Term
from .degree import is_comparative
from .scope import Negator, negators_in_window, negators_over, settle_negators

_NEAR = 4


def negate(sentence: Sentence) -> None:
    """Reverse each term that a negator has in its scope: "I don't think it's good"."""
    settle_negators(sentence)
    find = negators_in_window if "window" in sentence.rules else negators_over
    for term in list(sentence.terms.values()):
        if sentence.trigger(term.node, "negator") or term.node not in sentence.terms:
            continue
        negators = find(sentence, term.start, term.node)
        if not negators or _is_peak(sentence, term, negators[-1]):
            continue
        term.negated = True
        for negator in negators:
            _reverse(sentence, term, negator)
        _stress(sentence, term, negators[-1])


def _reverse(sentence: Sentence, term: Term, negator: Negator) -> None:
    """Denied praise is blame, though never fierce; denied blame is faint praise: "not bad"."""
    weights, rule, tokens = sentence.weights, negator.rule, sentence.use(negator.trigger)
    if term.value < 0 and "litotes" in sentence.rules:
        factor, limit = weights["litotes"], weights["litotes_limit"]
        if sentence.tree.words[term.node].pos == "NOUN":  # "no problems" is real praise
            factor = weights["no_problems"]
        if term.start - tokens[-1] > _NEAR and rule not in (
            "implicit_negation",
            "raised_negation",
        ):  # "no room had a single stain"
            factor = weights["distant_litotes"]
        rule = "litotes" if rule == "negation" else rule
    else:
        factor, limit = weights["negation"], weights["negation_limit"]
    # "not very good" denies the degree, and so says less than "not good".
    inner = [
        step
        for step in term.steps
        if step.rule == "intensifier" and tokens[0] < step.tokens[0] and step.before
    ]
    if inner and "negated_intensifier" in sentence.rules and term.steps[-1].rule != rule:
        emphatic = any(sentence.trigger(step.tokens[0], "negative_stress") for step in inner)
        if not emphatic:
            undone = inner[0].before / inner[-1].after * weights["negated_intensifier"]
            term.scale("negated_intensifier", inner[0].tokens, undone)
    term.scale(rule, tokens, -min(-factor, limit / abs(term.prior or limit)))


def _is_peak(sentence: Sentence, term: Term, negator: Negator) -> bool:
    """Denying that anything goes further is the highest degree: "couldn't be better"."""
    if "peak" not in sentence.rules or negator.rule == "implicit_negation":
        return False
    tree, governor = sentence.tree, negator.governor
    ever = "never" in negator.trigger.roles
    able = sentence.is_a(governor, "can") or sentence.child(governor, "can", "aux") is not None
    if is_comparative(sentence, term):
        peak = ever or able
    else:
        # "never had such a bad meal", "can't recommend it enough"
        such = any(
            tree.form(term.node, -back) in sentence.grammar.classes["such"] for back in (1, 2)
        )
        enough = "enough" in sentence.roles and tree.words[term.node].pos == "VERB"
        peak = (ever and such) or (able and enough and term.prior > 0)
    if peak:
        term.scale("peak", sentence.use(negator.trigger), sentence.weights["peak"])
        term.negated = True
    return peak


def _stress(sentence: Sentence, term: Term, negator: Negator) -> None:
    """Some words strengthen a negation: "not good at all", "no me gustó nada"."""
    if "negative_stress" not in sentence.roles or "negative_stress" not in sentence.rules:
        return
    for place in range(term.start - 2, term.stop + 4):
        trigger = sentence.trigger(place, "negative_stress")
        if trigger and trigger is not negator.trigger:
            trigger.used = True
            term.scale("negative_stress", trigger.tokens, sentence.weights["negative_stress"])
            return


def mark_absence(sentence: Sentence) -> None:
    """What is missing or impossible is mostly missed: "no hot water", "we couldn't log in"."""
    tree = sentence.tree
    for trigger in sentence.with_role("negator"):
        head = tree.heads[trigger.node]
        if (
            trigger.used
            or trigger.roles & {"choice", "scant"}
            or head in sentence.terms
            or trigger.node in sentence.terms
        ):
            continue
        # "no need to book", "we didn't have to wait"
        obliged = (
            sentence.is_a(head, "have")
            and tree.form(head, 1) in sentence.grammar.classes["obligation"]
        )
        if obliged or sentence.is_a(head, "unmissed"):
            continue
        missing = tree.words[head].pos == "NOUN" and tree.relations[trigger.node] in ("det", "case")
        lacking = sentence.is_a(head, "have") or sentence.is_a(head, "can")
        strong = missing or lacking or sentence.child(head, "can", "aux") is not None
        term = sentence.add_term(head, head + 1, head)
        term.assign("absence", trigger.tokens, sentence.weights["absence" if strong else "denial"])
        term.negated = True
