"""Lexicons by name: files, and tables that any package can register.

@spacy_syntsent.lexicons.register("wine")
def wine():
    return {"corked": -0.7, "full-bodied": 0.4}
"""

from .sources import read_lexicon, register, registry

__all__ = ["read_lexicon", "register", "registry"]
