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
    backward_label: Tensor | None = None

    def reversible(self) -> Tensor:
        """The pairs that may be a backward link: one speaker's neighbouring units, both with parents to be found."""
        same_speaker, _, distance = self.paper_features.unbind(1)
        is_open = self.is_own.new_zeros(len(self.unit))
        is_open[self.dep[self.is_scored]] = True
        is_open[self.dep[self.is_given]] = False
        return ((same_speaker == 1) & (distance == 1) & is_open[self.dep] & is_open[self.head]).nonzero()[:, 0]
