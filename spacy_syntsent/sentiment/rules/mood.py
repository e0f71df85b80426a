"""Opinions that are not asserted: wishes, conditions, modals, comparisons and questions."""

from collections.abc import Sequence

from ..rule import CLEAR, rule
from ..sentence import Sentence
from ..terms import Term, Trigger
from ..tree import MAX_REACH
from .clauses import COMPLEMENTS, PREDICATE, WITH_SUBCLAUSES, clause_words, is_presupposed
from .degree import COMPARATIVE, is_comparative

_NEAR = 5
_OPENS_A_STATEMENT = "DET", "PRON", "NOUN", "PROPN", "ADJ"
_PAUSES = ",", ";", "(", "...", "--"
DASHED = {"dashed": -0.9}  # praise that was hoped for or claimed, before a "but"
_AVERTED = {"averted": -0.15}  # what might have been worse


@rule(
    "wish",
    triggers="wish",
    classes="pointing personal",
    weights={"wish": -0.8, "bare_wish": -0.25},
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
            if wish and sentence.child(wish.node, "personal", "iobj", "obj") is not None:
                break  # "I wish you a great day"
            if wish and wish.node < term.start and tree.relations[wish.node] != "parataxis":
                # Wishing a bad thing away, or wishing someone well, keeps its sign.
                if (term.value > 0 and tree.words[node].pos != "NOUN") or tree.children(
                    node, "cop"
                ):
                    factor = sentence.weights["wish"] if term.value > 0 else 1.0
                    term.scale("wish", sentence.use(wish), factor)
                    term.unreal = True
                break
    for wish in sentence.with_role("wish"):  # "I wish it had a lid", "if only it had one"
        opens = len(wish.tokens) > 1 and wish.tokens.start == sentence.start and not sentence.terms
        clauses = tree.children(wish.node, "ccomp") or [tree.heads[wish.node]] * opens
        for clause in () if wish.used else clauses:
            if (
                sentence.child(clause, "personal", "nsubj") is None
                and sentence.weights["bare_wish"]
            ):
                term = sentence.add_term(wish.tokens.start, wish.tokens.stop, wish.node)
                term.assign("wish", wish.tokens, sentence.weights["bare_wish"])


@rule(
    "offer",
    triggers="offer",
    roles="negator",
    weights={"offer": 0.6, "empty_offer": 0.0, **CLEAR},
    distant=True,
)
def read_offers(sentence: Sentence) -> None:
    """With nothing against it, "if you want great coffee, come here" praises the coffee."""
    trigger = sentence.with_role("offer")[0]
    blame = (t for t in sentence.terms.values() if t.value <= -sentence.weights["clear"])
    against = "negator" in sentence.roles or any(blame)
    wanted = range(trigger.node + 1, trigger.node + _NEAR + 2)
    # "perfect if you like cold soup"
    sarcastic = against and any(t.value < 0 and t.node in wanted for t in sentence.terms.values())
    factor = sentence.weights["empty_offer" if against else "offer"]
    for term in sentence.terms.values():
        if term.value > 0 and (term.node in wanted or (sarcastic and term.node < trigger.node)):
            term.scale("offer", trigger.tokens, factor)
            term.settled = True


@rule(
    "hope",
    triggers="hope",
    roles="contrast need",
    classes=f"attempt foresee speech definite pointing {COMPARATIVE}",
    weights={"hope": 0.0, "hoped_event": 0.2, "forecast": 0.7, "needed": -0.8, **DASHED},
)
def weaken_hopes(sentence: Sentence) -> None:
    """What was only hoped for or claimed may not be so: "it was supposed to be relaxing"."""
    tree = sentence.tree
    for term in sentence.terms.values():
        # "I want to thank you" does thank.
        if term.negated or term.settled or sentence.is_a(term.node, "speech"):
            continue
        if term.verdict or is_presupposed(sentence, term):
            continue
        for node in clause_words(tree, term.node, COMPLEMENTS):
            if sentence.child(node, "definite", "det") is not None:
                break  # "we wanted to try the lovely soup"
            hope = sentence.trigger(tree.heads[node], "hope")
            if (
                hope
                and hope.node < node
                and _is_hoped_for(sentence, node, hope)
                and (term.value > 0 or (sentence.is_a(hope.node, "foresee") and not term.kind))
            ):
                dashed = any(t.node > term.node for t in sentence.with_role("contrast"))
                weight = (
                    "dashed"
                    if dashed and term.value > 0
                    else "hoped_event"
                    if term.kind
                    else "hope"
                )
                if term.entry is None and not (dashed and term.value > 0):
                    weight = "forecast"  # "it expects sales to grow"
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
    "thanks_to",
    triggers="but_for",
    roles="modal",
    classes="indefinite",
    weights={"thanks_to": -0.8},
    distant=True,
)
def give_credit(sentence: Sentence) -> None:
    """To say how bad things would be without something praises it: "I'd be lost without it"."""
    tree = sentence.tree
    for trigger in sentence.with_role("but_for"):
        thing = trigger.node if len(trigger.tokens) > 1 else tree.heads[trigger.node]
        if sentence.child(thing, "indefinite", "det") is not None:
            continue  # "it could be dear without a discount"
        path = [thing, *(head for _, _, head in tree.climb(thing))][:_NEAR]
        clause = next((node for node in path[1:] if _is_unreal(sentence, node)), None)
        stop = trigger.tokens.stop + _NEAR - 1
        if clause is not None and clause > trigger.node:
            stop = min(stop, clause, *tree.children(clause, "aux", "cop"))
        blamed = range(trigger.tokens.stop, stop)
        if clause is None or any(
            i in sentence.terms and sentence.terms[i].prior < 0 for i in blamed
        ):
            continue
        for term in sentence.terms.values():
            if term.value < 0 and clause in clause_words(tree, term.node, PREDICATE):
                term.scale("thanks_to", trigger.tokens, sentence.weights["thanks_to"])
                term.settled = True
        trigger.gave_value = True


def _is_unreal(sentence: Sentence, node: int) -> bool:
    tree = sentence.tree
    verbs = node, *tree.children(node, "aux", "cop")
    return any(sentence.trigger(i, "modal") or "Mood=Cnd" in tree.features[i] for i in verbs)


@rule(
    "modal",
    triggers="modal",
    roles="condition duty",
    classes=f"perfect personal pointing {COMPARATIVE}",
    weights={"modal": 0.3, "modal_trouble": 0.6, "counterfactual": -0.5, **_AVERTED},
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
            if not modal or (
                modal.node != node and tree.relations[modal.node] not in ("aux", "cop")
            ):
                continue
            past = sentence.child(node, "perfect", "aux") is not None
            clauses = tree.children(node, "advcl", "csubj", "acl")
            iffy = any(sentence.modifier(clause, "condition") for clause in clauses)
            # "the rooms should be clean" demands, and "you should be fine" only expects.
            by_a_person = sentence.child(node, "personal", "nsubj") is not None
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


@rule(
    "comparison",
    cue=lambda word, _: word.pos in ("ADJ", "ADV"),
    roles="hope former than",
    classes=f"becoming definite elsewhere experience perfect rival {COMPARATIVE}",
    weights={"comparison": -1.1, **_AVERTED},
)
def compare_with_others(sentence: Sentence) -> None:
    """The better thing is another one: "I've had better coffee", "esperaba algo mejor"."""
    tree = sentence.tree
    for term in sentence.terms.values():
        word = tree.words[term.node]
        if (
            term.negated
            or term.unreal
            or term.kind
            or word.pos not in ("ADJ", "ADV")
            or not is_comparative(sentence, term)
        ):
            continue
        if other := _other_subject(sentence, term):
            factor = sentence.weights["comparison" if term.value > 0 else "averted"]
            term.scale("comparison", other, factor)
            term.unreal = True
            continue
        thing = tree.heads[term.node] if tree.relations[term.node] == "amod" else term.node
        verb = tree.heads[thing]
        hoped_for = tree.relations[thing] == "obl" and sentence.trigger(verb, "hope")
        if thing < verb or not (
            hoped_for or tree.relations[thing] in ("obj", "nsubj", "advmod", "xcomp")
        ):
            continue
        if sentence.child(thing, "definite", "det") is not None or tree.children(verb, "mark"):
            continue
        known = (
            sentence.is_a(verb, "experience") and sentence.child(verb, "perfect", "aux") is not None
        )
        known = known and not (tree.relations[thing] == "xcomp" and sentence.is_a(verb, "becoming"))
        known = known and not (thing == term.node and sentence.trigger(term.stop, "than"))
        if known or (sentence.is_a(verb, "elsewhere") and tree.relations[thing] != "xcomp"):
            factor = sentence.weights["comparison" if term.value > 0 else "averted"]
            term.scale("comparison", [verb], factor)


def _other_subject(sentence: Sentence, term: Term) -> Sequence[int]:
    """The words that say it is of another thing: "the old one was better", "any van is faster".

    With "than", the rule `standard` says which side wins.
    """
    tree = sentence.tree
    if any(than.node > term.node for than in sentence.with_role("than")):
        return ()
    for subject in tree.children(term.node, "nsubj") if "former" in sentence.roles else ():
        if former := sentence.modifier(subject, "former"):
            return former.tokens
    for node in clause_words(tree, term.node, PREDICATE):
        # Spanish may have no subject: "en cualquier bar se come mejor".
        for noun in tree.children(node, "nsubj") or tree.children(node, "obl"):
            rival = sentence.child(noun, "rival", "det", "amod", "advmod", "case")
            if rival is not None and noun < node and not sentence.modifier(noun, "negator"):
                known = sentence.child(noun, "definite", "det", "nmod")  # "the other room"
                return [rival] if known is None or rival < known else ()
    return ()


@rule(
    "standard",
    triggers="than",
    classes=f"own_thing {COMPARATIVE}",
    weights={"standard": 0.0, "outdone": -1.0},
)
def weigh_standards(sentence: Sentence) -> None:
    """In "faster than my awful old one" the last words are only a standard.

    In "dial-up was faster than this" the standard is the thing reviewed, and it loses.
    """
    tree = sentence.tree
    for trigger in sentence.with_role("than"):
        standard, after = tree.heads[trigger.node], trigger.tokens.stop
        compared = [
            term
            for node in range(max(trigger.node - _NEAR, sentence.start), trigger.node)
            if (term := sentence.terms.get(node)) and is_comparative(sentence, term)
        ]
        if not compared or standard < trigger.node or after == sentence.stop:
            continue
        if tree.words[trigger.node - 1].pos == "AUX":
            continue  # "lo mejor es que está cerca"
        plain = compared[-1].stop - compared[-1].start == 1 and not compared[-1].negated
        if sentence.is_a(after, "own_thing") and plain and not compared[-1].unreal:
            weight = "outdone" if compared[-1].value > 0 else "standard"
            compared[-1].scale("standard", trigger.tokens, sentence.weights[weight])
        for node in range(after, min(after + MAX_REACH, sentence.stop)):
            if tree.words[node].pos == "CCONJ" and tree.words[standard].pos == "VERB":
                break  # "smaller than I expected and expensive"
            if node in sentence.terms and standard in clause_words(tree, node, WITH_SUBCLAUSES):
                sentence.terms[node].scale("standard", trigger.tokens, sentence.weights["standard"])


@rule(
    "question",
    triggers="question asking",
    roles="protest contrast",
    classes="interrogative pointing",
    weights={
        "question": 0.0,
        "asked_trouble": 0.15,
        "asked_opinion": 0.5,
        "question_complaint": 0.9,
    },
    distant=True,
)
def weaken_questions(sentence: Sentence) -> None:
    """A question that only asks asserts nothing: "Is it safe?". "Why is it so slow?" complains."""
    marks, openers = sentence.with_role("question"), _openers(sentence)
    if not marks and not openers:
        return
    mark = marks[-1] if marks else openers[0]
    start = _question_start(sentence, mark.node, openers)
    stop = mark.node if marks else sentence.stop
    first = start + (sentence.tree.words[start].pos == "PUNCT")
    protest = any(start <= trigger.node for trigger in sentence.with_role("protest"))
    protest = protest or sentence.tree.form(mark.node, -1) == "?"
    for term in sentence.terms.values():
        rhetorical = term.start == first and term.stop - term.start > 2  # "is it too much to ask"
        stands = (term.unreal and term.value < 0) or rhetorical or is_presupposed(sentence, term)
        if start <= term.start < stop and not stands:
            term.scale("question", mark.tokens, sentence.weights[_asked(term, protest)])


def _openers(sentence: Sentence) -> list[Trigger]:
    """Words that start a question, with or without its mark: "¿", "does anyone know"."""
    words = sentence.tree.words
    return [
        trigger
        for trigger in sentence.with_role("asking")
        if (first := trigger.tokens.start) == sentence.start
        or words[first - 1].pos in ("PUNCT", "CCONJ", "INTJ")
        or words[first].pos == "PUNCT"
    ]


def _question_start(sentence: Sentence, mark: int, openers: list[Trigger]) -> int:
    """In "great app, but can I export?" and "it is awful, right?" the opinion is outside it."""
    if openers:
        return openers[0].tokens.start
    tree, first = sentence.tree, sentence.start
    breaks = [trigger.node for trigger in sentence.with_role("contrast") if trigger.node < mark]
    if tree.words[first].pos in _OPENS_A_STATEMENT and not sentence.is_a(first, "interrogative"):
        breaks += [i for i in range(first, mark - 1) if tree.words[i].form in _PAUSES][:1]
    return max(breaks, default=first)


def _asked(term: Term, protest: bool) -> str:
    if term.value > 0:
        return "question"
    if protest:
        return "question_complaint"
    return "asked_trouble" if term.kind or term.negated else "asked_opinion"
