"""Which part of a sentence the writer stands behind, and how loudly."""

from ..rule import CLEAR, rule
from ..sentence import Sentence
from ..terms import Trigger

_MOST_EXCLAMATIONS = 3


@rule("not_only", roles="not_only")
def _parts_agree(sentence: Sentence) -> bool:
    """In "not only cheap but good" there is no contrast."""
    return "not_only" in sentence.roles


@rule(
    "contrast",
    triggers="contrast",
    classes="contrast_as_conjunction",
    weights={"before_contrast": 0.4, "after_contrast": 1.4},
    parts=[_parts_agree],
    emphasis=True,
    distant=True,
)
def weigh_contrast(sentence: Sentence) -> None:
    """The clause after "but" outweighs the one before it: "nice room, but filthy"."""
    tree = sentence.tree
    for trigger in reversed(sentence.with_role("contrast")):
        is_preposition = tree.relations[trigger.node] in ("case", "fixed")
        if is_preposition or not _opens_clause(sentence, trigger.node):
            continue
        if _parts_agree(sentence):
            return
        for term in sentence.terms.values():
            weight = "after_contrast" if term.start > trigger.node else "before_contrast"
            term.scale("contrast", trigger.tokens, sentence.weights[weight])
        return


def _opens_clause(sentence: Sentence, node: int) -> bool:
    """ "yet" contrasts as a conjunction, and not in "no reply yet"."""
    is_conjunction = sentence.tree.relations[node] == "cc"
    return is_conjunction or not sentence.is_a(node, "contrast_as_conjunction")


@rule(
    "concession",
    triggers="concession",
    weights={"concession": 0.3, "afterthought": 0.65},
    emphasis=True,
    distant=True,
)
def weaken_concessions(sentence: Sentence) -> None:
    """What is conceded counts for less: "although the room was small, we loved it"."""
    tree = sentence.tree
    for term in sentence.terms.values():
        for node in [term.node, *(head for _, _, head in tree.climb(term.node))]:
            concession = sentence.modifier(node, "concession")
            if concession and concession.node < term.start and tree.heads[node] != node:
                # After the main clause it is an afterthought, which the writer does stand behind.
                weight = "afterthought" if tree.heads[node] < concession.node else "concession"
                term.scale("concession", concession.tokens, sentence.weights[weight])
                break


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
    is_a_preposition = sentence.tree.relations[trigger.node] == "case"
    if is_a_preposition and not trigger.roles & {"until", "until_change"}:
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
    above = (head for _, _, head in tree.climb(trigger.node) if head not in trigger.tokens)
    verb = next(above, trigger.node)
    told = "Mood=Ind" in tree.features[verb] or sentence.grammar.past.search(tree.words[verb].text)
    return tree.words[verb].pos == "VERB" and bool(told)


@rule("exclamation", triggers="exclamation", weights={"exclamation": 1.15}, distant=True)
def stress_exclamations(sentence: Sentence) -> None:
    """Each of up to three exclamation marks adds to every term: "lovely!!!"."""
    marks = [trigger.node for trigger in sentence.with_role("exclamation")][-_MOST_EXCLAMATIONS:]
    count = min(sum(len(sentence.tree.words[mark].text) for mark in marks), _MOST_EXCLAMATIONS)
    for term in sentence.terms.values():
        term.scale("exclamation", marks, 1 + (sentence.weights["exclamation"] - 1) * count)
