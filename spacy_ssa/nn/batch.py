"""What the network is given."""

from typing import NamedTuple

from torch import Tensor


class Batch(NamedTuple):
    """The fields of `graph.batches.Graphs` as tensors, and in training those of `graph.gold.Targets`."""

    unit: Tensor
    is_own: Tensor
    speaker: Tensor
    chunk_sizes: Tensor
    words: Tensor
    word_counts: Tensor
    dep: Tensor
    head: Tensor
    is_scored: Tensor
    is_given: Tensor
    paper_features: Tensor
    chat_features: Tensor
    label: Tensor | None = None
    is_question: Tensor | None = None
