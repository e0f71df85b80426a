"""What an opinion is about when its subject or object is a pronoun, or is left out."""

from collections.abc import Iterator

from .aboutness import NOUNS, TargetFinder
from .terms import Term

CLASSES = "personal", "pronoun", "speaker"
SENTENCES_BACK = 2

_MOST_WORDS = 60  # of a sentence, that are searched
_CLAUSES = frozenset({"root", "conj", "parataxis", "advcl", "ccomp", "acl", "list"})
_ROLES = "nsubj", "obj", "root", "obl"


def antecedent(finder: TargetFinder, term: Term, first: int) -> int | None:
    """The thing that a clause before names: "We had the soup. It was cold". `first` is the text's
    first word.
    """
    tree = finder.tree
    clause = _clause_of(finder, term.node)
    if not _refers_back(finder, clause, term):
        return None
    start = min([clause, *tree.children(clause, "nsubj", "cc", "mark", "aux", "cop", "expl")])
    sentence = tree.sentences[clause]
    for back in range(min(SENTENCES_BACK, sentence - tree.sentences[first]) + 1):
        words = range(tree.edges[sentence - back], min(tree.edges[sentence - back + 1], start))
        for thing in _salient(finder, words[-_MOST_WORDS:]):
            if tree.relations[thing] != "obl" or tree.children(clause, "nsubj", "obj"):
                return thing
        if back and not any(finder.is_a(i, "pronoun") for i in words[:_MOST_WORDS]):
            break
    return None


def _clause_of(finder: TargetFinder, node: int) -> int:
    """The predicate, and in "it was cold and bland" the first of them."""
    tree = finder.tree
    for child, relation, head in tree.climb(node):
        shared = relation == "conj" and tree.words[child].pos != "VERB"
        if relation in _CLAUSES and not (shared and not tree.children(child, "nsubj", "cop")):
            return child
        node = head
    return node


def _refers_back(finder: TargetFinder, clause: int, term: Term) -> bool:
    tree = finder.tree
    if tree.children(clause, "csubj", "ccomp") or (
        tree.words[clause].pos != "VERB" and tree.children(clause, "xcomp")
    ):
        return False  # "it is hard to park"
    subjects, objects = tree.children(clause, "nsubj"), tree.children(clause, "obj")
    if finder.is_a(clause, "liking"):
        return any(finder.is_a(i, "pronoun") for i in objects)
    if finder.is_a(term.node, "feeling") or (term.node != clause and term.node in objects):
        return False
    if subjects:
        return finder.is_a(subjects[0], "pronoun")
    verbs = clause, *tree.children(clause, "cop")
    if tree.words[clause].pos in NOUNS or any(finder.is_a(i, "speaker") for i in verbs):
        return False
    return tree.words[clause].pos == "ADJ" or "Mood=Ind" in tree.features[clause]


def _salient(finder: TargetFinder, words: range) -> Iterator[int]:
    """The things of the last clause that has any, its subject first."""
    tree, found = finder.tree, []
    for node in words:
        if finder.is_thing(node) and tree.relations[node] in _ROLES and node not in finder.terms:
            role = _ROLES.index(tree.relations[node])
            found.append((role == len(_ROLES) - 1, -_clause_of(finder, node), role, node))
    return (node for *_, node in sorted(found))
