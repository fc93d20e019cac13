"""Training losses, each summed over the batch."""

import torch
from torch import Tensor
from torch.nn import functional

from ..settings import NO_ARC, NO_LABEL
from .segments import group_log_softmax


def link_loss(link_scores: Tensor, dep: Tensor, label: Tensor, node_count: int) -> Tensor:
    """Equation 4's link term over every gold parent, and a yes-or-no term that finds further parents.

    A unit whose parents are all beyond its candidates has no gold pair, and adds only to the second.
    """
    among_parents, by_itself = link_scores.unbind(1)
    is_arc = (label != NO_ARC).to(link_scores.dtype)
    choice = -(group_log_softmax(among_parents, dep, node_count) * is_arc).sum()
    return choice + 0.5 * functional.binary_cross_entropy_with_logits(by_itself, is_arc, reduction="sum")


def label_loss(label_scores: Tensor, label: Tensor, no_arc_weight: float) -> Tensor:
    """Equation 4's relation term. The last class, "None", is taught on the pairs with no arc."""
    no_arc = label == NO_ARC
    target = label.masked_fill(no_arc, label_scores.shape[1] - 1)
    losses = functional.cross_entropy(label_scores, target, ignore_index=NO_LABEL, reduction="none")
    # Weighted so that the mean over pairs with no arc counts `no_arc_weight` times the mean over arcs.
    weight = no_arc_weight * (label >= 0).sum() / no_arc.sum().clamp(min=1)
    return (losses * torch.where(no_arc, weight, 1.0)).sum()


def backward_loss(link_scores: Tensor, label_scores: Tensor, label: Tensor) -> Tensor:
    """Whether each reversed pair is an arc, and its label if so."""
    is_arc = (label != NO_ARC).to(link_scores.dtype)
    link = functional.binary_cross_entropy_with_logits(link_scores[:, 1], is_arc, reduction="sum")
    return link + label_loss(label_scores, label, 0.0)


def question_loss(scores: Tensor, is_question: Tensor) -> Tensor:
    return 0.3 * functional.binary_cross_entropy_with_logits(scores, is_question.to(scores.dtype), reduction="sum")


def recognition_loss(scores: Tensor, label: Tensor, pair_count: Tensor) -> Tensor:
    """Equation 5 for one layer, as a weighted mean. "None" weighs 1 / sqrt(the pairs in its dialogue)."""
    no_arc = label == NO_ARC
    target = label.masked_fill(no_arc, scores.shape[1] - 1)
    losses = functional.cross_entropy(scores.float(), target, ignore_index=NO_LABEL, reduction="none")
    weights = torch.where(no_arc, pair_count.float().rsqrt(), 1.0) * (label != NO_LABEL)
    return (losses * weights).sum() / weights.sum().clamp(min=1e-6)
