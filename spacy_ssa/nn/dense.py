"""A linear layer that stays fast in bfloat16 on a CPU."""

import torch
from torch import Tensor, nn
from torch.nn import functional


class Dense(nn.Linear):
    """oneDNN builds a kernel for each new shape, so in bfloat16 the rows are padded to one of a few counts."""

    def forward(self, rows: Tensor) -> Tensor:
        if not torch.is_autocast_enabled("cpu"):
            return super().forward(rows)
        step = max(32, 2 ** (len(rows).bit_length() - 3))
        padded = functional.pad(rows.bfloat16(), (0, 0, 0, -len(rows) % step))
        return super().forward(padded)[: len(rows)]
