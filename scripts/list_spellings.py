"""Make a language's table of spellings: its strong words and common topics, with look-alikes.

A word is real if spacy-lookups-data lists it as a form or a lemma, or finds it nearly as common as
the word that it would be changed to.
"""

from collections import defaultdict
from pathlib import Path

import typer
from spacy.util import load_language_data, registry

from spacy_syntsent import bundled
from spacy_syntsent.by_topic.table import shipped_topics
from spacy_syntsent.lexicons.rows import write_table
from spacy_syntsent.sentiment.tables.grammar import Grammar
from spacy_syntsent.sentiment.tables.misspellings import SHORTEST, VOWELS, Speller, Spelling
from spacy_syntsent.spelling import fold

from .seeds import seed_rows

STRONG = 0.3
SHORTEST_TOPIC = 7  # letters
RARER = 2.5  # in natural logarithms: a misspelling is at least 12 times rarer than its word
COMMON = -13.0
SEEN = -15.5  # a word that is rarer than this is seldom what someone meant


def main(lang: str, output: Path) -> None:
    tables = {name: load_language_data(path) for name, path in registry.lookups.get(lang).items()}
    listed = {*tables["lemma_lookup"], *tables["lemma_lookup"].values()}
    listed.update(word for words in tables.get("lemma_index", {}).values() for word in words)
    real = set(map(fold, listed))
    chances: dict[str, float] = {}
    for word, chance in sorted(tables["lexeme_prob"].items(), key=lambda item: item[1]):
        chances[fold(word)] = chance
    strong = {fold(row.term) for row in seed_rows(lang) if abs(row.value) >= STRONG}
    grammar = Grammar(bundled.read_grammar(lang))
    strong |= grammar.classes["should_happen"]
    forms = tables["lemma_lookup"].items()
    inflected = {fold(form) for form, lemma in forms if fold(lemma) in strong}
    words = {w for w in strong & real if chances.get(w, SEEN) > SEEN}
    words |= {w for w in inflected if chances.get(w, SEEN) > COMMON}
    terms = {fold(row.term) for row in shipped_topics(lang)} & real
    words |= {w for w in terms if len(w) >= SHORTEST_TOPIC and chances.get(w, SEEN) > SEEN}
    # "batery" is no slip for "buttery", so a common word with the same consonants is listed too.
    sound = Speller((), grammar.sounds).sound
    taken = {sound(word).translate(VOWELS) for word in words}
    common = {word for word in real if chances.get(word, SEEN) > COMMON}
    words |= {word for word in common if sound(word).translate(VOWELS) in taken}
    words = {word for word in words if len(word) >= SHORTEST and word.isalpha()}
    speller = Speller((Spelling(word, "") for word in sorted(words)), grammar.sounds)
    others = defaultdict(list)
    for form in sorted(real | chances.keys()):
        if (word := speller(form)) and (
            form in real
            or chances[form]
            > max(chances[word] - RARER, COMMON if sound(form) == sound(word) else SEEN)
        ):
            others[word].append(form)
    notes = ["Made by `spacy project run list-spellings`, with the words of spacy-lookups-data."]
    table = [Spelling(word, "|".join(others[word])) for word in sorted(words)]
    write_table(table, output, Spelling._fields, notes)
    print(f"{len(table)} words and {sum(map(len, others.values()))} look-alikes in {output}")


if __name__ == "__main__":
    typer.run(main)
