"""The structure self-aware parser, with its auxiliary losses and ablations."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..errors import InputError
from . import losses
from .batch import Batch
from .dense import Dense
from .edge_features import Edges
from .gnn import EdgeUpdate, StructureAttention
from .heads import Pairs
from .hierarchy import Words
from .network import Encoded, Network, Teaching


class SSA(Network):
    """The layers share their weights. The edge state starts at zero, and each layer adds the features."""

    def add_layers(self) -> int:
        settings = self.settings
        self.attention = StructureAttention(settings)
        self.edge_update = EdgeUpdate(settings) if settings.edge_states != "fixed" else None
        self.reads_nodes = settings.heads_read == "nodes" or not self.edge_update
        if settings.recognition_weight:
            self.recogniser = Dense(settings.edge_width, len(self.labels) + 1)
        if settings.distillation_weight:
            self.to_teacher = nn.ModuleList(
                Dense(settings.edge_width, settings.teacher_width) for _ in range(settings.layers)
            )
        if self.reads_nodes:
            return 2 * settings.node_width
        return settings.edge_width * (1 if settings.edge_states == "shared" else 2)

    def encode(self, batch: Batch, words: Words, dropout: float) -> Encoded:
        units, nodes = self.hierarchy(batch, words, dropout)
        edges, features, count = Edges.of(batch), self.features(batch), len(batch.dep)
        is_shared = self.settings.edge_states == "shared"
        states: list[Tensor] = []
        for layer in range(1, self.settings.layers + 1):
            edge_vectors = states[-1] + features if states else features
            nodes = self.attention(nodes, self.attention.project_edges(edge_vectors), edges, dropout)
            if self.edge_update and is_shared:
                once = torch.cat([torch.arange(count), torch.arange(2 * count, len(features))]).to(nodes.device)
                state = self.edge_update(nodes, edge_vectors[once], Edges(edges.receiver[once], edges.sender[once]))
                states.append(torch.cat([state[:count], state]))
            elif self.edge_update:
                if layer == self.settings.layers:  # no one reads a node's edge to itself after this
                    edge_vectors, edges = edge_vectors[: 2 * count], Edges(*(ends[: 2 * count] for ends in edges))
                states.append(self.edge_update(nodes, edge_vectors, edges))
        if self.reads_nodes:
            vectors = torch.cat([nodes.index_select(0, batch.dep), nodes.index_select(0, batch.head)], 1)
        else:
            vectors = torch.cat(states[-1][: 2 * count].chunk(2)[: 1 if is_shared else 2], 1)
        pairs = Pairs(vectors, batch.dep, batch.head, units)
        return Encoded(pairs, pairs, states)

    def auxiliary_loss(self, batch: Batch, encoded: Encoded, teaching: Teaching | None) -> Tensor | float:
        """Alpha and beta of equation 3 weigh means, so each term is multiplied by the units that are scored."""
        alpha, beta = self.settings.recognition_weight, self.settings.distillation_weight
        if not alpha and not beta:
            return 0.0
        assert batch.label is not None
        scored = batch.is_scored.nonzero()[:, 0]
        is_root = batch.unit[batch.head[scored]] < 0
        loss: Tensor | float = 0.0
        if alpha:
            pairs = scored[~is_root]
            edges = torch.cat([pairs, pairs + len(batch.dep)])
            chunk = torch.repeat_interleave(batch.chunk_sizes)[batch.dep[pairs]].repeat(2)
            label, pair_count = batch.label[pairs].repeat(2), torch.bincount(chunk)[chunk]
            for state in encoded.states[:-1]:
                loss += alpha * losses.recognition_loss(
                    self.recogniser(state.index_select(0, edges)), label, pair_count
                )
        if beta and len(scored):
            if teaching is None:
                raise InputError("distillation_weight needs a teacher: set --paths.teacher to a trained one")
            edges = torch.cat([scored, scored + len(batch.dep)])
            for project, state, taught in zip(self.to_teacher, encoded.states, teaching(batch)):
                loss += beta * functional.mse_loss(project(state.index_select(0, edges)).float(), taught[edges].float())
        return loss * is_root.sum()
