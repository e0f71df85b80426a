"""What an opinion is about when its subject or object is a pronoun, or is left out."""

from collections.abc import Iterator

from ..terms import CLEAR_OPINION, Term
from .aboutness import TargetFinder
from .nominals import NOUNS

CLASSES = "perfect", "personal", "pleasing", "plural", "pronoun", "speaker", "verdict"
SENTENCES_BACK = 2

_MOST_WORDS = 60  # of a sentence, that are searched
_CLAUSES = frozenset({"root", "conj", "parataxis", "advcl", "ccomp", "acl", "list"})
_ROLES = "nsubj", "obj", "iobj", "root", "obl"


def antecedents(finder: TargetFinder, term: Term, first: int) -> list[int]:
    """The thing that a clause before names: "We had the soup. It was cold". `first` is the text's
    first word.
    """
    tree = finder.tree
    clause = _clause_of(finder, term.node)
    pronoun = _pronoun(finder, clause, term)
    if pronoun is None and not _drops_its_subject(finder, clause, term):
        return []
    start = min([clause, *tree.children(clause, "nsubj", "cc", "mark", "aux", "cop", "expl")])
    sentence = tree.sentences[clause]
    reach = min(SENTENCES_BACK, sentence - tree.sentences[first])
    if reach > 1 and any(finder.is_a(i, "verdict") for i in range(term.start, term.stop)):
        # Well into a text, "I would not recommend it" sums up the opinions before it.
        reach = 0 if _has_an_opinion(finder, sentence - 1) else 1
    for back in range(reach + 1):
        words = range(tree.edges[sentence - back], min(tree.edges[sentence - back + 1], start))
        is_bare = pronoun is None and tree.words[clause].pos == "ADJ"
        is_bare = is_bare and not tree.children(clause, "cop")
        if back and is_bare and _has_an_opinion(finder, sentence - back, against=term.value):
            break  # "The food was good. Too loud" has changed the subject
        for thing in _salient(finder, words[-_MOST_WORDS:], pronoun):
            # "Hablé con el jefe. Fue grosero"
            spoken_to = tree.children(clause, "cop") and finder.is_about(thing)
            is_sure = pronoun is not None or spoken_to or finder.is_a(clause, "pleasing")
            if is_sure or tree.relations[thing] != "obl":
                return [thing, *_its_name(finder, thing)]
        if back and not any(finder.is_a(i, "pronoun") for i in words[:_MOST_WORDS]):
            break
    return []


def doers(finder: TargetFinder, term: Term, first: int) -> list[int]:
    """Who is judged besides the object, in "the coach is new. She has revived the team"."""
    tree, verb = finder.tree, term.node
    if tree.words[verb].pos != "VERB" or finder.is_a(verb, "liking"):
        return []
    subjects = tree.children(verb, "nsubj")[:1]
    if not any(finder.is_a(i, "pronoun") and not finder.is_a(i, "plural") for i in subjects):
        return []
    candidates = antecedents(finder, term, first)
    if finder.is_a(subjects[0], "personal"):  # nothing here tells people from things
        words, relations = tree.words, tree.relations
        return [i for i in candidates if relations[i] == "nsubj" or words[i].pos == "PROPN"]
    return candidates


def _clause_of(finder: TargetFinder, node: int) -> int:
    """The predicate, and in "it was cold and bland" the first of them."""
    tree = finder.tree
    for child, relation, head in tree.climb(node):
        shared = relation == "conj" and tree.words[child].pos != "VERB"
        if relation in _CLAUSES and not (shared and not tree.children(child, "nsubj", "cop")):
            return child
        node = head
    return node


def _pronoun(finder: TargetFinder, clause: int, term: Term) -> int | None:
    """The one that stands for what is judged: "it was cold", "I love them", "happy with it"."""
    tree = finder.tree
    objects = tree.children(clause, "obj")
    if finder.is_felt(term.node):
        candidates = [i for i in tree.children(term.node, "obl", "nmod") if finder.is_about(i)]
    elif _has_a_clause(finder, clause) or (term.node != clause and term.node in objects):
        return None
    elif finder.is_a(clause, "liking"):
        candidates = objects
    elif tree.words[clause].pos == "NOUN" and finder.is_a(clause, "no_target"):
        return None  # "it was a terrible day"
    else:
        candidates = tree.children(clause, "nsubj")[:1]
    return next((i for i in candidates if finder.is_a(i, "pronoun")), None)


def _has_a_clause(finder: TargetFinder, clause: int) -> bool:
    """Then "it" stands for that: "it is hard to park"."""
    tree = finder.tree
    is_verb = tree.words[clause].pos == "VERB"
    return bool(tree.children(clause, "csubj", "ccomp", *() if is_verb else ("xcomp",)))


def _drops_its_subject(finder: TargetFinder, clause: int, term: Term) -> bool:
    tree = finder.tree
    if tree.children(clause, "nsubj") or _has_a_clause(finder, clause):
        return False
    if finder.is_a(clause, "liking") or finder.is_felt(term.node):
        return False
    if tree.words[clause].pos in NOUNS or (term.node != clause and tree.children(clause, "obj")):
        return False  # "had a wonderful time"
    shared = tree.children(tree.heads[clause], "nsubj") if tree.relations[clause] == "conj" else ()
    persons = clause, *tree.children(clause, "cop", "aux"), *shared
    if any(finder.is_a(i, "speaker") for i in persons):
        return False
    verbs = clause, *(i for i in tree.children(clause, "aux") if finder.is_a(i, "perfect"))
    return tree.words[clause].pos == "ADJ" or any("Mood=Ind" in tree.features[i] for i in verbs)


def _has_an_opinion(finder: TargetFinder, sentence: int, against: float = 0.0) -> bool:
    words = range(*finder.tree.edges[sentence : sentence + 2])[-_MOST_WORDS:]
    values = (finder.terms[i].value for i in words if i in finder.terms)
    return any(abs(value) > CLEAR_OPINION and value * against <= 0 for value in values)


def _salient(finder: TargetFinder, words: range, pronoun: int | None) -> Iterator[int]:
    """The things of the last clause that has any, its subject first.

    "They" looks for a plural among those, and only "he" and "she" for one of those who judge.
    """
    tree, candidates = finder.tree, []
    plural = pronoun is not None and finder.is_a(pronoun, "plural")
    personal = pronoun is not None and finder.is_a(pronoun, "personal")
    for node in words:
        named = tree.words[node].pos != "PRON" and node not in finder.terms
        if named and tree.relations[node] in _ROLES and finder.is_thing(node):
            role = _ROLES.index(tree.relations[node])
            unfit = not personal and finder.is_a(node, "onlooker"), role == len(_ROLES) - 1
            single = plural and not finder.is_plural(node)
            if not all(unfit):
                candidates.append((unfit, -_clause_of(finder, node), single, role, node))
    return (node for *_, node in sorted(candidates))


def _its_name(finder: TargetFinder, thing: int) -> list[int]:
    """ "Our guide was Maria", "our guide, Maria", "a guide called Maria"."""
    tree, head = finder.tree, finder.tree.heads[thing]
    candidates = tree.children(thing, "appos")
    candidates += [i for verb in tree.children(thing, "acl") for i in tree.children(verb, "xcomp")]
    candidates += [head] if tree.relations[thing] == "nsubj" and tree.children(head, "cop") else []
    return [i for i in candidates if tree.words[i].pos == "PROPN"][:1]
