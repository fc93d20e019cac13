"""Computing in bfloat16: where it pays, and a linear layer that stays fast in it on a CPU."""

import torch
from torch import Tensor, nn
from torch.nn import functional


def has_fast_bfloat16(device: torch.device) -> bool:
    """Without support in the hardware, bfloat16 is the slow choice."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()


class Dense(nn.Linear):
    """oneDNN builds a kernel for each new shape, so in bfloat16 the rows are padded to one of a few counts."""

    def forward(self, rows: Tensor) -> Tensor:
        if not torch.is_autocast_enabled("cpu"):
            return super().forward(rows)
        step = max(32, 2 ** (len(rows).bit_length() - 3))
        padded = functional.pad(rows.bfloat16(), (0, 0, 0, -len(rows) % step))
        return super().forward(padded)[: len(rows)]
