"""Things and events, which are good or bad only when they are there or when they happen."""

from ..rule import rule
from ..sentence import Sentence
from ..tables.lexicon import EVENT, THING
from .clauses import WITH_SUBCLAUSES, clause_words, first_conjunct

_FREE_STANDING = frozenset({"root", "parataxis", "list", "discourse", "conj", "vocative", "dep"})
_SHIFTING = frozenset({"denier", "remedy", "decline", "removal", "negator"})


@rule(
    "mention",
    cues=[EVENT, THING],
    roles="negator denier remedy decline removal",
    classes="subject_matter presence naming container quantity pointing sole",
    weights={"named": 0.0, "in_passing": 0.35},
)
def skip_mentions(sentence: Sentence) -> None:
    """A thing counts where it is said to be there: "it has bugs", but not "the bug tracker"."""
    tree = sentence.tree
    for term in sentence.terms.values():
        if not term.entry or not term.entry.kind or term.shifted:
            continue
        node = term.node
        if _is_subject_matter(sentence, node):
            weight: str | None = "named"
        elif term.entry.kind == THING and tree.relations[node] != "amod":
            weight = _standing(sentence, node)
        elif tree.relations[node] in ("amod", "compound"):  # "report a stolen card"
            if term.entry.kind == EVENT and _is_part(sentence, tree.heads[node]):
                continue
            weight = _standing(sentence, tree.heads[node])
            weight = weight if weight == "named" or term.entry.kind == THING else None
        else:
            continue
        if weight:
            term.scale("mention", [], sentence.weights[weight])


def _is_part(sentence: Sentence, noun: int) -> bool:
    """As in "an inch of burnt rice", where nothing says that the noun is only named."""
    tree = sentence.tree
    named = sentence.is_a(tree.heads[noun], "naming")
    named = named or sentence.has(noun, "naming", "case")
    return tree.relations[noun] == "nmod" and not named


def _is_subject_matter(sentence: Sentence, node: int) -> bool:
    """As all that follows "the film is about"."""
    tree = sentence.tree
    for word in clause_words(tree, node, WITH_SUBCLAUSES):
        if sentence.has(word, "subject_matter", "case", "mark"):
            return bool(tree.children(word, "cop"))
    return False


def _standing(sentence: Sentence, noun: int) -> str | None:
    """The weight for a noun that is not said to be there, or None."""
    tree = sentence.tree
    if tree.children(noun, "cop") or sentence.modifier(noun, "negator"):
        return None
    if sentence.has(noun, "pointing", "det"):
        return None  # "this delay"
    if sentence.beside(noun, -1, "sole"):
        return None  # "the only problem"
    noun = first_conjunct(tree, noun)
    head, relation = tree.heads[noun], tree.relations[noun]
    if relation == "nmod" and (sentence.is_a(head, "container") or sentence.is_a(head, "quantity")):
        return None  # "a lot of bugs"
    if relation in _FREE_STANDING or sentence.modifier(noun, "negator"):
        return None
    if (shifter := sentence.triggers.get(head)) and shifter.roles & _SHIFTING:
        return None
    if relation == "compound":
        there = tree.relations[head] in ("nsubj", "obj", "root")  # "rust spots appeared"
        there = there and (tree.heads[head] == head or sentence.is_a(tree.heads[head], "presence"))
        return "in_passing" if head in sentence.terms or there else "named"
    if sentence.is_a(head, "naming") or sentence.has(noun, "naming", "case"):
        return "named"
    judged = sentence.terms.get(head)
    if judged and not judged.kind and relation == "nsubj":
        return "named"  # "the bonus was not great" is about the bonus
    if sentence.has(noun, "presence", "case"):
        return None
    if relation in ("obj", "nsubj", "xcomp") and sentence.is_a(head, "presence"):
        return None
    if judged or sentence.has(noun, "quantity", "amod", "det"):
        return None
    return "named" if relation == "nmod" else "in_passing"
