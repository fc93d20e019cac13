"""The hierarchical encoder: each unit by itself, then in its dialogue."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from ..settings import Settings
from .batch import Batch
from .edu_encoder import EduEncoder
from .recurrent import BiGRU
from .segments import drop


class Words(NamedTuple):
    """The batch's words are `vectors[rows]`."""

    vectors: Tensor
    rows: Tensor


class Hierarchy(nn.Module):
    def __init__(self, settings: Settings, *, input_width: int) -> None:
        super().__init__()
        width = settings.node_width
        self.edus = EduEncoder(settings, input_width=input_width)
        self.root = nn.Parameter(torch.randn(width) * 0.1)
        self.context = BiGRU(input_width=width, width=width) if settings.dialogue_gru else None
        self.node_norm = nn.LayerNorm(width)

    def forward(self, batch: Batch, words: Words, dropout: float) -> tuple[Tensor, Tensor]:
        """The local vectors, and LayerNorm(local + global). Both are (nodes, node width)."""
        units = self.edus(*words, batch.word_counts, dropout) + (batch.unit < 0)[:, None] * self.root
        nodes = drop(units, dropout)
        if self.context:
            nodes = nodes + self.context(nodes, torch.arange(len(nodes), device=nodes.device), batch.chunk_sizes)
        return units, self.node_norm(nodes)
