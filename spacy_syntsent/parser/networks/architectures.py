"""The architectures that configs name. Each imports what it needs only when it is built."""

from spacy.util import registry
from thinc.api import Model


@registry.architectures("spacy_syntsent.SmallEncoder.v1")
def build_small_encoder(
    *,
    width: int = 96,
    depth: int = 3,
    hidden: int = 256,
    heads: int = 3,
    dropout: float = 0.0,
    feature_dropout: float = 0.1,
    max_features: int = 60_000,
    min_count: int = 2,
    vectors: str | None = None,
) -> Model:
    from .small_encoder import SmallEncoder, small_encoder

    module = SmallEncoder(width, depth, hidden, heads, dropout, feature_dropout)
    return small_encoder(module, max_features, min_count, vectors)


@registry.architectures("spacy_syntsent.PretrainedEncoder.v1")
def build_pretrained_encoder(
    *, name: str, freeze_embeddings: bool = False, dropout: float | None = None
) -> Model:
    from .pretrained_encoder import pretrained_encoder

    return pretrained_encoder(name, freeze_embeddings, dropout)


@registry.architectures("spacy_syntsent.PairwiseTagger.v1")
def build_pairwise_tagger(*, encoder: Model, pair_width: int = 64) -> Model:
    from .output_layers import PairwiseOutput, tagger_model

    return tagger_model(encoder, PairwiseOutput(pair_width))


@registry.architectures("spacy_syntsent.LinearTagger.v1")
def build_linear_tagger(*, encoder: Model) -> Model:
    from .output_layers import LinearOutput, tagger_model

    return tagger_model(encoder, LinearOutput())


@registry.architectures("spacy_syntsent.OnnxTagger.v1")
def build_onnx_tagger() -> Model:
    from .onnx_tagger import onnx_tagger

    return onnx_tagger()
