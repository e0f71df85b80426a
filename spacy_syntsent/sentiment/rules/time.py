"""What was so, and what is so now."""

from ..rule import CLEAR, rule
from ..sentence import Sentence
from ..tables.lexicon import THING
from ..terms import Term, Trigger
from .clauses import PREDICATE, WHOLE_CLAUSE, WITH_SUBCLAUSES, clause_words
from .denying import acts_as_verb
from .mood import DASHED
from .pending import is_awaited


@rule(
    "past",
    triggers="formerly former",
    roles="ended turn contrast",
    classes="possessive",
    weights={"superseded": 0.1, "ended": -0.7, **CLEAR},
    distant=True,
)
def weigh_the_past(sentence: Sentence) -> None:
    """How things were gives way to how they are: "my old phone was terrible, this one is fine".

    With nothing after it, "this used to be lovely" says that it no longer is.
    """
    stated = (term for term in sentence.terms.values() if not (term.unreal or term.settled))
    past = [(term, trigger) for term in stated if (trigger := _past_marker(sentence, term))]
    nodes = {term.node for term, _ in past}
    clear = (t.node for t in sentence.terms.values() if abs(t.value) >= sentence.weights["clear"])
    last = max((node for node in clear if node not in nodes), default=-1)
    but = max((trigger.node for trigger in sentence.with_role("contrast")), default=-1)
    turned = last < but and any(but < trigger.node for trigger in sentence.with_role("turn"))
    for term, trigger in past:
        over = "ended" in trigger.roles and term.value < 0  # "it used to crash"
        if turned and term.node < but and not term.negated:  # "I hated it at first, but now"
            term.scale("past", trigger.tokens, sentence.weights["ended"])
        elif last > term.node or "former" in trigger.roles or over:
            term.scale("past", trigger.tokens, sentence.weights["superseded"])
        elif "ended" in trigger.roles and not term.negated:
            term.scale("past", trigger.tokens, sentence.weights["ended"])


def _past_marker(sentence: Sentence, term: Term) -> Trigger | None:
    tree = sentence.tree
    for node in clause_words(tree, term.node, WHOLE_CLAUSE):
        trigger = sentence.modifier(node, "formerly")
        if not trigger and sentence.modifier(node, "turn"):
            return None  # "and now I love it"
        placed = trigger and (
            trigger.node < term.start or (len(trigger.tokens) > 1 and "ended" not in trigger.roles)
        )
        if (
            trigger
            and placed
            and trigger.node not in range(term.start, term.stop)
            and _is_adverb(sentence, trigger)
        ):
            return trigger
        # "used to" stands above its verb, and "I am used to it" and "used to cut" are other uses.
        trigger = sentence.trigger(node, "formerly")
        if trigger and trigger.node < term.start:
            habit = tree.relations[node] != "acl" and not tree.children(node, "aux", "cop")
            # "I used to come here and loved it"
            own_tense = tree.relations[term.node] == "conj" and "Mood=" in tree.features[term.node]
            return trigger if habit and not own_tense else None
        for subject in tree.children(node, "nsubj") if "former" in sentence.roles else ():
            trigger = sentence.modifier(subject, "former")
            if trigger and sentence.child(subject, "possessive", "nmod", "det") is not None:
                is_age = tree.children(trigger.node, "obl", "nummod")  # "my 4 year old son"
                return None if is_age else trigger
    return None


def _is_adverb(sentence: Sentence, trigger: Trigger) -> bool:
    """It is none in "before dinner", "once we left" and "at once"."""
    tree, node = sentence.tree, trigger.node
    after_preposition = len(trigger.tokens) == 1 and tree.children(node, "case")
    return tree.relations[node] not in ("case", "mark") and not after_preposition


@rule(
    "turn",
    triggers="turn",
    roles="until until_change",
    weights={"before_turn": 0.1, "ended_praise": -0.5, **CLEAR},
    distant=True,
)
def weigh_turns(sentence: Sentence) -> None:
    """A story that turns is judged by its end: "it worked well until it broke".

    Praise that held only until something happened is a complaint: "I loved it until they sold it".
    """
    trigger = sentence.with_role("turn")[-1]
    if sentence.tree.relations[trigger.node] == "case" and not trigger.roles & {
        "until",
        "until_change",
    }:
        return
    end = sum(term.value for term in sentence.terms.values() if term.node > trigger.node)
    if abs(end) >= sentence.weights["clear"]:
        for term in sentence.terms.values():
            if term.node < trigger.node and term.value * end < 0:
                term.scale("turn", trigger.tokens, sentence.weights["before_turn"])
    elif end <= 0 and _ends_what_went_before(sentence, trigger):
        for term in sentence.terms.values():
            praise = term.value >= sentence.weights["clear"] and not (term.kind or term.negated)
            if praise and term.node < trigger.node:
                term.scale("turn", trigger.tokens, sentence.weights["ended_praise"])


def _ends_what_went_before(sentence: Sentence, trigger: Trigger) -> bool:
    """As "until it broke" and "until recently" do, and "until noon" does not."""
    tree = sentence.tree
    if "until" not in trigger.roles:
        return "until_change" in trigger.roles
    verb = next(
        (head for _, _, head in tree.climb(trigger.node) if head not in trigger.tokens),
        trigger.node,
    )
    told = "Mood=Ind" in tree.features[verb] or sentence.grammar.past.search(tree.words[verb].text)
    return tree.words[verb].pos == "VERB" and bool(told)


@rule(
    "claim",
    triggers="claim",
    roles="contrast negator",
    classes="speaker",
    weights={"denied_claim": 0.0, "false_alarm": -0.5, **DASHED, **CLEAR},
    distant=True,
)
def drop_denied_claims(sentence: Sentence) -> None:
    """What others say is not the view of a writer who goes on: "they say it's the best, but"."""
    tree, weights = sentence.tree, sentence.weights
    contrast = max((t.node for t in sentence.with_role("contrast")), default=-1)
    denial = max((t.node for t in sentence.with_role("negator")), default=-1)
    last = [term for term in sentence.terms.values() if abs(term.value) >= weights["clear"]][-1:]
    for term in sentence.terms.values():
        opposed = bool(last) and last[0].node > term.node and last[0].value * term.value < 0
        opposed = opposed and _starts_anew(sentence, term.node, last[0].node)
        if not (opposed or term.node < max(contrast, denial)):
            continue
        for node in clause_words(tree, term.node, WITH_SUBCLAUSES):
            claim = sentence.trigger(tree.heads[node], "claim")
            if claim and tree.relations[node] == "ccomp" and not _is_own(sentence, claim.node):
                weight = "denied_claim"
                denied = term.value > 0 and denial > 0 and _starts_anew(sentence, term.node, denial)
                if term.node < contrast or denied:
                    weight = "dashed" if term.value > 0 else "false_alarm"
                term.scale("claim", claim.tokens, weights[weight])
                break


def _starts_anew(sentence: Sentence, start: int, node: int) -> bool:
    """Whether a word is in a clause with a verb of its own that is joined on after `start`."""
    tree = sentence.tree
    return any(
        child > start and relation in ("conj", "parataxis") and _is_clause(sentence, child)
        for child, relation, _ in tree.climb(node)
    )


def _is_clause(sentence: Sentence, node: int) -> bool:
    tree = sentence.tree
    return tree.words[node].pos in ("VERB", "AUX") or bool(tree.children(node, "cop", "nsubj"))


@rule(
    "promise",
    triggers="promise",
    roles="contrast negator",
    classes="speaker",
    weights={"broken_promise": -0.3, "denied_claim": 0.0, **CLEAR},
    distant=True,
)
def weigh_promises(sentence: Sentence) -> None:
    """A promise is told of when it was broken: "we were promised a sea view and got a wall"."""
    tree, trigger = sentence.tree, sentence.with_role("promise")[0]
    if sentence.modifier(trigger.node, "negator") or _is_own_promise(sentence, trigger.node):
        return
    if sentence.child(trigger.node, "speaker", "nsubj") is None and tree.relations[
        trigger.node
    ] in ("advcl", "acl", "amod"):
        return  # "it came as promised"
    sequels = [
        node
        for node in range(trigger.tokens.stop + 1, sentence.stop)
        if tree.relations[node] in ("conj", "parataxis") and _is_clause(sentence, node)
    ]
    if not sequels:
        return
    start = min([sequels[0], *tree.children(sequels[0], "cc", "punct", "nsubj")])
    outcome = sum(term.value for term in sentence.terms.values() if term.node >= start)
    if outcome <= 0:
        for term in sentence.terms.values():
            if term.value > 0 and trigger.node <= term.node < start:
                term.scale("promise", trigger.tokens, sentence.weights["denied_claim"])
        term = sentence.add_term(trigger.tokens.start, trigger.tokens.stop, trigger.node)
        term.assign("promise", trigger.tokens, sentence.weights["broken_promise"])


@rule(
    "appearance",
    triggers="on_paper",
    classes="as than seeming",
    weights={"on_paper": -0.4},
    distant=True,
)
def doubt_appearances(sentence: Sentence) -> None:
    """To praise how it seemed is to say that it was not so: "it looked lovely in the photos".

    In "as lovely as in the photos" it was so.
    """
    tree, trigger = sentence.tree, sentence.with_role("on_paper")[0]
    before = range(max(trigger.tokens.start - 4, sentence.start), trigger.tokens.start)
    if any(sentence.is_a(i, "as") or sentence.is_a(i, "than") for i in before):
        return
    above = [head for _, _, head in tree.climb(trigger.node)][:2]
    for term in sentence.terms.values():
        own = clause_words(tree, term.node, PREDICATE)
        if (
            term.value > 0
            and term.stop - term.start == 1
            and any(node in above and _seems(sentence, node) for node in own)
        ):
            term.scale("appearance", trigger.tokens, sentence.weights["on_paper"])


def _seems(sentence: Sentence, node: int) -> bool:
    return sentence.is_a(node, "seeming") or sentence.child(node, "seeming", "cop") is not None


def _is_own(sentence: Sentence, verb: int) -> bool:
    """As in "I must say that it is good"."""
    speaker = sentence.child(verb, "speaker", "nsubj") is not None
    return speaker or "VerbForm=Inf" in sentence.tree.features[verb]


def _is_own_promise(sentence: Sentence, verb: int) -> bool:
    """As in "I promise it gets better", and not in "we were promised"."""
    passive = "VerbForm=Part" in sentence.tree.features[verb]
    return sentence.is_a(verb, "speaker") or (_is_own(sentence, verb) and not passive)


@rule(
    "background",
    triggers="cure",
    roles="negator removal",
    weights={"background": 0.0, "cure": 0.35, **CLEAR},
    distant=True,
)
def skip_background(sentence: Sentence) -> None:
    """A trouble told before its cure is no complaint: "I had awful pain, and it is gone"."""
    cure = sentence.with_role("cure")[-1]
    own = sentence.terms.get(cure.node)
    if (
        sentence.modifier(cure.node, "negator")
        or cure.gave_value
        or is_awaited(sentence, cure.node)
    ):
        return
    if "VerbForm=Inf" in sentence.tree.features[cure.node] and "removal" not in cure.roles:
        return  # "how to solve it"
    if sentence.tree.relations[cure.node] in ("amod", "acl", "obj") or not acts_as_verb(
        sentence, cure
    ):
        return  # "a fixed rate", "to find the cure"
    if own and own.value < 0 and (own.shifted or own.value <= -2 * sentence.weights["clear"]):
        return
    troubles = [
        term
        for term in sentence.terms.values()
        if term.value < 0 and term.node < cure.node and not term.negated
    ]
    # In "my bag was gone" it is not the trouble that went.
    subjects = sentence.tree.children(cure.node, "nsubj") if "removal" in cure.roles else []
    other = any(sentence.tree.words[i].pos == "NOUN" and i not in sentence.terms for i in subjects)
    if cure.used:  # its own trouble is reversed already: "the lag that annoyed me is fixed"
        for term in troubles:
            if cure.node in clause_words(sentence.tree, term.node, WITH_SUBCLAUSES):
                term.scale("background", cure.tokens, sentence.weights["background"])
        troubles = [term for term in troubles if term.value]
    if not other and any(term.entry and term.entry.kind == THING for term in troubles):
        for term in troubles:
            term.scale("background", cure.tokens, sentence.weights["background"])
        if not cure.used and (not own or own.value < sentence.weights["clear"]):
            term = sentence.add_term(cure.tokens.start, cure.tokens.stop, cure.node)
            term.assign("background", cure.tokens, sentence.weights["cure"])
