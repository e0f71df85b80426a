"""The scores that `spacy train` and `spacy evaluate` report."""

from collections.abc import Callable, Iterable
from operator import methodcaller
from typing import Any

from spacy.scorer import Scorer
from spacy.tokens import Token
from spacy.training import Example
from spacy.util import registry


def score_tags(examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
    return Scorer.score_token_attr(examples, "pos", **settings)


def score_trees(examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
    """As in the CoNLL 2018 task, punctuation counts and the subtypes of relations do not."""
    examples = list(examples)
    arcs = Scorer.score_deps(examples, "dep", getter=_main_relation, **settings)
    is_split = methodcaller("has_annotation", "SENT_START")
    return arcs | Scorer.score_spans(examples, "sents", has_annotation=is_split)


def _main_relation(token: Token, attr: str) -> str:
    return token.dep_.split(":")[0].lower()


@registry.scorers("spacy_syntsent.tag_scorer.v1")
def make_tag_scorer() -> Callable:
    return score_tags


@registry.scorers("spacy_syntsent.tree_scorer.v1")
def make_tree_scorer() -> Callable:
    return score_trees
