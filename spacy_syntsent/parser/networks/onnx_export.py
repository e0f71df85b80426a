"""Write a trained small tagger as an ONNX graph.

The graph is built node by node, so that each part can take its fastest form. Windows in a batch
have one length, so it has no masks. Matrix products are in 8 bits, with scales that are fixed here
from sample text: scales found at run time would make a text's parse depend on its batch.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from thinc.api import Model
from torch import nn

from ...errors import InputError
from ..windows import MAX_WORDS
from . import output_layers, small_encoder
from .features import FEATURES_PER_WORD
from .onnx_tagger import onnx_tagger
from .small_encoder import offsets
from .types import Batch, Scores

# On CPUs without VNNI, larger weights can overflow the 16-bit sum of two products.
_WEIGHT_LEVELS = 63
# The share of a layer's inputs that may be clipped, for the sake of finer steps for the rest.
_CLIPPED = 2e-5

Ranges = dict[nn.Module, tuple[float, float]]


def export_tagger(model: Model, samples: Iterable[Batch] | None) -> Model[Batch, Scores]:
    """The ONNX version of a small pairwise tagger: in 8 bits, or without samples in floats."""
    if not model.attrs["pairwise"] or model.layers[0].name != "small_encoder":
        raise InputError("only a PairwiseTagger on the SmallEncoder can be exported")
    encoder, output = model.layers[0].layers[0].shims[0]._model, model.layers[1].shims[0]._model
    linears = [m for m in encoder.blocks.modules() if isinstance(m, nn.Linear)]
    linears += [output.output_pairs, output.output_offsets]
    graph = _Graph({} if samples is None else _input_ranges(model, linears, samples))
    with torch.no_grad():
        outputs = graph.output_layer(output, graph.encoder(encoder))
    return onnx_tagger(graph.serialize(outputs), model.layers[0].attrs["features"])


def _input_ranges(model: Model, linears: list[nn.Linear], samples: Iterable[Batch]) -> Ranges:
    inputs: dict[nn.Module, list[np.ndarray]] = {linear: [] for linear in linears}
    hooks = [
        linear.register_forward_pre_hook(lambda m, args: inputs[m].append(_array(args[0]).ravel()))
        for linear in linears
    ]
    for batch in samples:
        model.predict(batch)
    for hook in hooks:
        hook.remove()
    ranges = {}
    for linear, values in inputs.items():
        low, high = np.quantile(np.concatenate(values), [_CLIPPED, 1 - _CLIPPED])
        ranges[linear] = min(float(low), 0.0), max(float(high), 1e-6)
    return ranges


def _array(tensor: torch.Tensor) -> np.ndarray:
    return tensor.detach().cpu().numpy()


def _quantize(matrix: np.ndarray, levels: int, axis: int) -> tuple[np.ndarray, np.ndarray]:
    scale = np.maximum(np.abs(matrix).max(axis=axis, keepdims=True), 1e-8) / levels
    return np.round(matrix / scale).astype(np.int8), scale.astype(np.float32)


class _Graph:
    """Each method mirrors the `forward` of a torch module, and returns the name of its result."""

    def __init__(self, ranges: Ranges) -> None:
        self.ranges = ranges
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []
        self.length = self.op("Shape", "rows", start=1, end=2)
        self.square = self.op("Concat", self.length, self.length, axis=0)

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        """Add a node. An input that is not a name is a constant."""
        domain, _, kind = kind.rpartition(":")
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        name = f"{kind}{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [name], name, domain=domain, **attributes))
        return name

    def constant(self, value: Any) -> str:
        array = _array(value) if isinstance(value, torch.Tensor) else np.asarray(value)
        array = array.astype(np.float32) if array.dtype == np.float64 else array
        self.constants.append(numpy_helper.from_array(array, f"c{len(self.constants)}"))
        return self.constants[-1].name

    def by_offset(self, reach: int) -> str:
        """(T, T) clipped offsets."""
        table = offsets(MAX_WORDS, reach, torch.device("cpu")).to(torch.uint8)
        return self.op("Slice", self.op("Cast", table, to=TensorProto.INT32), [0, 0], self.square)

    def linear(self, layer: nn.Linear, x: str, relu: bool = False) -> str:
        """With `relu`, the input is rectified first."""
        weights, bias = _array(layer.weight).T, layer.bias
        if layer not in self.ranges:
            return self.op(
                "Add", self.op("MatMul", self.op("Relu", x) if relu else x, weights), bias
            )
        # The range of a rectified input starts at 0, so quantising rectifies it.
        low, high = self.ranges[layer]
        step = np.float32((high - low) / 255)
        zero = np.uint8(round(-low / step))
        levels, scales = _quantize(weights, _WEIGHT_LEVELS, axis=0)
        x = self.op("QuantizeLinear", x, step, zero)
        kind = "com.microsoft:MatMulIntegerToFloat"
        return self.op(kind, x, levels, step, scales[0], zero, "", bias)

    def split(self, x: str, count: int, axis: int) -> list[str]:
        names = [f"{x}_{part}" for part in range(count)]
        self.nodes.append(helper.make_node("Split", [x], names, axis=axis))
        return names

    def similarity(self, a: str, b: str, width: int) -> str:
        return self.op("com.microsoft:FusedMatMul", a, b, transB=1, alpha=width**-0.5)

    def norm(self, layer: nn.LayerNorm, x: str) -> str:
        return self.op("LayerNormalization", x, layer.weight, layer.bias, epsilon=layer.eps)

    def encoder(self, module: small_encoder.SmallEncoder) -> str:
        # The table is stored in 8 bits for its size. The runtime expands it once, on loading.
        levels, scales = _quantize(_array(module.embeddings()), 127, axis=1)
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
        # On windows this short, these plain nodes beat the runtime's fused attention.
        qkv = self.linear(block.qkv, self.op("Add", normed, local))
        by_head = self.op(
            "Transpose", self.op("Reshape", qkv, [0, 0, 3 * block.heads, -1]), perm=[0, 2, 1, 3]
        )
        query, key, value = self.split(by_head, 3, axis=1)
        scores = self.similarity(query, key, block.merge.in_features // block.heads)
        bias = self.op("Gather", block.distance_bias, distances, axis=1)
        seen = self.op("MatMul", self.op("Softmax", self.op("Add", scores, bias)), value)
        seen = self.op("Reshape", self.op("Transpose", seen, perm=[0, 2, 1, 3]), [0, 0, -1])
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

    def serialize(self, outputs: list[str]) -> bytes:
        rows = helper.make_tensor_value_info(
            "rows", TensorProto.INT32, ["B", "T", FEATURES_PER_WORD]
        )
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self.nodes, "head_tagger", [rows], results, self.constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString()
