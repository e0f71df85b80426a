"""Everything that spaCy finds by name.

spaCy imports this module for every user of the environment, so the components themselves are
imported only when one is made.
"""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.util import registry
from thinc.api import Model

from .parser.networks import architectures  # noqa: F401
from .parser.training import registered, scorers  # noqa: F401

_MEASURES = "polarity", "polarity_label", "stars", "positivity", "negativity", "is_mixed"


@Language.factory(
    "head_tagger",
    assigns=["token.tag", "token.pos", "token.morph"],
    default_config={
        "model": {
            "@architectures": "spacy_syntsent.PairwiseTagger.v1",
            "encoder": {"@architectures": "spacy_syntsent.SmallEncoder.v1"},
        },
        "encoding": "relative",
        "features": ["Degree", "Mood", "VerbForm"],
        "scorer": {"@scorers": "spacy_syntsent.tag_scorer.v1"},
    },
    default_score_weights={"pos_acc": 0.0},
)
def make_head_tagger(
    nlp: Language,
    name: str,
    model: Model,
    encoding: str,
    features: list[str],
    scorer: Callable | None,
) -> Any:
    from .pipeline.head_tagger import HeadTagger

    return HeadTagger(nlp.vocab, model, name, encoding=encoding, features=features, scorer=scorer)


@Language.factory(
    "head_decoder",
    requires=["token.tag"],
    assigns=["token.head", "token.dep", "token.is_sent_start", "doc.sents"],
    default_config={"scorer": {"@scorers": "spacy_syntsent.tree_scorer.v1"}},
    default_score_weights={"dep_uas": 0.0, "dep_las": 1.0, "sents_f": 0.0},
)
def make_head_decoder(nlp: Language, name: str, scorer: Callable | None) -> Any:
    from .pipeline.head_decoder import HeadDecoder

    return HeadDecoder(nlp.vocab, name, scorer=scorer)


@Language.factory(
    "suffix_lemmatizer",
    requires=["token.pos"],
    assigns=["token.lemma"],
    default_config={"scorer": {"@scorers": "spacy.lemmatizer_scorer.v1"}},
    default_score_weights={"lemma_acc": 0.0},
)
def make_suffix_lemmatizer(nlp: Language, name: str, scorer: Callable | None) -> Any:
    from .pipeline.suffix_lemmatizer import SuffixLemmatizer

    return SuffixLemmatizer(nlp.vocab, name, scorer=scorer)


@Language.factory(
    "polarity_tagger", requires=["token.pos", "token.lemma", "token.dep"], assigns=["doc.spans"]
)
def make_polarity_tagger(nlp: Language, name: str) -> Any:
    from .pipeline.polarity_tagger import PolarityTagger

    return PolarityTagger(nlp, name)


@registry.tokenizers("spacy_syntsent.Tokenizer.v1")
def make_tokenizer() -> Callable[[Language], Any]:
    from .pipeline.tokenizer import create_tokenizer

    return create_tokenizer


@Language.factory(
    "sentiment_rules",
    requires=["token.pos", "token.lemma", "token.head", "token.dep"],
    assigns=[
        "token._.polarity",
        *(f"{on}._.{name}" for on in ("doc", "span") for name in _MEASURES),
    ],
    default_config={
        "lexicons": ["default"],
        "nouns": ["default"],
        "preset": "default",
        "disable_rules": [],
        "grammar": None,
        "extension": "polarity",
    },
)
def make_sentiment_rules(
    nlp: Language,
    name: str,
    lexicons: list[Any],
    nouns: list[str],
    preset: str,
    disable_rules: list[str],
    grammar: str | None,
    extension: str,
) -> Any:
    from .pipeline.sentiment_rules import SentimentRules

    return SentimentRules(
        nlp,
        name,
        lexicons=lexicons,
        nouns=nouns,
        preset=preset,
        disable_rules=disable_rules,
        grammar=grammar,
        extension=extension,
    )


@Language.factory(
    "sentiment_classifier",
    requires=["token.lemma", "doc._.polarity"],
    assigns=["doc.cats"],
    default_config={
        "lexicons": ["default"],
        "bigrams": True,
        "machine": "svr",
        "extension": "polarity",
    },
)
def make_sentiment_classifier(
    nlp: Language, name: str, lexicons: list[str], bigrams: bool, machine: str, extension: str
) -> Any:
    from .pipeline.sentiment_classifier import SentimentClassifier

    settings: dict[str, Any] = {"lexicons": lexicons, "bigrams": bigrams, "machine": machine}
    return SentimentClassifier(nlp, name, extension=extension, **settings)
