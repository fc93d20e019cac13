"""Scoring pairs of units."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from .dense import Dense, tanh_
from .segments import drop


class Pairs(NamedTuple):
    """A vector for each pair, the nodes at its ends, and every node's own vector."""

    vectors: Tensor
    dep: Tensor
    head: Tensor
    units: Tensor

    def select(self, rows: Tensor) -> "Pairs":
        return Pairs(self.vectors.index_select(0, rows), self.dep[rows], self.head[rows], self.units)

    def joined(self, other: "Pairs") -> "Pairs":
        vectors, dep, head = (torch.cat(both) for both in zip(self[:3], other[:3]))
        return Pairs(vectors, dep, head, self.units)

    def reversed(self) -> "Pairs":
        """For vectors that are the states of the two directions, side by side."""
        return Pairs(self.vectors.roll(self.vectors.shape[1] // 2, 1), self.head, self.dep, self.units)


class PairHead(nn.Module):
    """One hidden tanh layer over [pair; dependent; head]. A `unit_width` of 0 leaves the units out."""

    def __init__(self, *, pair_width: int, unit_width: int, width: int, outputs: int) -> None:
        super().__init__()
        self.from_pair = Dense(pair_width, width)
        self.from_dep = Dense(unit_width, width, bias=False) if unit_width else None
        self.from_head = Dense(unit_width, width, bias=False) if unit_width else None
        self.output = Dense(width, outputs)

    def forward(self, pairs: Pairs, dropout: float = 0.0) -> Tensor:
        hidden = self.from_pair(pairs.vectors)
        if self.from_dep and self.from_head:
            hidden += self.from_dep(drop(pairs.units, dropout)).index_select(0, pairs.dep)
            hidden += self.from_head(drop(pairs.units, dropout)).index_select(0, pairs.head)
        return self.output(tanh_(hidden)).float()
