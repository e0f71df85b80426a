"""Turn the trees of spaCy's English pipelines, in the ClearNLP scheme, into UD trees."""

from collections import defaultdict

from ..sentiment.tree import Tree

# Each UD relation, and the labels that become it.
_LABELS = {
    "obl": "agent npadvmod pobj prep",
    "advmod": "neg quantmod",
    "xcomp": "acomp oprd",
    "obj": "attr dobj",
}
_RENAMED = {label: relation for relation, labels in _LABELS.items() for label in labels.split()}
_RENAMED |= {f"{relation}pass": relation for relation in ("aux", "csubj", "nsubj")}
_RENAMED |= {"dative": "iobj", "intj": "discourse", "pcomp": "advcl", "poss": "nmod"}
_RENAMED |= {"preconj": "cc", "predet": "det", "prt": "compound", "relcl": "acl"}
CLEAR_LABELS = frozenset(_RENAMED)


def convert(tree: Tree, start: int, stop: int) -> None:
    """Make content words the heads of their copulas and prepositions, in words `start:stop`."""
    heads, relations = tree.heads, tree.relations
    children = defaultdict(list)
    for i in range(start, stop):
        if heads[i] != i:
            children[heads[i]].append(i)

    def dependents(word: int, relation: str) -> list[int]:
        return sorted(i for i in children[word] if heads[i] == word and relations[i] == relation)

    def promote(word: int, over: int, demoted: str) -> None:
        heads[word] = word if heads[over] == over else heads[over]
        relations[word], heads[over], relations[over] = relations[over], word, demoted
        if heads[word] != word:
            children[heads[word]].append(word)
        for child in children.pop(over, ()):
            if child != word and heads[child] == over:
                heads[child] = word
                children[word].append(child)

    for i in range(start, stop):
        head, relation = heads[i], relations[i]
        if relation in ("pobj", "pcomp") and tree.words[head].pos in ("ADP", "SCONJ"):
            promote(i, head, "case" if relation == "pobj" else "mark")
            if relations[i] == "prep" and tree.words[heads[i]].pos in ("NOUN", "PROPN", "PRON"):
                relations[i] = "nmod"
        elif relation in ("acomp", "attr") and tree.words[head].lemma == "be":
            if dependents(head, "expl"):
                relations[i] = "nsubj"
            else:
                promote(i, head, "cop")
    for i in range(start, stop):
        if relations[i] == "cc":
            heads[i] = next((c for c in dependents(heads[i], "conj") if c > i), heads[i])
    relations[start:stop] = [_RENAMED.get(relation, relation) for relation in relations[start:stop]]
