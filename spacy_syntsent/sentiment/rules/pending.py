"""Relief that has not come: it is asked for, waited for, or only what something was done for."""

from ..rule import rule
from ..sentence import Sentence
from ..terms import Term, Trigger
from .clauses import COMPLEMENTS, clause_words
from .requests import is_called_for, is_command

_ABOVE = COMPLEMENTS | {"ccomp", "acl"}


def is_awaited(sentence: Sentence, verb: int) -> bool:
    """As in "please fix it", "until they fix it", "I hope they fix it", "que lo arreglen".

    It reads the roles `until`, `condition` and `hope`.
    """
    tree = sentence.tree
    if is_command(sentence, verb) or "Mood=Sub" in tree.features[verb]:
        return True
    if sentence.modifier(verb, "until") or sentence.modifier(verb, "condition"):
        return True
    above = list(clause_words(tree, verb, _ABOVE))[1:]
    return is_called_for(sentence, verb) or any(sentence.trigger(i, "hope") for i in above)


def _is_a_purpose(sentence: Sentence, verb: int) -> bool:
    """As in "five calls to fix it", and unlike "great for fixing it"."""
    tree = sentence.tree
    if tree.relations[verb] not in ("advcl", "acl") or "VerbForm=Inf" not in tree.features[verb]:
        return False
    main = sentence.terms.get(tree.heads[verb])
    return not (main and main.value > 0)


@rule("pending", roles="until condition hope", weights={"purpose": 0.0})
def await_relief(sentence: Sentence, term: Term, remedy: Trigger) -> bool:
    """A trouble is still there when its end is only asked for: "please solve this problem"."""
    if is_awaited(sentence, remedy.node):
        term.scale("pending", remedy.tokens, 1.0)
    elif _is_a_purpose(sentence, remedy.node):
        term.scale("pending", remedy.tokens, sentence.weights["purpose"])
    else:
        return False
    return True
