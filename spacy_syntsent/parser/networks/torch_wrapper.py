"""Our torch modules as thinc layers."""

from collections.abc import Callable, Sequence
from io import BytesIO

import numpy as np
import torch
from thinc.api import ArgsKwargs, Model, PyTorchWrapper_v3, torch2xp, xp2torch


def wrap(module: torch.nn.Module) -> Model:
    """A layer whose tables may be sized by the training data, and by the saved weights on load."""
    return PyTorchWrapper_v3(module, convert_outputs=_arrays, deserialize_model=_load_resized)


def constants(layer: Model, *arrays: np.ndarray) -> tuple[torch.Tensor, ...]:
    """Inputs that have no gradient. thinc would ask for one of every array that it converts."""
    device = layer.shims[0].device
    return tuple(torch.as_tensor(array, device=device) for array in arrays)


def _arrays(model: Model, data: tuple, is_train: bool) -> tuple[list, Callable]:
    """A module returns a tuple of tensors; thinc's own conversion backpropagates only one."""
    tensors = data[1]

    def backprop(gradients: Sequence) -> ArgsKwargs:
        converted = [xp2torch(gradient, device=tensors[0].device) for gradient in gradients]
        return ArgsKwargs(args=(tensors,), kwargs={"grad_tensors": converted})

    return [torch2xp(tensor) for tensor in tensors], backprop


def _load_resized(module: torch.nn.Module, data: bytes, device: torch.device) -> torch.nn.Module:
    saved = torch.load(BytesIO(data), map_location=device, weights_only=True)
    for name, tensor in module.state_dict(keep_vars=True).items():
        tensor.data = saved[name]
    return module
