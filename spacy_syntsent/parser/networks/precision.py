"""The precision that networks are trained in. It needs torch alone."""

import torch


def fast_matmul() -> torch.autocast:
    """Multiply in bfloat16 on CPUs that do so in hardware, where it halves a large model's time."""
    features = torch.cpu.get_capabilities()
    return torch.autocast("cpu", enabled=any(features.get(f) for f in ("avx512_bf16", "amx_bf16")))
