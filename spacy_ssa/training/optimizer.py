"""AdamW for thinc, in one pass over each weight."""

from typing import Any

import torch
from thinc.api import Optimizer, xp2torch
from thinc.optimizers import FloatOrSeq
from torch.optim.adamw import adamw


def create_adamw(learn_rate: FloatOrSeq, L2: float = 0.01, grad_clip: float = 1.0) -> Optimizer:
    """As `Adam.v1` with weight decay and without averages, through torch's fused kernel."""
    return _FusedAdamW(learn_rate, L2=L2, grad_clip=grad_clip, use_averages=False)


class _FusedAdamW(Optimizer):
    def __call__(self, key: tuple[int, str], weights: Any, gradient: Any, *, lr_scale: float = 1.0) -> Any:
        if not self.nr_update[key]:
            self.mom1[key], self.mom2[key] = weights * 0, weights * 0
        values, slopes, mean, square = map(xp2torch, (weights, gradient, self.mom1[key], self.mom2[key]))
        excess = (slopes.norm() / self.grad_clip).clamp(min=1) if self.grad_clip else None
        steps = torch.tensor(float(self.nr_update[key]), device=values.device)
        adamw(
            params=[values],
            grads=[slopes],
            exp_avgs=[mean],
            exp_avg_sqs=[square],
            max_exp_avg_sqs=[],
            state_steps=[steps],
            fused=True,
            grad_scale=excess,
            amsgrad=False,
            beta1=self.b1,
            beta2=self.b2,
            lr=self.learn_rate * lr_scale,
            weight_decay=self.L2,
            eps=self.eps,
            maximize=False,
        )
        self.nr_update[key] += 1
        slopes.zero_()
        return weights, gradient
