"""Run a pipeline up to its rules, for callers that then ask the rules for Analyses."""

from collections.abc import Iterable

from spacy.language import Language
from spacy.tokens import Doc


def parsing_pipes(nlp: Language) -> list[str]:
    """Name the components that neither score nor merge the tokens which the rules read."""
    metas = {name: nlp.get_pipe_meta(name) for name in nlp.pipe_names}
    scoring = "sentiment_rules", "sentiment_classifier"
    return [name for name, m in metas.items() if not (m.retokenizes or m.factory in scoring)]


def parse(nlp: Language, texts: Iterable[str]) -> list[Doc]:
    return list(nlp.pipe(texts, disable=set(nlp.pipe_names) - set(parsing_pipes(nlp))))
