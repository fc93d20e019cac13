"""A linear layer and a tanh that stay fast on any CPU, and where bfloat16 pays."""

import torch
from torch import Tensor, nn

# Multiplications from which oneDNN repays the kernel that it builds for each new shape.
_LARGE_PRODUCT = 15_000_000
_HAS_ONEDNN = torch.backends.mkldnn.is_available() and torch.backends.cpu.get_cpu_capability() == "AVX512"


def has_fast_bfloat16(device: torch.device) -> bool:
    """Without support in the hardware, bfloat16 is the slow choice."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()


def tanh_(values: Tensor) -> Tensor:
    """In place, and through a sigmoid in float32 prediction: torch's tanh is five times slower on AMD."""
    if values.requires_grad or values.dtype != torch.float32:
        return values.tanh_()
    return values.mul_(2).sigmoid_().mul_(2).sub_(1)


class Dense(nn.Linear):
    """Uses oneDNN where it is faster than torch's choice, which leaves AVX-512 unused on AMD."""

    def forward(self, rows: Tensor) -> Tensor:
        if torch.is_autocast_enabled("cpu"):
            return super().forward(_padded(rows.bfloat16()))[: len(rows)]
        is_large = len(rows) * self.weight.numel() >= _LARGE_PRODUCT
        if is_large and _HAS_ONEDNN and rows.is_cpu and not torch.is_grad_enabled():
            return torch.ops.mkldnn._linear_pointwise(_padded(rows), self.weight, self.bias, "none", [], "")[
                : len(rows)
            ]
        return super().forward(rows)


def _padded(rows: Tensor) -> Tensor:
    """To one of a few counts of rows, so that oneDNN meets few shapes."""
    step = max(32, 2 ** (len(rows).bit_length() - 3))
    return torch.cat([rows, rows.new_zeros(-len(rows) % step, *rows.shape[1:])])
