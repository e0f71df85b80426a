"""What negation does to a term. `scope` says which terms it reaches."""

from math import prod

from ..rule import rule
from ..sentence import Sentence
from ..terms import Term
from . import scope
from .degree import COMPARATIVE, is_comparative
from .denying import Negator
from .pending import await_relief, is_awaited
from .requests import warn_against
from .scope import Scope

_NEAR = 4
_REVERSAL = {"negation": -1.7, "negation_limit": 0.65}


@rule(
    "litotes",
    classes="future speaker wanting",
    weights={
        "unwilling": 0.0,
        "litotes": -0.4,
        "no_problems": -0.75,
        "no_trouble": -0.7,
        "distant_litotes": -0.05,
        "litotes_limit": 0.28,
    },
)
def _faint_praise(sentence: Sentence, term: Term, negator: Negator) -> tuple[float, float]:
    """Denied blame is faint praise: "not bad". Gives its factor and its limit."""
    weight = "litotes"
    if _is_unwilling(sentence, negator.governor):
        weight = "unwilling"
    elif term.start - negator.trigger.tokens[-1] > _NEAR and not (
        negator.implicit or negator.raised
    ):
        weight = "distant_litotes"  # "no room had a single stain"
    elif sentence.tree.words[term.node].pos == "NOUN":
        weight = "no_problems"  # which is real praise
    elif term.entry and term.entry.kind:
        weight = "no_trouble"  # "it never leaks"
    return sentence.weights[weight], sentence.weights["litotes_limit"]


def _is_unwilling(sentence: Sentence, verb: int) -> bool:
    """It is no praise to say "I don't want to lose it" or "I won't eat stale bread"."""
    own = sentence.has(verb, "speaker", "nsubj")
    refused = own and sentence.has(verb, "future", "aux")
    return refused or sentence.is_a(verb, "wanting")


@rule("negated_intensifier", roles="negative_stress", weights={"negated_intensifier": 0.8})
def _deny_degree(sentence: Sentence, term: Term, negator: Negator) -> None:
    """To say "not very good" denies the degree, and so says less than "not good"."""
    inner = [boost for boost in term.boosts if negator.trigger.tokens[0] < boost.tokens[0]]
    if inner and not any(sentence.trigger(boost.tokens[0], "negative_stress") for boost in inner):
        undone = sentence.weights["negated_intensifier"] / prod(boost.factor for boost in inner)
        term.scale("negated_intensifier", inner[0].tokens, undone)
        term.boosts = tuple(boost for boost in term.boosts if boost not in inner)


@rule(
    "peak",
    roles="never enough quantifier",
    classes=f"can existence experience foresee perfect so_much such {COMPARATIVE}",
    weights={"peak": 1.5},
)
def _mark_peak(sentence: Sentence, term: Term, negator: Negator) -> bool:
    """Denying that anything goes further is the highest degree: "couldn't be better"."""
    spelled_out = len(negator.trigger.tokens) > 1 and negator.trigger.tokens[-1] == term.start - 1
    tree, governor = sentence.tree, negator.governor
    hard = negator.implicit and tree.words[governor].pos == "ADJ"  # "hard to find better"
    if (negator.implicit and not hard) or (spelled_out and sentence.is_a(term.start - 1, "more")):
        return False  # "no more tangled cables" compares nothing
    ever = "never" in negator.trigger.roles
    able = scope.is_able(sentence, governor)
    graded = (sentence.terms.get(i) for i in tree.children(term.node, "amod"))
    if ever and term.value < 0 and any(t and is_comparative(sentence, t) for t in graded):
        peak = True  # "I have never seen a worse mess"
    elif is_comparative(sentence, term):
        # "there is no finer staff"; but "it is no better" has the negator on the word itself.
        exists = not tree.words[governor].classes.isdisjoint(("experience", "existence"))
        none_is = exists or "quantifier" in negator.trigger.roles
        none_is = none_is and tree.relations[term.node] in ("amod", "compound")
        peak = ever or able or none_is or hard
    else:
        # "never had such a bad meal", "can't recommend it enough"
        such = any(sentence.beside(term.node, k, "such") for k in (-2, -1))
        such = such or sentence.beside(term.node, 1, "so_much")
        enough = "enough" in sentence.roles and tree.words[governor].pos == "VERB"
        # "it is never so crowded" is plain negation, and "I didn't expect such care" is not.
        lived = sentence.has(governor, "perfect", "aux")
        lived = lived or tree.words[governor].pos == "VERB"
        surprised = (ever and lived) or hard or sentence.is_a(governor, "foresee")
        peak = (surprised and such) or (able and enough and term.prior > 0)
    if peak:
        term.scale("peak", sentence.use(negator.trigger), sentence.weights["peak"])
        for node in tree.children(term.node, "conj"):  # "couldn't be more friendly and helpful"
            other = sentence.terms.get(node)
            if other and not tree.children(node, "nsubj", "cop", "aux"):
                other.scale("peak", negator.trigger.tokens, sentence.weights["peak"])
                other.settled = True
    return peak


@rule(
    "negation",
    triggers="negator denier remedy decline removal",
    roles=scope.ROLES,
    classes=f"allowing deliberate interrogative {scope.CLASSES}",
    weights=_REVERSAL | scope.WEIGHTS,
    parts=[*scope.PARTS, _mark_peak, _deny_degree, _faint_praise, warn_against, await_relief],
)
def negate(sentence: Sentence) -> None:
    """Reverse each term that a negator has in its scope: "I don't think it's good"."""
    reach = Scope(sentence)
    for term in list(sentence.terms.values()):
        if term.node in reach.negators or term.node not in sentence.terms or term.settled:
            continue
        negators = reach.over(term)
        if negators and term.value < 0 and _stays_bad(sentence, term, negators):
            continue
        if negators:
            term.negated = True
            outer = negators[-1]
            may_warn = term.value < 0 and not outer.implicit
            if may_warn and warn_against(sentence, term.node, outer.governor):
                term.scale(warn_against.name, sentence.use(outer.trigger), 1.0)
            elif not _mark_peak(sentence, term, negators[-1]):
                for negator in negators:
                    _deny_degree(sentence, term, negator)
                    _reverse(sentence, term, negator)


def _stays_bad(sentence: Sentence, term: Term, negators: list[Negator]) -> bool:
    """Whether a trouble is not denied after all, though a negator has it in its scope."""
    tree, outer = sentence.tree, negators[-1]
    if outer.relief:
        return bool(await_relief(sentence, term, outer.trigger))
    if sentence.is_a(term.node, "deliberate"):  # "they don't let you delete it"
        verb = outer.governor
        if scope.is_able(sentence, verb) or sentence.is_a(verb, "allowing"):
            return True
    if outer.implicit:  # "stop selling rubbish"
        return is_awaited(sentence, outer.governor)
    if outer.raised:  # "I'm not sure why I bothered"
        between = range(outer.trigger.node, term.start)
        return any(sentence.is_a(i, "interrogative") for i in between)
    if "privative" in outer.trigger.roles:  # "you can't open it without breaking it"
        main = tree.heads[outer.governor]
        unable = scope.is_able(sentence, main) and sentence.modifier(main, "negator")
        return bool(unable) and tree.relations[outer.governor] == "advcl"
    return False


@rule("negation", triggers="negator", roles="scant", weights=_REVERSAL, parts=[_faint_praise])
def negate_in_window(sentence: Sentence) -> None:
    """Reverse each term that stands shortly after a negator: "not very good"."""
    # Only a tree tells "few were good" from "a few good ones".
    triggers = {i: t for i, t in sentence.triggers.items() if "scant" not in t.roles}
    for term in list(sentence.terms.values()):
        trigger = scope.negator_in_window(triggers, term.start)
        if trigger and not sentence.trigger(term.node, "negator"):
            term.negated = True
            _reverse(sentence, term, Negator(trigger, term.node, "negation"))


def _reverse(sentence: Sentence, term: Term, negator: Negator) -> None:
    """Denied praise is blame, though never fierce."""
    name, weights = negator.rule, sentence.weights
    factor, limit = weights["negation"], weights["negation_limit"]
    if negator.relief:
        factor, limit = weights["relief"], weights["relief_limit"]
    elif term.value < 0 and (faint := _faint_praise(sentence, term, negator)):
        factor, limit = faint
        name = _faint_praise.name if name == "negation" else name
    tokens = sentence.use(negator.trigger)
    term.scale(name, tokens, -min(-factor, limit / abs(term.prior or limit)))
