"""Asking for something. To ask that a thing be mended is to complain of it."""

from ...spelling import lower
from ..rule import rule
from ..sentence import Sentence
from ..terms import Trigger
from .clauses import COMPLEMENTS, PREDICATE, WITH_SUBCLAUSES, clause_words, is_presupposed
from .degree import COMPARATIVE, is_comparative

_OPENERS = frozenset({"PUNCT", "SYM", "NUM", "ADV", "CCONJ", "INTJ"})


def is_command(sentence: Sentence, verb: int) -> bool:
    """A main verb with no subject, in the imperative or, as in Spanish, the subjunctive."""
    tree = sentence.tree
    if sentence.modifier(verb, "please"):
        return True
    if tree.relations[verb] not in ("root", "parataxis", "conj") or tree.words[verb].pos != "VERB":
        return False
    if any(subject < verb for subject in tree.children(verb, "nsubj")):
        return False
    auxiliaries = tree.children(verb, "aux")
    features = tree.features[auxiliaries[0] if auxiliaries else verb]
    word = tree.words[verb]
    ending = sentence.grammar.commands.get(word.lemma[-2:])
    by_ending = bool(ending and not auxiliaries and ending.search(lower(word.text)))
    by_ending = by_ending and not word.form.startswith(word.lemma)  # "solucionarme"
    return by_ending or "Mood=Imp" in features or "Mood=Sub" in features


@rule(
    "request",
    triggers="mend please halt",
    roles="modal duty wish need negator question",
    classes=f"pointing speaker speech {COMPARATIVE}",
    weights={"request": -0.35, "asked_for": 0.0, "asked_for_more": -0.8},
)
def read_requests(sentence: Sentence) -> None:
    """Both "please fix it" and "it could be improved" complain; "please be careful" only asks."""
    tree, weights = sentence.tree, sentence.weights
    for trigger in (*sentence.with_role("mend"), *sentence.with_role("halt")):
        node = trigger.node
        asked = _is_a_suggestion(sentence, node) or is_called_for(sentence, node)
        if "halt" in trigger.roles:  # "stop wasting my time", and not "stop by the bar"
            modal = sentence.modifier(node, "modal")
            asked = asked and (not modal or "duty" in modal.roles or "question" in sentence.roles)
            asked = asked and bool(tree.children(node, "xcomp", "obj", "advcl"))
        if asked and not sentence.modifier(node, "negator"):
            term = sentence.add_term(trigger.tokens.start, trigger.tokens.stop, node)
            term.assign("request", trigger.tokens, weights["request"])
            term.unreal = trigger.gave_value = True
            _drop_praise_under(sentence, node, "request", trigger.tokens)
    if "please" not in sentence.roles:
        return
    for term in sentence.terms.values():
        if term.value > 0 and not sentence.is_a(term.node, "speech"):
            above = clause_words(tree, term.node, WITH_SUBCLAUSES)
            please = next(filter(None, (sentence.modifier(node, "please") for node in above)), None)
            if please and not is_presupposed(sentence, term):
                weight = "asked_for_more" if is_comparative(sentence, term) else "asked_for"
                term.scale("request", please.tokens, weights[weight])


def _is_a_suggestion(sentence: Sentence, verb: int) -> bool:
    """A command, or an infinitive that opens its sentence alone: "mejorar la limpieza"."""
    tree = sentence.tree
    is_bare = "VerbForm=Inf" in tree.features[verb] and not tree.children(verb, "cop", "aux")
    is_bare = is_bare and tree.heads[verb] == verb and verb == _opening_verb(sentence)
    return is_bare or is_command(sentence, verb)


def _opening_verb(sentence: Sentence) -> int | None:
    """Return the verb that opens a statement, but for a bullet, an adverb or "please"."""
    words = sentence.tree.words
    for node in range(sentence.start, sentence.stop):
        if words[node].pos not in _OPENERS:
            return node if words[node].pos == "VERB" and "question" not in sentence.roles else None
    return None


@rule(
    "request",
    triggers="up down",
    cue=lambda word, _: word.derivation == "comparative" or "comparative" in word.classes,
    roles="question",
    classes=f"possessive supplying {COMPARATIVE}",
    weights={"asked_for_more": -0.8},
)
def read_suggestions(sentence: Sentence) -> None:
    """What is to be more or less is not so yet: "reduce the prices", "make the app faster"."""
    if (verb := _opening_verb(sentence)) is None:
        return
    tree = sentence.tree
    changes = sentence.trigger(verb, "up") or sentence.trigger(verb, "down")
    if not (changes or sentence.is_a(verb, "supplying")) or not _is_a_suggestion(sentence, verb):
        return
    if any(sentence.has(i, "possessive", "nmod") for i in tree.children(verb, "obj")):
        return  # "Cut my bill in half" tells what something did
    for term in sentence.terms.values():
        is_more = term.value > 0 and (term.has_step("amount") or is_comparative(sentence, term))
        if is_more and not term.unreal and verb in clause_words(tree, term.node, PREDICATE):
            term.scale("request", [verb], sentence.weights["asked_for_more"])
            term.unreal = True


@rule(
    "demand",
    triggers="duty need",
    roles="negator question",
    classes="pointing provider",
    weights={"demand": -0.3, "asked_for": 0.0},
)
def read_demands(sentence: Sentence) -> None:
    """To say what those in charge ought to do is to complain: "they should train their staff"."""
    tree = sentence.tree
    for trigger in (*sentence.with_role("duty"), *sentence.with_role("need")):
        node = trigger.node
        is_auxiliary = tree.relations[node] in ("aux", "cop")
        clause = tree.heads[node] if is_auxiliary else node
        verb = clause if is_auxiliary else next(iter(tree.children(node, "xcomp", "ccomp")), None)
        if verb is None or tree.words[verb].pos != "VERB" or sentence.modifier(clause, "negator"):
            continue
        own = sentence.terms.get(verb)
        if (own and own.value < 0) or not _is_by_a_provider(sentence, trigger, clause):
            continue
        _drop_praise_under(sentence, clause, "demand", trigger.tokens)
        term = sentence.add_term(trigger.tokens.start, trigger.tokens.stop, node)
        term.assign("demand", trigger.tokens, sentence.weights["demand"])
        term.unreal = term.settled = True


def _is_by_a_provider(sentence: Sentence, trigger: Trigger, clause: int) -> bool:
    """With no subject, as in "deberían", it is "they"."""
    tree = sentence.tree
    if tree.relations[clause] in ("advcl", "acl"):
        return False
    is_impersonal = tree.children(clause, "expl") or "VerbForm=Part" in tree.features[clause]
    if is_impersonal or "question" in sentence.roles:
        return False
    if subjects := [i for i in tree.children(clause, "nsubj") if i < clause]:
        return sentence.is_a(subjects[0], "provider")
    return tree.words[trigger.node].form in sentence.grammar.classes["provider"]


def _drop_praise_under(sentence: Sentence, node: int, name: str, tokens: range) -> None:
    """What is asked for is not there yet: "learn to explain things clearly"."""
    tree, relations = sentence.tree, WITH_SUBCLAUSES
    if any("VerbForm=Inf" in tree.features[i] for i in tree.children(node, "advcl")):
        relations |= {"advcl"}  # "aprendan a cocinar bien"
    for term in sentence.terms.values():
        asked_for = node in clause_words(sentence.tree, term.node, relations)
        is_stated = any("Mood=Ind" in tree.features[i] for i in tree.children(term.node, "cop"))
        is_stated = is_stated or is_presupposed(sentence, term)
        if term.value > 0 and term.node >= node and asked_for and not is_stated:
            term.scale(name, tokens, sentence.weights["asked_for"])
            term.unreal = term.settled = True


def is_called_for(sentence: Sentence, node: int) -> bool:
    """It should, could or needs to be done, or is hoped for."""
    tree = sentence.tree
    for word in clause_words(tree, node, COMPLEMENTS | {"ccomp"}):
        own_task = sentence.has(word, "speaker", "nsubj")
        if (own_task and not sentence.trigger(word, "wish")) or tree.relations[word] == "acl":
            return False  # "we needed to upgrade"
        if sentence.modifier(word, "modal") or sentence.modifier(word, "wish"):
            return True
        trigger = sentence.triggers.get(word) if word != node else None
        if trigger and trigger.roles & {"modal", "wish", "need"}:
            return True
        if sentence.modifier(word, "need"):
            return True
    return False


@rule("advice", roles="please modal duty", classes="future reassuring speaker squander")
def warn_against(sentence: Sentence, term_node: int, governor: int) -> bool:
    """Telling people not to do a bad thing keeps it bad: "don't waste your money"."""
    if sentence.is_a(term_node, "reassuring") or sentence.is_a(governor, "reassuring"):
        return False  # "don't worry"
    modal = sentence.modifier(governor, "modal")
    willing = modal or sentence.has(governor, "future", "aux")
    willing = willing or "Mood=Cnd" in sentence.tree.features[governor]
    subjects = sentence.tree.children(governor, "nsubj")
    others = any(not sentence.is_a(subject, "speaker") for subject in subjects)
    is_duty = modal and "duty" in modal.roles
    if is_duty or (willing and not others and sentence.is_a(governor, "squander")):
        return True  # "I wouldn't waste my time", "I shouldn't have to beg"
    return is_command(sentence, governor)
