"""The directed edges of a batch, and the vectors that their features start them with."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from ..settings import MAX_DISTANCE, Settings
from .batch import Batch
from .dense import Dense
from .segments import sum_rows


class Edges(NamedTuple):
    """First each pair as (dep, head), then each as (head, dep), then each node with itself."""

    receiver: Tensor
    sender: Tensor

    @classmethod
    def of(cls, batch: Batch) -> "Edges":
        nodes = torch.arange(len(batch.unit), device=batch.dep.device)
        return cls(torch.cat([batch.dep, batch.head, nodes]), torch.cat([batch.head, batch.dep, nodes]))


class EdgeFeatures(nn.Module):
    """[same speaker; same turn; signed distance], plus a two-layer network over the chat features."""

    def __init__(self, settings: Settings, *, chat_table_size: int) -> None:
        super().__init__()
        width = settings.edge_width
        self.speaker = nn.Parameter(torch.randn(2, width // 4))
        self.turn = nn.Parameter(torch.randn(2, width // 4))
        self.distance = nn.Parameter(torch.randn(2 * MAX_DISTANCE + 1, width // 2))
        self.chat_table_size = chat_table_size
        if chat_table_size:
            self.chat_hidden = Dense(chat_table_size, 2 * width)
            nn.init.normal_(self.chat_hidden.weight, std=0.2)
            self.chat_output = Dense(2 * width, 2 * width)

    def forward(self, batch: Batch) -> Tensor:
        """(edges, edge width), in the order of `Edges`."""
        speaker, turn, distance = batch.paper_features.unbind(1)
        buckets = len(self.distance)
        combination = (2 * speaker + turn) * buckets + MAX_DISTANCE
        with_itself = combination.new_full((len(batch.unit),), 3 * buckets + MAX_DISTANCE)
        every = torch.arange(4 * buckets, device=distance.device)
        parts = (
            self.speaker[every // (2 * buckets)],
            self.turn[every // buckets % 2],
            self.distance[every % buckets],
        )
        index = torch.cat([combination + distance, combination - distance, with_itself])
        if not self.chat_table_size:
            return torch.cat(parts, 1).index_select(0, index)
        hidden = sum_rows(self.chat_hidden.weight.T.contiguous(), batch.chat_features).add_(self.chat_hidden.bias)
        chat = self.chat_output(hidden.relu_())
        vectors = torch.cat(parts, 1).to(chat.dtype).index_select(0, index)
        vectors[: 2 * len(chat)].unflatten(0, (2, len(chat))).add_(chat.unflatten(1, (2, -1)).transpose(0, 1))
        return vectors
