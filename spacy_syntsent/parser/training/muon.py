"""The optimizer for the matrices of small transformers. It needs torch alone."""

from typing import Any

import torch


class Muon(torch.optim.Optimizer):
    """Nesterov momentum, made orthogonal by five Newton-Schulz steps and scaled to match AdamW.

    torch's own always multiplies in bfloat16, which is 17 times slower on a CPU that lacks it.
    """

    def __init__(self, matrix: torch.Tensor, weight_decay: float, momentum: float = 0.95) -> None:
        super().__init__([matrix], {"lr": 0.0, "weight_decay": weight_decay, "momentum": momentum})
        self.mean = torch.zeros_like(matrix)

    def step(self, closure: Any = None) -> Any:
        (group,) = self.param_groups
        (matrix,), momentum = group["params"], group["momentum"]
        update = matrix.grad.lerp(self.mean.lerp_(matrix.grad, 1 - momentum), momentum)
        tall = len(matrix) > matrix.shape[1]
        x = (update.T if tall else update) / update.norm().clamp(min=1e-7)
        for _ in range(5):
            gram = x @ x.T
            x = 3.4445 * x + (-4.775 * gram + 2.0315 * gram @ gram) @ x
        matrix.mul_(1 - group["lr"] * group["weight_decay"])
        matrix.sub_(x.T if tall else x, alpha=group["lr"] * 0.2 * max(matrix.shape) ** 0.5)
