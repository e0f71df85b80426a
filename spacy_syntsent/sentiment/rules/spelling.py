"""Words that were misspelt."""

from ..rule import rule
from ..sentence import Sentence


@rule("misspelling", cue=lambda word, _: word.misspelt)
def correct_spelling(sentence: Sentence) -> None:
    """Show that a word was read as the one that it is clearly meant to be: "terible"."""
    for term in sentence.candidates("misspelling"):
        if sentence.tree.words[term.node].misspelt:
            term.scale("misspelling", [term.node], 1.0)
