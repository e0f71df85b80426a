"""A pretrained transformer, through spacy-transformers, as the tagger's encoder."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace

import numpy as np
from spacy.tokens import Doc
from spacy.vocab import Vocab
from spacy_transformers.align import apply_alignment
from spacy_transformers.layers import TransformerModel
from spacy_transformers.span_getters import get_doc_spans
from thinc.api import Model, torch2xp, xp2torch
from thinc.types import Ragged
from transformers.utils import ModelOutput

from ...spelling import lower
from .precision import fast_matmul
from .types import Batch

# Addresses and codes break into many pieces, which would pad the whole batch and could push a
# window's last words past the model's limit.
MAX_LETTERS = 20
MAX_OTHER = 7


def pretrained_encoder(name: str, freeze_embeddings: bool, dropout: float | None) -> Model:
    """`dropout` replaces the rates of a BERT-like model, and spares its attention, for speed."""
    rates = {"hidden_dropout_prob": dropout, "attention_probs_dropout_prob": 0.0}
    layers = [TransformerModel(name, get_doc_spans, {}, {} if dropout is None else rates)]
    dims, attrs = {"nO": None}, {"freeze_embeddings": freeze_embeddings}
    return Model("pretrained_encoder", _forward, init=_init, layers=layers, dims=dims, attrs=attrs)


def _init(model: Model, X: Batch, Y: None = None) -> None:
    model.layers[0].initialize()
    model.set_dim("nO", model.layers[0].get_dim("nO"))


def _forward(model: Model, batch: Batch, is_train: bool) -> tuple[np.ndarray, Callable]:
    """A word's vector is the mean of its pieces."""
    ops, transformer = model.ops, model.layers[0]
    embeddings = transformer.transformer.get_input_embeddings()
    embeddings.requires_grad_(not model.attrs["freeze_embeddings"])
    vocab = Vocab()
    docs = [
        Doc(vocab, words=[_spelling(batch.strings[word]) for word in row if word])
        for row in batch.words.tolist()
    ]
    with fast_matmul() if is_train else nullcontext():
        output, backprop_transformer = transformer(docs, is_train)
    hidden = output.model_output.last_hidden_state
    flat = torch2xp(hidden.detach().float()).reshape(-1, hidden.shape[-1])
    pieces, backprop_pieces = apply_alignment(ops, output.align, flat)
    real = ops.asarray(batch.words > 0)
    vectors = ops.alloc3f(*batch.words.shape, hidden.shape[-1])
    vectors[real] = ops.reduce_mean(pieces.data, pieces.lengths)

    def backprop(d_vectors: np.ndarray) -> None:
        d_pieces = Ragged(ops.backprop_reduce_mean(d_vectors[real], pieces.lengths), pieces.lengths)
        d_hidden = xp2torch(backprop_pieces(d_pieces).reshape(hidden.shape), device=hidden.device)
        backprop_transformer(replace(output, model_output=ModelOutput(last_hidden_state=d_hidden)))

    return vectors, backprop


def _spelling(word: str) -> str:
    word = word[: MAX_LETTERS if word.isalpha() else MAX_OTHER]
    return word if word.isalnum() or word.isascii() else lower(word)
