"""Which negators have a word in their scope.

A negator governs the word that it depends on, and passes down from there through complements and
modifiers. So the search starts at the word and climbs for as long as the arcs let negation through.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ..sentence import Sentence
from ..terms import Trigger
from ..tree import MAX_REACH, SUBJECTS

_MODIFIERS = frozenset({"amod", "advmod", "compound", "fixed", "flat"})
_COMPLEMENTS = frozenset({"obj", "iobj", "obl", "nmod", "xcomp"})
_CLAUSES = frozenset({"xcomp", "ccomp", "acl", "csubj"})
_BREAKS = frozenset({";", ":", "...", "--", "!", "."})
_WINDOW = 3


class Negator(NamedTuple):
    trigger: Trigger
    governor: int  # the word that it negates directly
    rule: str


def settle_negators(sentence: Sentence) -> None:
    """Decide which word each negator governs, where that is not simply its head."""
    tree = sentence.tree
    for trigger in sentence.with_role("negator"):
        node, head = trigger.node, tree.heads[trigger.node]
        after = tree.form(trigger.tokens[-1], 1)
        opens = node == sentence.start or tree.words[node - 1].pos in ("PUNCT", "CCONJ", "INTJ")
        alone = opens and after in (",", "!", ".", "")
        if alone and "reply" in trigger.roles and "reply" in sentence.rules:
            # "No, it was lovely" answers a question, and negates nothing here.
            trigger.roles = frozenset()
        elif "scant" in trigger.roles and (
            tree.relations[node] not in ("nsubj", "obj") or tree.children(node, "det", "amod")
        ):
            # "few were good" and "little to enjoy" deny; "a few" and "a little gem" do not.
            trigger.roles = frozenset()
        elif _in_subject(sentence, trigger):
            # "No room was clean" and "not one dish was fresh" negate their clause.
            if "negative_quantifier" not in sentence.rules:
                trigger.roles = frozenset()
            elif tree.relations[node] not in SUBJECTS:
                sentence.attach(trigger, tree.heads[head])
            sentence.attach(trigger, node)
        elif "quantifier" in trigger.roles:
            sentence.attach(trigger, node)  # "nothing good" negates its own dependents
        elif tree.relations[head] == "advmod" and node < head:
            # "not very good", where the parser hangs "not" from "very".
            sentence.attach(trigger, tree.heads[head])
        elif head == node:
            sentence.attach(trigger, node)


def _in_subject(sentence: Sentence, trigger: Trigger) -> bool:
    tree, node = sentence.tree, trigger.node
    if tree.relations[node] in SUBJECTS:
        return True
    modifies = tree.relations[tree.heads[node]] == "nsubj" and node < tree.heads[node]
    return modifies and not trigger.roles & {"privative", "choice"}


def negators_over(sentence: Sentence, start: int, node: int) -> list[Negator]:
    """The negators that count for the expression at `node`, innermost first.

    Negative words of one clause agree, and count once: "no me gustó nada", "ain't no good".
    """
    found: list[Negator] = []
    if sentence.is_a(node, "comment") and start - 1 not in sentence.triggers:
        return found  # "it didn't fit, sadly" is sad
    # An expression such as "no good" brings its own negative word.
    agreeing = start < node and "quantifier" in sentence.grammar.roles.get(
        sentence.tree.words[start].trigger, ()
    )
    for negator, new_clause in _candidates(sentence, start, node):
        roles = negator.trigger.roles
        if any(other.trigger is negator.trigger for other in found):
            continue
        if found and new_clause and "concord" not in found[-1].trigger.roles:
            agreeing = False
        if "privative" in roles or negator.rule == "implicit_negation":
            if not (found and "concord" in found[-1].trigger.roles):  # "sin ningún problema"
                found.append(negator)
        elif not agreeing or "negative_concord" not in sentence.rules:
            found.append(negator)
            agreeing = True
        negator.trigger.used = True
    return found[:2]


def _candidates(sentence: Sentence, start: int, node: int) -> Iterator[tuple[Negator, bool]]:
    """Negators in scope, each with whether a clause boundary lies between it and the last one."""
    tree, rule, new_clause = sentence.tree, "negation", False
    for trigger in _negators_of(sentence, node, node):
        yield Negator(trigger, node, _name(sentence, trigger, rule)), False
    if (before := sentence.trigger(start - 1, "negator")) and not before.used:
        yield Negator(before, node, _name(sentence, before, rule)), False
    for child, relation, head in tree.climb(node):
        if implicit := _implicit_negator(sentence, node, child, relation, head):
            yield Negator(implicit, head, "implicit_negation"), True
            new_clause = True
        elif not (passage := _passage(sentence, node, child, relation, head)):
            return
        elif passage != "negation":
            if passage not in sentence.rules:
                return
            rule = passage
        new_clause = new_clause or relation in _CLAUSES
        for trigger in _negators_of(sentence, head, child):
            if (trigger.node < start or relation in _MODIFIERS) and not _parted(
                sentence, trigger.node, start
            ):
                yield Negator(trigger, head, _name(sentence, trigger, rule)), new_clause
                new_clause = False


def _parted(sentence: Sentence, negator: int, start: int) -> bool:
    """No negation passes a "but" or a semicolon, whatever the parser makes of the sentence."""
    between = range(max(negator + 1, start - MAX_REACH), start)
    return any(
        sentence.trigger(i, "contrast") or sentence.tree.words[i].form in _BREAKS for i in between
    )


def _negators_of(sentence: Sentence, node: int, via: int) -> Iterator[Trigger]:
    tree = sentence.tree
    for trigger in reversed(sentence.attached.get(node, ())):
        if "negator" not in trigger.roles or (trigger.node == via != node):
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
            or (relation == "advmod" and tree.words[node].pos in ("AUX", "VERB") and via != node)
        ):
            yield trigger


def _name(sentence: Sentence, trigger: Trigger, rule: str) -> str:
    quantified = "quantifier" in trigger.roles and "negative_quantifier" in sentence.rules
    return "negative_quantifier" if quantified and rule == "negation" else rule


def _passage(sentence: Sentence, node: int, child: int, relation: str, head: int) -> str | None:
    """The rule by which a negation of `head` reaches `child`, if any does."""
    tree = sentence.tree
    if relation in _MODIFIERS:
        return "negation"
    if relation == "conj":
        # "not clean or quiet"; but in "not clean and noisy" the second word stands alone.
        own_clause = tree.children(child, "nsubj", "aux", "cop")
        return "coordination" if _disjoined(sentence, child, head) and not own_clause else None
    if relation in ("ccomp", "csubj") and sentence.is_a(head, "belief"):
        return "raised_negation"
    # An opinion word takes the negation for itself: "I didn't enjoy the rude service".
    opinion = sentence.terms.get(head)
    if opinion and abs(opinion.prior) >= sentence.weights["clear"]:
        return None
    # What is known to exist is not denied: "we didn't use the lovely pool".
    if child != node and sentence.child(child, "definite", "det", "nmod") is not None:
        return None
    if relation == "obl" and sentence.child(child, "outside_negation", "case") is not None:
        return None
    if relation in _COMPLEMENTS or (relation in SUBJECTS and child > head):
        return "negation"
    if relation == "acl" and (head in sentence.triggers or not tree.children(child, "nsubj")):
        return "negation"  # "nothing to complain about", "not a place to relax"
    return None


def _disjoined(sentence: Sentence, conjunct: int, first: int) -> bool:
    """Whether "or" joins this conjunct, or a later one of the same list."""
    members = [other for other in sentence.tree.children(first, "conj") if other >= conjunct]
    for member in members:
        if joiners := sentence.tree.children(member, "cc"):
            return sentence.is_a(joiners[0], "or")
    return False


def _implicit_negator(
    sentence: Sentence, node: int, child: int, relation: str, head: int
) -> Trigger | None:
    """A head that denies its complement: "lacks charm", "fails to impress", "fixed the leak"."""
    trigger = sentence.triggers.get(head)
    if not trigger or "implicit_negation" not in sentence.rules:
        return None
    complement = relation in ("obj", "xcomp", "ccomp", "nmod", "obl", "advcl", "acl")
    if relation in ("obl", "advcl", "acl"):
        linker = sentence.child(child, "complement_marker", "case", "mark")
        complement = linker is not None or child - head == 1
    term = sentence.terms.get(node)
    if "denier" in trigger.roles:
        denied = complement and child > head
    elif "remedy" in trigger.roles:
        denied = relation in ("obj", *SUBJECTS) and bool(term and term.prior < 0)
        denied = denied and (relation == "obj" or not sentence.tree.children(head, "obj"))
    else:
        denied = "decline" in trigger.roles and (complement or relation in SUBJECTS)
        denied = (
            denied and child == node and (complement or not sentence.tree.children(head, "obj"))
        )
    return trigger if denied else None


def negators_in_window(sentence: Sentence, start: int, node: int) -> list[Negator]:
    """What a system without a tree can do: any negator among the three words before."""
    for place in range(start - 1, start - _WINDOW - 1, -1):
        if trigger := sentence.trigger(place, "negator"):
            trigger.used = True
            return [Negator(trigger, node, "negation")]
    return []
