"""Build an ONNX graph from torch layers, node by node, so that each can take its fastest form.

Windows in a batch have one length, so a graph has no masks. Matrix products are in 8 bits, with
scales that are fixed here from sample text: scales found at run time would make a text's result
depend on its batch.
"""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import nn

# On CPUs without VNNI, larger weights can overflow the 16-bit sum of two products.
_WEIGHT_LEVELS = 63
# The share of a layer's inputs that may be clipped, for the sake of finer steps for the rest.
_CLIPPED = 2e-5

Ranges = dict[nn.Module, tuple[float, float]]


def input_ranges(linears: list[nn.Linear], predict: Callable, samples: Iterable) -> Ranges:
    """The range of the values that each layer is given while `predict` reads the samples."""
    inputs: dict[nn.Module, list[np.ndarray]] = {linear: [] for linear in linears}
    hooks = [
        linear.register_forward_pre_hook(lambda m, args: inputs[m].append(_array(args[0]).ravel()))
        for linear in linears
    ]
    for batch in samples:
        predict(batch)
    for hook in hooks:
        hook.remove()
    ranges = {}
    for linear, values in inputs.items():
        low, high = np.quantile(np.concatenate(values), [_CLIPPED, 1 - _CLIPPED])
        ranges[linear] = min(float(low), 0.0), max(float(high), 1e-6)
    return ranges


def quantize(tensor: torch.Tensor, levels: int, axis: int) -> tuple[np.ndarray, np.ndarray]:
    """A matrix as whole numbers up to ±levels, and the scales that restore it."""
    matrix = _array(tensor)
    scale = np.maximum(np.abs(matrix).max(axis=axis, keepdims=True), 1e-8) / levels
    return np.round(matrix / scale).astype(np.int8), scale.astype(np.float32)


def _array(tensor: torch.Tensor) -> np.ndarray:
    return tensor.detach().cpu().numpy()


class Graph:
    """Each method adds nodes, and returns its result's name. Layers in `ranges` get 8 bits."""

    def __init__(self, ranges: Ranges) -> None:
        self.ranges = ranges
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []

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

    def linear(self, layer: nn.Linear, x: str, relu: bool = False) -> str:
        """With `relu`, the input is rectified first."""
        if layer not in self.ranges:
            x = self.op("Relu", x) if relu else x
            return self.op("Add", self.op("MatMul", x, layer.weight.T), layer.bias)
        # The range of a rectified input starts at 0, so quantising rectifies it.
        low, high = self.ranges[layer]
        step = np.float32((high - low) / 255)
        zero = np.uint8(round(-low / step))
        levels, scales = quantize(layer.weight.T, _WEIGHT_LEVELS, axis=0)
        x = self.op("QuantizeLinear", x, step, zero)
        kind = "com.microsoft:MatMulIntegerToFloat"
        return self.op(kind, x, levels, step, scales[0], zero, "", layer.bias)

    def split(self, x: str, count: int, axis: int) -> list[str]:
        names = [f"{x}_{part}" for part in range(count)]
        self.nodes.append(helper.make_node("Split", [x], names, axis=axis))
        return names

    def similarity(self, a: str, b: str, width: int) -> str:
        return self.op("com.microsoft:FusedMatMul", a, b, transB=1, alpha=width**-0.5)

    def attention(self, qkv: str, heads: int, width: int, bias: str = "") -> str:
        """On windows this short, these plain nodes beat the runtime's fused attention."""
        by_head = self.op("Reshape", qkv, [0, 0, 3 * heads, -1])
        query, key, value = self.split(self.op("Transpose", by_head, perm=[0, 2, 1, 3]), 3, axis=1)
        scores = self.similarity(query, key, width // heads)
        scores = self.op("Add", scores, bias) if bias else scores
        seen = self.op("MatMul", self.op("Softmax", scores), value)
        return self.op("Reshape", self.op("Transpose", seen, perm=[0, 2, 1, 3]), [0, 0, -1])

    def norm(self, layer: nn.LayerNorm, x: str) -> str:
        return self.op("LayerNormalization", x, layer.weight, layer.bias, epsilon=layer.eps)

    def serialize(
        self, name: str, inputs: dict[str, list], outputs: list[str], **metadata: str
    ) -> bytes:
        """`inputs` has the shape of each input, all of which are integers."""
        declare = helper.make_tensor_value_info
        given = [declare(key, TensorProto.INT32, shape) for key, shape in inputs.items()]
        results = [declare(key, TensorProto.FLOAT, None) for key in outputs]
        graph = helper.make_graph(self.nodes, name, given, results, self.constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=8)
        helper.set_model_props(model, metadata)
        return model.SerializeToString()
