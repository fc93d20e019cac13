"""The teacher, which sees every gold relation but those that it is predicting."""

import torch
from torch import Tensor, nn

from ..settings import NO_ARC
from .batch import Batch
from .edge_features import Edges
from .gnn import EdgeUpdate, StructureAttention
from .heads import Pairs
from .hierarchy import Words
from .network import Encoded, Network
from .segments import positions, starts


class Copies:
    """One copy of the graph for each unit i: the root, i's candidates, and the units within `reach` of it.

    In a copy, the edges between i and earlier units are *hidden*: they carry no gold label, and only
    they have a state. Every pair of the batch is hidden in just one copy, its dependent's.
    """

    def __init__(self, batch: Batch, edges: Edges, reach: int) -> None:
        chunk, place = positions(batch.chunk_sizes)
        everyone = torch.arange(len(place), device=place.device)
        offsets = torch.arange(int(batch.chunk_sizes.max()), device=place.device)
        # [i, k]: whether the k-th node of i's chunk is in i's copy
        member = ((offsets - place[:, None]).abs() <= reach) & (offsets < batch.chunk_sizes[chunk, None])
        member[batch.dep, place[batch.head]] = True
        member[place == 0] = False
        owner, offset = member.nonzero().unbind(1)
        self.node = everyone[owner] - place[owner] + offset
        number = member.flatten().cumsum(0).view_as(member) - 1

        by_receiver = edges.receiver.argsort(stable=True)
        degree = torch.bincount(edges.receiver, minlength=len(place))
        receiver, nth = positions(degree[self.node])
        edge = by_receiver[starts(degree)[self.node[receiver]] + nth]
        sender_slot = owner[receiver], place[edges.sender[edge]]
        inside = member[sender_slot]
        edge, edge_owner = edge[inside], sender_slot[0][inside]
        self.edges = Edges(receiver[inside], number[sender_slot][inside])

        dependent = torch.cat([batch.dep, batch.dep, torch.full_like(everyone, -1)])
        # Rows of [every edge with its label; the hidden ones].
        self.edge_row = edge + len(dependent) * (dependent[edge] == edge_owner)
        dep, head = number[batch.dep, place[batch.dep]], number[batch.dep, place[batch.head]]
        self.hidden = Edges(torch.cat([dep, head]), torch.cat([head, dep]))


class Teacher(Network):
    def add_layers(self) -> int:
        self.attention = StructureAttention(self.settings)
        self.edge_update = EdgeUpdate(self.settings)
        # After the labels: no arc, and an arc with no label.
        self.gold_labels = nn.Embedding(len(self.labels) + 2, self.settings.edge_width)
        return 2 * self.settings.edge_width

    def encode(self, batch: Batch, words: Words, dropout: float) -> Encoded:
        assert batch.label is not None
        units, nodes = self.hierarchy(batch, words, dropout)
        features, count = self.features(batch), len(batch.dep)
        copies = Copies(batch, Edges.of(batch), self.settings.window)
        label = torch.cat([batch.label, batch.label, batch.label.new_full((len(units),), NO_ARC)])
        # The labelled edges are the same in every copy and layer, so they are projected once.
        labelled = self.attention.project_edges(features + self.gold_labels(label % len(self.gold_labels.weight)))
        nodes, features = nodes.index_select(0, copies.node), features[: 2 * count]
        states: list[Tensor] = []
        for _ in range(self.settings.layers):
            hidden = states[-1] + features if states else features
            projected = torch.cat([labelled, self.attention.project_edges(hidden)]).index_select(0, copies.edge_row)
            nodes = self.attention(nodes, projected, copies.edges, dropout)
            states.append(self.edge_update(nodes, hidden, copies.hidden))
        pairs = Pairs(torch.cat(states[-1].chunk(2), 1), batch.dep, batch.head, units)
        return Encoded(pairs, pairs, states)
