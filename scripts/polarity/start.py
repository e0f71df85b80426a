"""The weights that each stage starts from, made from those of an earlier network."""

from typing import Any

import torch
from torch import nn
from transformers import BertConfig, BertModel
from transformers.activations import ACT2FN

from .network import Tagger, read_tokenizer


@torch.no_grad()
def starting_network(name: str, stage: dict[str, Any], tokenizer: str | None) -> Tagger:
    """Load `name`, and change it as the stage asks. A `tokenizer` has some of its pieces."""
    tagger = Tagger.load(name)
    encoder = tagger.encoder
    table = encoder.get_input_embeddings().weight
    if tokenizer:
        pieces = [[p for p, _ in read_tokenizer(n)["model"]["vocab"]] for n in (name, tokenizer)]
        rows = {piece: row for row, piece in enumerate(pieces[0])}
        table.data = table[[rows[piece] for piece in pieces[1]]]
        encoder.config.vocab_size = encoder.get_input_embeddings().num_embeddings = len(table)
    if "every_layer" in stage:
        step = stage["every_layer"]
        encoder.encoder.layer = encoder.encoder.layer[step - 1 :: step]
        encoder.config.num_hidden_layers = len(encoder.encoder.layer)
    if "shape" in stage:  # random, but for the principal components of the table of pieces
        config = BertConfig(vocab_size=len(table), **stage["shape"])
        centred = table - table.mean(0)
        axes = torch.linalg.svd(centred, full_matrices=False).Vh[: config.hidden_size]
        tagger, small = Tagger(BertModel(config, add_pooling_layer=False)), centred @ axes.T
        encoder, table = tagger.encoder, tagger.encoder.get_input_embeddings().weight
        table.copy_(small * 0.05 / small.std())
    if "activation" in stage:
        encoder.config.hidden_act = stage["activation"]
        for block in encoder.encoder.layer:
            block.intermediate.intermediate_act_fn = ACT2FN[stage["activation"]]
    for module in tagger.modules():
        if isinstance(module, nn.Dropout):
            module.p = stage.get("dropout", 0.0)
    table.requires_grad_(not stage.get("frozen_pieces"))
    return tagger
