"""The syntactic words inside a token: "del" is "de el", and "dámelo" a verb and two pronouns."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from ..spelling import fold


class Part(NamedTuple):
    """A word after the first. The first keeps the token's own annotation."""

    form: str
    lemma: str
    pos: str
    relation: str
    on_first: bool  # whether its head is the first word, and not that word's head


class Splitter:
    """Made from the `contractions` and `enclitics` of a language's grammar, if it has them."""

    def __init__(self, grammar: Mapping[str, Any]) -> None:
        self.contractions = grammar.get("contractions", {})
        enclitics = grammar.get("enclitics", {})
        self.lemma = enclitics.get("lemma", "")
        self.relations = enclitics.get("relations", {})
        clitic = "|".join(self.relations) or "(?!)"
        self._verb = re.compile(f"(?i)(.*?{enclitics.get('host', '')})({clitic})({clitic})?")

    def split_clitics(self, verb: str) -> list[str]:
        """The verb and its pronouns. It loses the accent that it had only for their sake."""
        match = self._verb.fullmatch(verb)
        if not match:
            return [verb]
        host, *clitics = filter(None, match.groups())
        return [host[:-5] + (fold(host[-5:]) if host[-5:].islower() else host[-5:]), *clitics]

    def split(self, text: str, pos: str) -> tuple[str, list[Part]]:
        """The form of the first word, and the others."""
        if (words := self.contractions.get(text.lower())) and pos != "PROPN":
            first = text[: len(words[0])] if text.lower().startswith(words[0]) else words[0]
            return first, [Part(word, word, "DET", "det", False) for word in words[1:]]
        first, *clitics = self.split_clitics(text) if pos in ("VERB", "AUX") else [text]
        parts = [Part(c, self.lemma, "PRON", self.relations[c.lower()], True) for c in clitics]
        return first, parts
