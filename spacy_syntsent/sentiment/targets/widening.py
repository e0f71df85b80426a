"""The further things that an opinion reaches through its target."""

from ..terms import Term
from ..tree import MAX_REACH
from .aboutness import TargetFinder

CLASSES = "also", "as", "aspect", "echo", "exemplifying", "occasion"

_LINKS = frozenset({"also", "echo", "exemplifying"})
_ECHO_REACH = 5  # words, from an opinion to the clause that repeats it


def widened(finder: TargetFinder, term: Term, heads: list[int]) -> list[int]:
    found = [*heads]
    for head in heads:
        if finder.is_a(head, "aspect") or finder.is_a(head, "occasion"):
            found += _owners(finder, head)
    if heads and finder.sentence_has(term.node, _LINKS):
        found += _examples(finder, term, heads) or _echoes(finder, term)
    return found


def _owners(finder: TargetFinder, aspect: int) -> list[int]:
    """To judge "the quality of the food" or "our stay at the Ritz" is to judge the last noun."""
    tree = finder.tree
    owners = tree.children(aspect, "nmod")
    if finder.is_a(aspect, "occasion"):
        # In "we enjoyed our stay at the Ritz" the parser may give the place to the verb.
        beside = tree.children(tree.heads[aspect], "obl")
        owners += [i for i in beside if aspect + 1 in tree.children(i, "case")]
    owners = [i for i in owners if i > aspect and finder.is_governed(i)][:1]
    owners = [i for i in owners if not finder.is_a_landmark(i, aspect)]
    if tree.relations[aspect] == "nmod" and finder.is_about(aspect):
        owners.append(tree.heads[aspect])  # "carne de gran calidad"
    members = (member for owner in owners for member in finder.coordinated(owner, aspect))
    return [i for i in members if finder.is_thing(i) and not finder.is_described(i)]


def _examples(finder: TargetFinder, term: Term, heads: list[int]) -> list[int]:
    """ "The food was superb, especially the fish"."""
    tree = finder.tree
    for head in heads[:1]:
        first = min(head, term.node)
        for mark in range(first + 1, max(head, term.stop - 1) + 3):
            if tree.form(first, mark - first) in finder.classes["exemplifying"]:
                is_simile = finder.is_a(mark, "as") and (
                    tree.words[mark - 1].pos == "ADJ" or mark - 1 in finder.terms
                )  # "blanda como la mantequilla"
                return [] if is_simile else _noun_phrases(finder, mark)
    return []


def _echoes(finder: TargetFinder, term: Term) -> list[int]:
    """ "The room was lovely, and so were the staff", "la cama era dura y el sofá también"."""
    tree, last = finder.tree, term.stop - 1
    if tree.relations[term.node] == "amod":
        return []
    for node in range(term.stop, term.stop + _ECHO_REACH):
        if not tree.form(last, node - last) or tree.words[node].pos in ("VERB", "AUX"):
            break
        if tree.words[node].pos != "CCONJ" and tree.words[node].form != ",":
            continue
        if finder.is_a(node, "contrast_word"):
            break
        if tree.form(node, 1) in finder.classes["echo"] and tree.form(node, 2):
            return _noun_phrases(finder, node + 2) if tree.words[node + 2].pos == "AUX" else []
        for noun in _noun_phrases(finder, node, as_subject=True)[:1]:
            end = noun + 1 + (bool(tree.form(noun, 1)) and tree.words[noun + 1].pos == "AUX")
            if tree.form(noun, end - noun) in finder.classes["also"]:
                return [] if tree.form(end, 1).isalnum() else [noun]
    return []


def _noun_phrases(finder: TargetFinder, mark: int, as_subject: bool = False) -> list[int]:
    """Those that follow a word directly, and have no opinion or clause of their own."""
    tree = finder.tree
    for node in range(mark + 1, mark + MAX_REACH):
        if not tree.form(mark, node - mark) or node in finder.terms:
            break
        if finder.is_thing(node) and tree.relations[node] != "compound":
            starts_a_clause = tree.relations[node] == "nsubj" and tree.heads[node] > node
            members = [] if starts_a_clause and not as_subject else finder.coordinated(node, mark)
            return [i for i in members if finder.is_thing(i) and not finder.is_described(i)]
        if tree.words[node].pos not in ("DET", "PRON", "ADJ", "NOUN", "PROPN"):
            break
    return []
