"""From the scores of pairs to arcs."""

from typing import NamedTuple

import torch
from torch import Tensor

from .segments import group_log_softmax, group_max

_EPSILON = 1e-6
# Scores that lose to any real one. A root must still beat a pair that is ruled out.
_LAST_RESORT, _RULED_OUT = -1e3, -1e4


class Parse(NamedTuple):
    """The arcs of a batch, between nodes, and how likely each node is to be a question."""

    head: Tensor
    dep: Tensor
    is_given: Tensor
    score: Tensor
    label: Tensor
    label_score: Tensor
    question: Tensor


def last_best(scores: Tensor, dep: Tensor, node_count: int) -> Tensor:
    """For each pair, the best pair of its dependent. Among equals the last wins, which is the nearest."""
    is_best = scores == group_max(scores, dep, node_count)[dep]
    pair = torch.arange(len(dep), device=dep.device)
    return group_max(torch.where(is_best, pair, -1).double(), dep, node_count)[dep].long()


def choose_links(
    link_scores: Tensor, dep: Tensor, *, is_root: Tensor, is_given: Tensor, node_count: int
) -> tuple[Tensor, Tensor]:
    """The pairs that are arcs, and the log-odds of each.

    A unit takes its known parent, or else its best candidate and any other that is likely by itself.
    If the best is the root, the unit starts a thread.
    """
    among_parents, by_itself = link_scores.unbind(1)
    share = group_log_softmax(among_parents, dep, node_count).exp()
    best = last_best(share + 2 * is_given, dep, node_count)
    pair = torch.arange(len(dep), device=dep.device)
    is_further = (by_itself > 0) & ~is_root[best] & ~is_given[best]
    chosen = (((pair == best) | is_further) & ~is_root).nonzero()[:, 0]
    odds = (share.logit(_EPSILON) + by_itself) / 2
    # A further parent never outscores the best, which decides the thread.
    return chosen, torch.where(pair == best, odds, torch.minimum(odds, odds[best] - 1e-3))[chosen]


def choose_backward(odds: Tensor, earlier: Tensor) -> Tensor:
    """Which reversed pairs of neighbours are arcs. Two in a row could close a cycle, so only the second is."""
    is_likely = odds > 0
    return is_likely & ~torch.isin(earlier + 1, earlier[is_likely])


def restrict(link_scores: Tensor, *, ruled_out: Tensor, last_resort: Tensor) -> Tensor:
    return link_scores.masked_fill(last_resort[:, None], _LAST_RESORT).index_fill_(0, ruled_out, _RULED_OUT)
