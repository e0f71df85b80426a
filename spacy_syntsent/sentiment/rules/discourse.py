"""Which part of a sentence the writer stands behind, and how loudly."""

from ..rule import CLEAR, rule
from ..sentence import SEVERAL, Sentence
from ..terms import Term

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
        if tree.relations[trigger.node] in ("case", "fixed") or not _opens_clause(
            sentence, trigger.node
        ):
            continue
        if _parts_agree(sentence):
            return
        for term in sentence.terms.values():
            weight = "after_contrast" if term.start > trigger.node else "before_contrast"
            term.scale("contrast", trigger.tokens, sentence.weights[weight])
        return


def _opens_clause(sentence: Sentence, node: int) -> bool:
    """ "yet" contrasts as a conjunction, and not in "no reply yet"."""
    return (
        not sentence.is_a(node, "contrast_as_conjunction") or sentence.tree.relations[node] == "cc"
    )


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
    "amends",
    triggers="amends",
    roles="negator",
    weights={"outweighed": 0.2},
    emphasis=True,
    distant=True,
)
def weigh_amends(sentence: Sentence) -> None:
    """What fails to make up for a fault counts for little: "the view doesn't excuse the dirt"."""
    for trigger in sentence.with_role("amends"):
        if negator := sentence.modifier(trigger.node, "negator"):
            for term in sentence.terms.values():
                if term.value > 0 and term.node < negator.node:
                    term.scale("amends", trigger.tokens, sentence.weights["outweighed"])


@rule(
    "last_word",
    cues=[SEVERAL],
    roles="contrast",
    weights={"first_clause": 0.5, **CLEAR},
    emphasis=True,
    distant=True,
)
def weigh_last_word(sentence: Sentence) -> None:
    """Of clauses that disagree, the last counts most: "I hate musicals; this one was a joy"."""
    if len(sentence.terms) < 2 or "contrast" in sentence.roles:
        return
    clear = sentence.weights["clear"]
    terms = sorted((t for t in sentence.terms.values() if abs(t.value) >= clear), key=_place)
    if len({term.value > 0 for term in terms}) < 2:
        return
    tree, last = sentence.tree, terms[-1]
    for node in (last.node, *(head for _, _, head in tree.climb(last.node))):
        is_clause = tree.words[node].pos == "VERB" or tree.children(node, "cop")
        # "great design, poor quality"
        set_off = any(i < node for i in tree.children(node, "punct"))
        if (is_clause or set_off) and tree.relations[node] in (
            "conj",
            "parataxis",
            "appos",
            "list",
        ):
            start = min([node, *tree.children(node, "cc", "punct", "nsubj", "advmod")])
            end = sum(term.value for term in terms if term.node >= start)
            for term in terms:
                if term.node < start and term.value * end < 0:
                    term.scale("last_word", [node], sentence.weights["first_clause"])
            return


def _place(term: Term) -> int:
    return term.node


@rule(
    "capitals",
    cue=lambda word, _: len(word.text) > 2 and word.text.isupper(),
    weights={"capitals": 1.15},
)
def stress_capitals(sentence: Sentence) -> None:
    """A word in capitals among others in lower case: "it was AWFUL"."""
    words = sentence.tree.words
    shouted = [
        term
        for term in sentence.terms.values()
        if (text := words[term.node].text).isupper() and len(text) > 2 and text.isalpha()
    ]
    if shouted and any(word.text.islower() for word in words[sentence.start : sentence.stop]):
        for term in shouted:
            term.scale("capitals", [term.node], sentence.weights["capitals"])


@rule("exclamation", triggers="exclamation", weights={"exclamation": 1.15}, distant=True)
def stress_exclamations(sentence: Sentence) -> None:
    """Each of up to three exclamation marks adds to every term: "lovely!!!"."""
    marks = [trigger.node for trigger in sentence.with_role("exclamation")][-_MOST_EXCLAMATIONS:]
    count = min(sum(len(sentence.tree.words[mark].text) for mark in marks), _MOST_EXCLAMATIONS)
    for term in sentence.terms.values():
        term.scale("exclamation", marks, 1 + (sentence.weights["exclamation"] - 1) * count)
