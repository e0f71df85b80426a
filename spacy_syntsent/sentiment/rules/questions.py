"""Questions, which assert nothing unless they protest."""

from ..rule import rule
from ..sentence import Sentence
from ..terms import Term, Trigger
from .clauses import is_presupposed

_OPENS_A_STATEMENT = "DET", "PRON", "NOUN", "PROPN", "ADJ"
_PAUSES = ",", ";", "(", "...", "--"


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
