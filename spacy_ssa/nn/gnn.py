"""One layer of the structure self-aware GNN. Nodes are projected once, then gathered to the edges."""

import torch
from torch import Tensor, nn

from ..settings import Settings
from .dense import Dense
from .edge_features import Edges
from .recurrent import gru_step
from .segments import drop, group_log_softmax, group_sum, sum_rows


class StructureAttention(nn.Module):
    """Equation 1, with an output projection, a ReLU, a residual and a LayerNorm.

    e_ij = (u_i Wq) . (u_j Wk + r_ij Wr) / sqrt(d)
    u_i' = sum_j softmax_j(e_ij) (u_j Wv + r_ij Wf)
    """

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        width, self.heads = settings.node_width, settings.heads
        self.query_key_value = Dense(width, 3 * width)
        self.edge_norm = nn.LayerNorm(settings.edge_width)
        self.edge_key_value = Dense(settings.edge_width, 2 * width // self.heads)
        self.output = Dense(width, width)
        self.norm = nn.LayerNorm(width)

    def project_edges(self, edge_vectors: Tensor) -> Tensor:
        """Each edge's key and value, which the heads share."""
        return self.edge_key_value(self.edge_norm(edge_vectors))

    def forward(self, nodes: Tensor, projected_edges: Tensor, edges: Edges, dropout: float) -> Tensor:
        query, key, value = self.query_key_value(nodes).view(len(nodes), 3, self.heads, -1).unbind(1)
        edge_key, edge_value = projected_edges[:, None].chunk(2, -1)
        keys = _gather(key, edges.sender).add_(edge_key)
        scores = _times(keys, _gather(query * query.shape[-1] ** -0.5, edges.receiver)).sum(-1)
        weights = group_log_softmax(scores.float(), edges.receiver, len(nodes)).exp().to(value.dtype)
        values = _gather(value, edges.sender).add_(edge_value)
        attended = group_sum(_times(values, weights[..., None]).flatten(1), edges.receiver, len(nodes))
        return self.norm(nodes + drop(self.output(attended).relu(), dropout))


class EdgeUpdate(nn.Module):
    """Equation 2 as a standard GRU cell: r_ij' = GRU([u_i; u_j], r_ij)."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.from_receiver = Dense(settings.node_width, 3 * settings.edge_width)
        self.from_sender = Dense(settings.node_width, 3 * settings.edge_width, bias=False)
        self.from_edge = Dense(settings.edge_width, 3 * settings.edge_width)

    def forward(self, nodes: Tensor, edge_vectors: Tensor, edges: Edges) -> Tensor:
        by_role = torch.cat([self.from_receiver(nodes), self.from_sender(nodes)])
        from_nodes = sum_rows(by_role, torch.stack([edges.receiver, edges.sender + len(nodes)], 1))
        return gru_step(from_nodes, self.from_edge(edge_vectors), edge_vectors.to(from_nodes.dtype))


def _gather(by_head: Tensor, index: Tensor) -> Tensor:
    return by_head.contiguous().index_select(0, index)


def _times(spare: Tensor, factor: Tensor) -> Tensor:
    """Overwrites `spare` unless a gradient needs it."""
    return spare * factor if torch.is_grad_enabled() else spare.mul_(factor)
