"""Operations on rows that belong to groups."""

from typing import Any

import torch
from torch import Tensor
from torch.nn import functional


def starts(lengths: Tensor) -> Tensor:
    return lengths.cumsum(0) - lengths


def positions(lengths: Tensor) -> tuple[Tensor, Tensor]:
    """For groups laid end to end, each row's group and its place in that group."""
    group = torch.repeat_interleave(lengths)
    return group, torch.arange(len(group), device=group.device) - starts(lengths)[group]


def group_sum(rows: Tensor, group: Tensor, count: int) -> Tensor:
    return rows.new_zeros((count, *rows.shape[1:])).index_add_(0, group, rows)


def sum_rows(table: Tensor, rows: Tensor) -> Tensor:
    """`table[rows].sum(1)`, in one pass."""
    return _SumRows.apply(table, rows)


class _SumRows(torch.autograd.Function):
    """The backward pass of `embedding_bag` itself sorts its indexes, which is slow."""

    @staticmethod
    def forward(ctx: Any, table: Tensor, rows: Tensor) -> Tensor:
        ctx.rows, ctx.shape = rows, table.shape
        return functional.embedding_bag(rows, table.detach(), mode="sum")

    @staticmethod
    def backward(ctx: Any, d_sums: Tensor) -> tuple[Tensor, None]:
        d_table = d_sums.new_zeros(ctx.shape)
        for column in ctx.rows.T.contiguous():
            d_table.index_add_(0, column, d_sums)
        return d_table, None


def group_max(rows: Tensor, group: Tensor, count: int) -> Tensor:
    index = group.view(-1, *[1] * (rows.dim() - 1)).expand_as(rows)
    return rows.new_full((count, *rows.shape[1:]), -torch.inf).scatter_reduce_(0, index, rows, "amax")


def group_log_softmax(scores: Tensor, group: Tensor, count: int) -> Tensor:
    shifted = scores - group_max(scores.detach(), group, count).index_select(0, group)
    return shifted - group_sum(shifted.exp(), group, count).index_select(0, group).log()


def pool(rows: Tensor, lengths: Tensor, mode: str) -> Tensor:
    """The "mean" or "max" of groups laid end to end; zeros for an empty group."""
    return functional.embedding_bag(torch.arange(len(rows), device=rows.device), rows, starts(lengths), mode=mode)


def drop(rows: Tensor, rate: float) -> Tensor:
    return rows * (torch.rand_like(rows) >= rate).to(rows.dtype).div_(1 - rate) if rate else rows
