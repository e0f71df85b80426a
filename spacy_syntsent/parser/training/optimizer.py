"""torch's optimizers behind thinc's interface, which is the one that `spacy train` calls."""

import re
from collections.abc import Iterable
from typing import Any

import torch
from thinc.api import MPSOps, Optimizer, get_current_ops, torch2xp, xp2torch

from ...errors import InputError
from .muon import Muon

# The small encoder's matrices learn in far fewer steps with Muon. All else uses AdamW.
_MUON = re.compile(r"blocks\.\d+\.(qkv|merge|expand|reduce)\.weight")


class TorchOptimizer(Optimizer):
    """`output_boost` multiplies the rate of the output layer, which starts untrained."""

    def __init__(
        self,
        learn_rate: Iterable[float],
        output_boost: float,
        weight_decay: float,
        beta2: float,
        eps: float,
    ) -> None:
        if isinstance(get_current_ops(), MPSOps):  # thinc's arrays would be copies of torch's
            raise InputError("training on Apple's GPU is not supported: use the CPU, or CUDA")
        super().__init__(learn_rate, L2=weight_decay, beta2=beta2, eps=eps, use_averages=False)
        self.output_boost = output_boost
        self._optimizers: dict[tuple[int, str], torch.optim.Optimizer] = {}

    def __call__(
        self, key: tuple[int, str], weights: Any, gradient: Any, *, lr_scale: float = 1.0
    ) -> tuple[Any, Any]:
        tensor = xp2torch(weights)  # shares its memory with `weights`
        if key not in self._optimizers:
            self._optimizers[key] = self._start(key[1], tensor)
        optimizer = self._optimizers[key]
        group = optimizer.param_groups[0]
        boost = self.output_boost if key[1].startswith("output_") else 1.0
        group["lr"] = self.learn_rate * lr_scale * boost
        (own,) = group["params"]
        if own.data_ptr() != tensor.data_ptr():
            own.data = tensor
        own.grad = xp2torch(gradient)
        optimizer.step()
        # thinc wraps what we return, and gives it back next time. Returning `weights` would add a
        # link to that chain at every step, and the links fragment the heap by gigabytes.
        return torch2xp(own), gradient

    def _start(self, name: str, tensor: torch.Tensor) -> torch.optim.Optimizer:
        if _MUON.fullmatch(name):
            return Muon(tensor, self.L2)
        decay = self.L2 if tensor.ndim > 1 and "distance_bias" not in name else 0.0
        betas = self.b1, self.b2
        return torch.optim.AdamW(
            [tensor], betas=betas, eps=self.eps, weight_decay=decay, fused=True
        )
