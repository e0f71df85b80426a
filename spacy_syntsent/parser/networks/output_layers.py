"""From word vectors to scores for heads, relations and tags."""

from collections.abc import Callable

import numpy as np
import torch
from thinc.api import Model
from torch import Tensor, nn

from .small_encoder import offsets
from .torch_wrapper import constants, wrap
from .types import Batch, Scores

REACH = 32  # longer offsets share one linear score a side
NEAR = 4  # the relation tells offsets apart up to this far


class LinearOutput(nn.Module):
    """One linear class for each label, which names both the head and the relation."""

    def __init__(self) -> None:
        super().__init__()
        self.resize(1, 1, 1)

    def resize(self, width: int, labels: int, tags: int) -> None:
        self.output_labels = nn.Linear(width, labels)
        self.output_tags = nn.Linear(width, tags)

    def forward(self, x: Tensor, real: Tensor, heads: Tensor) -> tuple[Tensor, ...]:
        return self.output_labels(x).float(), self.output_tags(x).float()


class PairwiseOutput(nn.Module):
    """Offset k at word i scores a linear term plus a dot product of words i and i+k.

    The relation sees the best head other than the word itself, so a would-be root that the decoder
    must attach has a relation too.
    """

    def __init__(self, pair_width: int) -> None:
        super().__init__()
        self.pair_width = pair_width
        self.resize(1, 1, 1)

    def resize(self, width: int, labels: int, tags: int) -> None:
        self.output_pairs = nn.Linear(width, 4 * self.pair_width)
        self.output_offsets = nn.Linear(width, 2 * REACH + 1)
        self.output_near = nn.Parameter(torch.zeros(2 * NEAR + 1, self.pair_width))
        self.output_labels = nn.Linear(self.pair_width, labels)
        self.output_tags = nn.Linear(width, tags)

    def forward(self, x: Tensor, real: Tensor, heads: Tensor) -> tuple[Tensor, ...]:
        """`heads` is (B, T), and negative where the relation is to see the predicted head."""
        count, length, _ = x.shape
        dependent, head, role, governor = self.output_pairs(x).float().chunk(4, dim=-1)
        by_offset = offsets(length, REACH, x.device).expand(count, -1, -1)
        arcs = dependent @ head.mT * self.pair_width**-0.5
        arcs = arcs + self.output_offsets(x).float().gather(2, by_offset) + ~real[:, None] * -1e4
        best = (arcs - 1e3 * torch.eye(length, device=x.device)).argmax(-1)
        heads = torch.where(heads < 0, best, heads)
        near = (heads - torch.arange(length, device=x.device)).clamp(-NEAR, NEAR) + NEAR
        seen = governor.gather(1, heads[..., None].expand(-1, -1, self.pair_width))
        labels = self.output_labels((role + seen + self.output_near[near]).relu())
        return labels.float(), self.output_tags(x).float(), arcs


def tagger_model(encoder: Model, output: LinearOutput | PairwiseOutput) -> Model[Batch, Scores]:
    layers, dims = [encoder, wrap(output)], {"labels": None, "tags": None}
    attrs = {"pairwise": isinstance(output, PairwiseOutput)}
    return Model("head_tagger", _forward, init=_init, layers=layers, dims=dims, attrs=attrs)


def _init(model: Model, X: Batch, Y: None = None) -> None:
    encoder, output = model.layers
    encoder.initialize(X=X)
    module, device = output.shims[0]._model, output.shims[0].device
    module.resize(encoder.get_dim("nO"), model.get_dim("labels"), model.get_dim("tags"))
    module.to(device)


def _forward(model: Model, batch: Batch, is_train: bool) -> tuple[Scores, Callable]:
    encoder, output = model.layers
    ops = model.ops
    vectors, backprop_encoder = encoder(batch, is_train)
    heads = np.full(batch.words.shape, -1) if batch.heads is None else batch.heads
    inputs = (vectors, *constants(output, batch.words > 0, heads))
    scores, backprop_output = output(inputs, is_train)

    def backprop(d_scores: Scores) -> None:
        gradients = tuple(ops.asarray(d) for d in d_scores if d is not None)
        backprop_encoder(backprop_output(gradients)[0])

    return Scores(*map(ops.to_numpy, scores)), backprop
