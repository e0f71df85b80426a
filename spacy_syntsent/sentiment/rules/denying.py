"""Heads that deny their complement with no negative word: "lack", "fix", "take away"."""

from typing import NamedTuple

from ..rule import rule
from ..sentence import Sentence
from ..terms import Trigger
from ..tree import SUBJECTS

DENYING = frozenset({"denier", "remedy", "decline", "removal"})
_RIDDING = frozenset({"remedy", "removal"})


class Negator(NamedTuple):
    """A word that denies a term, and how it reaches it."""

    trigger: Trigger
    governor: int  # the word that it negates directly
    rule: str  # the name of the step that it makes
    implicit: bool = False  # it is a head that denies its complement, and no negative word
    relief: bool = False  # it is a head that ends a bad thing
    raised: bool = False  # it stands in a clause of belief, above the word


@rule("relief", roles="remedy removal", weights={"relief": -0.9, "relief_limit": 0.45})
def relieves(sentence: Sentence, trigger: Trigger, value: float) -> bool:
    """To be rid of a bad thing is good: "fixed the leak", "got rid of the flicker"."""
    return value < 0 and bool(trigger.roles & _RIDDING)


@rule("loss", roles="removal", classes="sparing")
def takes_away(sentence: Sentence, trigger: Trigger, value: float) -> bool:
    """To be left without a good thing is bad: "they took away the best feature"."""
    return value > 0 and "removal" in trigger.roles and not sentence.is_a(trigger.node, "sparing")


@rule(
    "implicit_negation",
    roles="denier decline",
    classes="complement_marker source_marker killing",
    parts=[relieves, takes_away],
)
def denying_head(
    sentence: Sentence, node: int, child: int, relation: str, head: int
) -> Negator | None:
    """A head that denies its complement: "lacks charm", "fails to impress", "lost its charm"."""
    trigger, term = sentence.triggers[head], sentence.terms.get(node)
    if trigger.gave_value or not trigger.roles & DENYING:
        return None
    complement = relation in ("obj", "xcomp", "ccomp", "csubj", "nmod", "obl", "advcl", "acl")
    if relation in ("obl", "advcl", "acl", "nmod"):
        # One is saved from a fire, but what is killed in one is not the fire.
        markers = "source_marker" if trigger.roles & _RIDDING else "complement_marker"
        linker = sentence.has(child, markers, "case", "mark")
        own_linker = any(i in trigger.tokens for i in sentence.tree.children(child, "case", "mark"))
        complement = linker or own_linker or child - head == 1
    undergoes = relation in SUBJECTS and not sentence.tree.children(head, "obj")
    if "denier" in trigger.roles and not (undergoes and "remedy" in trigger.roles):
        denied = (complement or undergoes) and child > head  # "le faltan enchufes"
        if term and term.prior < 0 and not _is_close_under(sentence, node, child):
            return None  # in "it lacks a box, making it messy" nothing bad is lacking
        own, clear = sentence.terms.get(head), sentence.weights["clear"]
        if own and term and own.prior <= -clear and abs(term.prior or term.value) < clear:
            return None  # in "it lacks flavour" the verb says more than its object
    elif "decline" in trigger.roles:
        denied = child == node and (complement or undergoes)
    else:
        linked = "removal" in trigger.roles or " " in trigger.key  # "helps with the pain"
        affected = relation == "obj" or undergoes or (complement and linked)
        affected = affected and acts_as_verb(sentence, trigger)
        if affected and "removal" in trigger.roles and sentence.is_a(head, "killing"):
            affected = not sentence.is_a_person(child)  # a death is no relief
        for part in (relieves, takes_away):
            praised = head in sentence.terms and len(trigger.tokens) > 1 and part is takes_away
            value = term and (term.prior or term.value)
            if affected and value and not praised and part(sentence, trigger, value):
                return Negator(trigger, head, part.name, implicit=True, relief=part is relieves)
        return None
    return Negator(trigger, head, "implicit_negation", implicit=True) if denied else None


def _is_close_under(sentence: Sentence, node: int, complement: int) -> bool:
    """Whether a word is the complement, or its object or adjective: "hard to find fault"."""
    tree = sentence.tree
    own = tree.heads[node] == complement and tree.relations[node] in ("obj", "amod", "xcomp")
    return node == complement or own


def acts_as_verb(sentence: Sentence, trigger: Trigger) -> bool:
    """Not as in "a block from the beach" or "it has gone soft"."""
    tree, node = sentence.tree, trigger.node
    if len(trigger.tokens) > 1:
        return True
    becomes = any(tree.words[i].pos == "ADJ" for i in tree.children(node, "xcomp"))
    return not becomes and all(i > node for i in tree.children(node, "det", "compound", "nummod"))
