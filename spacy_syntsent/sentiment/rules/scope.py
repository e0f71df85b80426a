"""Which negators have a word in their scope.

A negator governs the word that it depends on, and passes down from there through complements and
modifiers. So the search starts at the word and climbs for as long as the arcs let negation through.
"""

import re
from collections.abc import Iterator, Mapping

from ..rule import CLEAR, rule
from ..sentence import Sentence, attach
from ..terms import Term, Trigger
from ..tree import MAX_REACH, SUBJECTS
from .denying import DENYING, Negator, denying_head

_MODIFIERS = frozenset({"amod", "advmod", "compound", "fixed", "flat"})
_COMPLEMENTS = frozenset({"obj", "iobj", "obl", "nmod", "xcomp"})
_CLAUSES = frozenset({"xcomp", "ccomp", "acl", "csubj"})
_BREAKS = frozenset({";", ":", "...", "--", "!", "."})
_STATED = re.compile("Mood=(Ind|Cnd)")
_WINDOW = 3
_FAR = 4  # words, for "without"


@rule("reply", roles="reply negative_stress", classes="definite everything")
def is_reply(sentence: Sentence, trigger: Trigger) -> bool:
    """The first word of "No, it was lovely" answers a question, and negates nothing here."""
    tree, node = sentence.tree, trigger.node
    opens = node == sentence.start or tree.words[node - 1].pos in ("PUNCT", "CCONJ", "INTJ")
    alone = opens and tree.form(trigger.tokens[-1], 1) in (",", "!", ".", "")
    first = node == sentence.start and tree.words[node].pos == "PRON"
    return "reply" in trigger.roles and (alone or (first and _runs_on(sentence, node)))


def _runs_on(sentence: Sentence, reply: int) -> bool:
    """With no comma, a clause with a subject of its own may follow: "nothing the room was fine"."""
    tree, start = sentence.tree, reply + 1
    while tree.form(reply, start - reply) and (
        tree.words[start].pos in ("ADV", "SCONJ") or sentence.trigger(start, "negative_stress")
    ):
        start += 1
    near = range(start, min(start + _FAR + 1, sentence.stop))
    is_article = near and sentence.is_a(start, "definite") and tree.words[start].pos == "DET"
    if not (is_article or (near and sentence.is_a(start, "everything"))):
        return False
    verbs = (i for i in near if tree.words[i].pos in ("AUX", "VERB"))
    verb = next(verbs, None)
    return verb is not None and tree.relations[verb] == "cop"


@rule("negative_quantifier", roles="quantifier privative choice")
def negated_clause(sentence: Sentence, trigger: Trigger) -> int:
    """A negative subject negates its clause: "no room was clean", "nobody was helpful"."""
    tree = sentence.tree
    subject = trigger.node if tree.relations[trigger.node] in SUBJECTS else tree.heads[trigger.node]
    return tree.heads[subject]


@rule("raised_negation", classes="belief")
def raises_negation(sentence: Sentence, verb: int) -> bool:
    """Carry the negation of a belief verb into its complement: "I don't think it's good"."""
    return sentence.is_a(verb, "belief")


@rule("coordination", classes="or", distant=True)
def shares_negation(sentence: Sentence, conjunct: int, first: int) -> bool:
    """Both words of "not clean or quiet" and "not neat and tidy" are denied; in "not clean and
    noisy" only the first.
    """
    tree = sentence.tree
    if tree.children(conjunct, "nsubj", "aux", "cop"):
        return False
    above = sentence.triggers.get(tree.heads[first])
    if above and above.roles & DENYING and tree.words[conjunct].pos == "NOUN":
        return True  # "it removes stains and smells"
    own, other = sentence.terms.get(conjunct), sentence.terms.get(first)
    is_a_pair = conjunct - first == 2 and tree.relations[first + 1] == "cc"
    if own and other and is_a_pair and min(own.prior, other.prior) > 0:
        return tree.words[conjunct].pos == "ADJ" and not sentence.trigger(first + 1, "contrast")
    for member in tree.children(first, "conj"):
        if member >= conjunct and (joiners := tree.children(member, "cc")):
            return sentence.is_a(joiners[0], "or")
    return False


@rule("negative_concord", roles="concord")
def agrees(sentence: Sentence, inner: Negator | None, new_clause: bool) -> bool:
    """Negative words of one clause count once: "no me gustó nada", "ain't no good"."""
    return not (inner and new_clause) or "concord" in inner.trigger.roles


# What a pass that uses a Scope declares.
PARTS = is_reply, negated_clause, raises_negation, shares_negation, agrees, denying_head
ROLES = "as_soon_as question scant contrast"
CLASSES = "as beyond_words can comment existence or definite own pointing outside_negation"
WEIGHTS = CLEAR


def true_negators(sentence: Sentence) -> list[Trigger]:
    """The negative words that negate something where they stand."""
    return [trigger for trigger in sentence.with_role("negator") if _negates(sentence, trigger)]


def _negates(sentence: Sentence, trigger: Trigger) -> bool:
    tree, node = sentence.tree, trigger.node
    # "few were good" and "little to enjoy" deny; "a few" and "a little gem" do not.
    is_bare = tree.relations[node] in ("nsubj", "obj") and not tree.children(node, "det", "amod")
    if "scant" in trigger.roles and not is_bare:
        return False
    if trigger.gave_value or is_reply(sentence, trigger):
        return False
    if node == sentence.start + 1 and _opens_a_question(sentence):
        return False  # "isn't it awful?" says that it is
    if "as_soon_as" in trigger.roles and node == sentence.start:
        verb = tree.heads[node]  # "apenas llegue, te aviso"
        if tree.relations[verb] == "advcl" or "Mood=Sub" in tree.features[verb]:
            return False
    return negated_clause.name in sentence.rules or not _in_subject(sentence, trigger)


def _opens_a_question(sentence: Sentence) -> bool:
    tree, first = sentence.tree, sentence.start
    has_subject = tree.form(first, 2) and tree.words[first + 2].pos in ("PRON", "DET")
    inverted = has_subject and tree.relations[first] == "cop"
    return bool(inverted) and "question" in sentence.roles


def _in_subject(sentence: Sentence, trigger: Trigger) -> bool:
    tree, node = sentence.tree, trigger.node
    if tree.relations[node] in SUBJECTS:
        return True
    modifies = tree.relations[tree.heads[node]] == "nsubj" and node < tree.heads[node]
    return modifies and not trigger.roles & {"privative", "choice"}


class Scope:
    """A sentence's negators, by their own words and by the words that they govern."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        negators = true_negators(sentence)
        self.negators = {token: trigger for trigger in negators for token in trigger.tokens}
        self.governed: dict[int, list[Trigger]] = {}
        for node, attached in sentence.attached.items():
            if own := [trigger for trigger in attached if trigger.node in self.negators]:
                self.governed[node] = own
        for trigger in negators:
            for node in self._beyond_its_head(trigger):
                attach(self.governed, trigger, node)

    def over(self, term: Term) -> list[Negator]:
        """The negators that count for a term, innermost first."""
        sentence, start, node = self.sentence, term.start, term.node
        found: list[Negator] = []
        if sentence.is_a(node, "comment") and start - 1 not in self.negators:
            return found  # "it didn't fit, sadly" is sad
        # An expression such as "no good" brings its own negative word.
        own = sentence.grammar.roles.get(sentence.tree.words[start].trigger, frozenset())
        counted = term.stop - start > 1 and "negator" in own
        for negator, new_clause in self._candidates(start, node):
            inside = start <= negator.trigger.node < term.stop and not negator.implicit
            if inside or any(other.trigger is negator.trigger for other in found):
                continue
            inner = found[-1] if found else None
            counted = counted and bool(agrees(sentence, inner, new_clause))
            if "privative" in negator.trigger.roles or negator.implicit:
                if not (inner and "concord" in inner.trigger.roles):  # "sin ningún problema"
                    found.append(negator)
            elif not counted:
                found.append(negator)
                counted = True
            negator.trigger.used = True
        return found[:2]

    def _beyond_its_head(self, trigger: Trigger) -> list[int]:
        tree, node = self.sentence.tree, trigger.node
        head = tree.heads[node]
        if _in_subject(self.sentence, trigger):
            clause = negated_clause.apply(self.sentence, trigger)
            return [node] if clause == head else [clause, node]
        if "quantifier" in trigger.roles or head == node:
            return [node]  # "nothing good" negates its own dependents
        if tree.relations[head] == "advmod" and node < head:
            return [tree.heads[head]]  # "not very good", where "not" hangs from "very"
        return []

    def _candidates(self, start: int, node: int) -> Iterator[tuple[Negator, bool]]:
        """Negators in scope, each with whether a clause starts between it and the last one."""
        sentence, name, new_clause = self.sentence, "negation", False
        for trigger in self._governing(node, node):
            if not _is_set_off(sentence, trigger, node):
                yield self._negator(trigger, node, name), False
        # "nowhere near as good"
        reach = 2 if sentence.beside(start, -1, "as") else 1
        if (before := self.negators.get(start - reach)) and not before.used:
            yield self._negator(before, node, name), False
        for child, relation, head in sentence.tree.climb(node):
            if head in sentence.triggers and (
                implicit := denying_head(sentence, node, child, relation, head)
            ):
                yield implicit, True
                new_clause = True
            elif not (passage := _passage(sentence, node, child, relation, head)):
                return
            elif passage != "negation":
                name = passage
            new_clause = new_clause or relation in _CLAUSES
            for trigger in self._governing(head, child):
                may_follow = relation in _MODIFIERS and start == node
                before_it = trigger.node < start
                before_it = before_it or (may_follow and not _is_set_off(sentence, trigger, node))
                if before_it and not _parted(sentence, trigger, start, name == "negation"):
                    yield self._negator(trigger, head, name), new_clause
                    new_clause = False

    def _governing(self, node: int, via: int) -> Iterator[Trigger]:
        tree = self.sentence.tree
        for trigger in reversed(self.governed.get(node, ())):
            if trigger.node == via != node:
                continue
            relation = tree.relations[trigger.node]
            if trigger.node == node:
                if via != node:
                    yield trigger
            elif trigger.node < node:
                if relation not in ("parataxis", "discourse") or trigger.node == node - 1:
                    yield trigger
            # After its head, only "it helps nobody" and "I think not" negate it.
            elif (
                relation == "obj"
                or (relation == "advmod" and "quantifier" in trigger.roles)
                or (
                    relation == "advmod" and tree.words[node].pos in ("AUX", "VERB") and via != node
                )
            ):
                yield trigger

    def _negator(self, trigger: Trigger, governor: int, name: str) -> Negator:
        quantified = "quantifier" in trigger.roles and negated_clause.name in self.sentence.rules
        if quantified and name == "negation":
            name = negated_clause.name
        return Negator(trigger, governor, name, raised=name == raises_negation.name)


def _is_set_off(sentence: Sentence, negator: Trigger, node: int) -> bool:
    """Whether a lone comma stands between them: "it sucks, nothing to do", "to my dismay, not"."""
    between = range(min(negator.node, node), max(negator.node, node))[:MAX_REACH]
    return [sentence.tree.words[i].form for i in between].count(",") == 1


def _parted(sentence: Sentence, negator: Trigger, start: int, plain: bool) -> bool:
    """No negation passes a "but" or a semicolon, whatever the parser makes of the sentence.

    Nor does a `plain` one, which no list or belief carries on, pass a lone comma or "and the".
    """
    between = range(max(negator.node + 1, start - MAX_REACH), start)
    forms = [sentence.tree.words[i].form for i in between]
    if plain and (forms.count(",") == 1 or ("privative" in negator.roles and len(forms) > _FAR)):
        return True
    joiners = (i for i in between[:-1] if sentence.tree.words[i].pos == "CCONJ")
    new_things = (sentence.is_a(i + 1, "definite") and not sentence.is_a(i, "or") for i in joiners)
    if plain and any(new_things):
        return True
    return not _BREAKS.isdisjoint(forms) or any(sentence.trigger(i, "contrast") for i in between)


def is_able(sentence: Sentence, verb: int) -> bool:
    """Whether a verb is "can", or has it as an auxiliary."""
    return sentence.is_a(verb, "can") or sentence.has(verb, "can", "aux")


def _passage(sentence: Sentence, node: int, child: int, relation: str, head: int) -> str | None:
    """The rule by which a negation of `head` reaches `child`, if any does."""
    tree = sentence.tree
    if relation in _MODIFIERS:
        return "negation"
    if sentence.is_a(head, "beyond_words") and is_able(sentence, head):
        return None  # "I can't believe how bad it is"
    if relation == "nsubj" and child == node and sentence.is_a(head, "existence"):
        return "negation"  # "job security doesn't exist"
    if relation == "conj":
        return shares_negation.name if shares_negation(sentence, child, head) else None
    if relation in ("ccomp", "csubj") and raises_negation(sentence, head):
        return raises_negation.name
    # An opinion word takes the negation for itself: "I didn't enjoy the rude service".
    opinion = sentence.terms.get(head)
    if opinion and abs(opinion.prior or opinion.value) >= sentence.weights["clear"]:
        manner = relation == "xcomp" and tree.words[child].pos == "ADJ"  # "not working good"
        return "negation" if manner and opinion.stop - opinion.start > 1 else None
    # What is known to exist is not denied: "we didn't use the lovely pool".
    oblique = relation in ("obl", "nmod") and sentence.has(child, "pointing", "det")
    oblique = oblique and len(tree.children(child, "det")) == 1  # "in such a room"
    known = child != node and sentence.has(child, "definite", "det", "nmod")
    lacking = relation == "obj" and sentence.is_a(head, "own")  # "it doesn't have the best price"
    if oblique or (known and not lacking):
        return None
    if relation in ("obl", "nmod") and sentence.has(child, "outside_negation", "case"):
        return None
    if relation in _COMPLEMENTS or (relation in SUBJECTS and child > head):
        return "negation"
    # What a clause in the indicative says is so, with or without a subject: "al que volvería".
    stated = tree.children(child, "nsubj") or _STATED.search(tree.features[child])
    if relation == "acl" and (head in sentence.triggers or not stated):
        return "negation"  # "nothing to complain about", "not a place to relax"
    return None


def negator_in_window(triggers: Mapping[int, Trigger], start: int) -> Trigger | None:
    """What a system without a tree can do: any negator among the three words before."""
    for place in range(start - 1, start - _WINDOW - 1, -1):
        if (trigger := triggers.get(place)) and "negator" in trigger.roles:
            return trigger
    return None
