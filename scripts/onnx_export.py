"""Write a trained small tagger as an ONNX graph."""

from collections.abc import Iterable

import numpy as np
import torch
from onnx import TensorProto
from thinc.api import Model
from torch import nn

from spacy_syntsent.errors import InputError
from spacy_syntsent.parser.networks import output_layers, small_encoder
from spacy_syntsent.parser.networks.features import FEATURES_PER_WORD
from spacy_syntsent.parser.networks.onnx_tagger import onnx_tagger
from spacy_syntsent.parser.networks.small_encoder import offsets
from spacy_syntsent.parser.networks.types import Batch, Scores
from spacy_syntsent.parser.windows import MAX_WORDS

from .onnx_graph import Graph, Ranges, input_ranges, quantize


def export_tagger(model: Model, samples: Iterable[Batch] | None) -> Model[Batch, Scores]:
    """The ONNX version of a small pairwise tagger: in 8 bits, or without samples in floats."""
    if not model.attrs["pairwise"] or model.layers[0].name != "small_encoder":
        raise InputError("only a PairwiseTagger on the SmallEncoder can be exported")
    encoder, output = model.layers[0].layers[0].shims[0]._model, model.layers[1].shims[0]._model
    linears = [m for m in encoder.blocks.modules() if isinstance(m, nn.Linear)]
    linears += [output.output_pairs, output.output_offsets]
    graph = _TaggerGraph({} if samples is None else input_ranges(linears, model.predict, samples))
    with torch.no_grad():
        outputs = graph.output_layer(output, graph.encoder(encoder))
    data = graph.serialize("head_tagger", {"rows": ["B", "T", FEATURES_PER_WORD]}, outputs)
    return onnx_tagger(data, model.layers[0].attrs["features"])


class _TaggerGraph(Graph):
    """Each method mirrors the `forward` of a torch module, and returns the name of its result."""

    def __init__(self, ranges: Ranges) -> None:
        super().__init__(ranges)
        self.length = self.op("Shape", "rows", start=1, end=2)
        self.square = self.op("Concat", self.length, self.length, axis=0)

    def by_offset(self, reach: int) -> str:
        """(T, T) clipped offsets."""
        table = offsets(MAX_WORDS, reach, torch.device("cpu")).to(torch.uint8)
        return self.op("Slice", self.op("Cast", table, to=TensorProto.INT32), [0, 0], self.square)

    def encoder(self, module: small_encoder.SmallEncoder) -> str:
        # The table is stored in 8 bits for its size. The runtime expands it once, on loading.
        levels, scales = quantize(module.embeddings(), 127, axis=1)
        table = self.op("Mul", self.op("Cast", levels, to=TensorProto.FLOAT), scales)
        x = self.op("ReduceSum", self.op("Gather", table, "rows"), [2], keepdims=0)
        distances = self.by_offset(small_encoder.REACH)
        for block in module.blocks:
            x = self.block(block, x, distances)  # type: ignore[arg-type]
        return self.norm(module.norm, x)

    def block(self, block: small_encoder.Block, x: str, distances: str) -> str:
        normed = self.norm(block.attention_norm, x)
        local = self.op("Mul", normed, block.kernel[1])
        for shift, weights in ((1, block.kernel[0]), (-1, block.kernel[2])):
            moved = self.op("Pad", normed, [0, shift, 0, 0, -shift, 0])
            local = self.op("Add", local, self.op("Mul", moved, weights))
        qkv = self.linear(block.qkv, self.op("Add", normed, local))
        bias = self.op("Gather", block.distance_bias, distances, axis=1)
        seen = self.attention(qkv, block.heads, block.merge.in_features, bias)
        x = self.op("Add", self.op("Add", x, local), self.linear(block.merge, seen))
        hidden = self.linear(block.expand, self.norm(block.feed_norm, x))
        return self.op("Add", x, self.linear(block.reduce, hidden, relu=True))

    def output_layer(self, module: output_layers.PairwiseOutput, x: str) -> list[str]:
        dependent, head, role, governor = self.split(self.linear(module.output_pairs, x), 4, axis=2)
        arcs = self.similarity(dependent, head, module.pair_width)
        by_offset = self.op("Expand", self.by_offset(output_layers.REACH), self.op("Shape", arcs))
        linear = self.linear(module.output_offsets, x)
        arcs = self.op("Add", arcs, self.op("GatherElements", linear, by_offset, axis=2))

        places = self.op("Slice", np.arange(MAX_WORDS), [0], self.length)
        eye = self.op("EyeLike", self.op("ConstantOfShape", self.square))
        heads = self.op(
            "ArgMax", self.op("Add", arcs, self.op("Mul", eye, -1e3)), axis=2, keepdims=0
        )
        near = output_layers.NEAR
        offset = self.op("Add", self.op("Clip", self.op("Sub", heads, places), -near, near), near)
        seen = self.op("GatherND", governor, self.op("Unsqueeze", heads, [2]), batch_dims=1)
        hidden = self.op("Sum", role, seen, self.op("Gather", module.output_near, offset))
        labels = self.linear(module.output_labels, hidden, relu=True)
        return [labels, self.linear(module.output_tags, x), arcs]
