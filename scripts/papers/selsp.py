"""Tables 6 and 7 of SELSP: accuracy on OpeNER, by dictionary and by parser."""

from dataclasses import replace

import numpy as np
import spacy
import typer

import spacy_syntsent
from spacy_syntsent.lexicons.merging import read_entries_for
from spacy_syntsent.lexicons.published import read_so_cal
from spacy_syntsent.pipeline.parsing import parse
from spacy_syntsent.pipeline.sentiment_rules import RULES, TAGGER, SentimentRules

from ..corpora import polarities, read_corpus
from ..evaluate_sentiment import VADER_SCALE, vader_scores
from ..measures import accuracy
from ..options import Data
from ..tables import print_table

# The corpus, the lists, spaCy's own pipeline, and the paper's figures with SELSP and with Stanza.
TABLES = {
    "en": (
        "en-opener/train-paper",
        "english",
        "en_core_web_sm",
        {
            "so-cal": (78.89, 79.61),
            "vader-only": (76.16, 76.45),
            "vader": (78.17, 77.49),
            "senticwordnet": (76.38, 76.09),
        },
    ),
    "es": (
        "es-opener/train",
        "spanish",
        "es_core_news_md",
        {
            "so-cal": (80.51, 79.47),
            "vader": (80.59, 78.83),
            "Rest-Mex-Only": (80.27, 80.35),
            "Rest-Mex": (78.03, 77.55),
        },
    ),
}


def main(data: Data) -> None:
    for lang, (corpus, language, conventional, papers) in TABLES.items():
        rows, folder = read_corpus(data, corpus), data / "lexicons" / "syntax-injected" / language
        texts = [row["text"] for row in rows]
        # The reader divides by 5, as it would a list of sentiment words.
        factors = {row.term: 1 + 5 * row.value for row in read_so_cal(folder / "intensifiers.txt")}
        table = {name: [name, *figures] for name, figures in papers.items()}
        theirs = spacy.load(conventional, exclude=["ner"])
        theirs.add_pipe(RULES, config={"preset": "selsp"})
        for nlp in (spacy_syntsent.load(lang, preset="selsp", exclude=[TAGGER]), theirs):
            analyzer, docs = SentimentRules.of(nlp).analyzer, parse(nlp, texts)
            grammar = analyzer.grammar.with_parts(degree=factors, noun_degree=factors)
            for name, line in table.items():
                entries = tuple(read_entries_for(analyzer, [str(folder / name)], lang))
                scores = polarities(replace(analyzer, entries=entries, grammar=grammar), docs)
                scored = np.flatnonzero(scores)
                line += [
                    accuracy(rows, scores, analyzer.scale),
                    accuracy([rows[i] for i in scored], scores[scored], analyzer.scale),
                ]
        header = [
            "Paper: SELSP",
            "Paper: Stanza",
            "Our parser",
            "scored texts only",
            conventional,
            "scored texts only",
        ]
        print_table([corpus, *header], table.values())
        if lang == "en":
            print(f"\nVADER: {accuracy(rows, vader_scores(texts), VADER_SCALE):.1f} (paper: 69.9)")
    print(
        "\nThe paper's code gives no label to a text with no score; we "
        "call it neutral and count it."
        "\nspaCy's pipelines stand in for Stanza."
    )


if __name__ == "__main__":
    typer.run(main)
