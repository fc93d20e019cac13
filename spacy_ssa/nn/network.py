"""The whole parser: units, their context, the GNN and the heads."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from ..settings import Settings
from . import losses
from .dense import Dense
from .batch import Batch
from .decoding import Parse, choose_links
from .edge_features import EdgeFeatures, Edges
from .edu_encoder import EduEncoder
from .gnn import SSAGNN
from .heads import PairHead, Pairs
from .piece_table import PieceTable
from .recurrent import BiGRU
from .segments import drop


class Network(nn.Module):
    """Words come from `table`, or without one as token vectors of `input_width` from outside."""

    calibration: Tensor  # slope and offset of the links' log-odds, and slope of the labels' scores
    updates: Tensor

    def __init__(
        self,
        settings: Settings,
        labels: Sequence[str],
        *,
        table: PieceTable | None,
        input_width: int,
        chat_table_size: int,
    ) -> None:
        super().__init__()
        self.settings, self.labels, self.input_width = settings, tuple(labels), input_width
        width = settings.node_width
        self.table, self.chat_table_size = table, chat_table_size
        self.edus = EduEncoder(settings, input_width=input_width)
        self.root = nn.Parameter(torch.randn(width) * 0.1)
        self.context = BiGRU(input_width=width, width=width) if settings.dialogue_gru else None
        self.node_norm = nn.LayerNorm(width)
        self.features = EdgeFeatures(settings, chat_table_size=chat_table_size)
        self.gnn = SSAGNN(settings)
        sizes = {
            "pair_width": 2 * settings.edge_width,
            "unit_width": width * settings.heads_read_units,
            "width": settings.head_width,
        }
        self.link_head = PairHead(**sizes, outputs=2)
        self.label_head = PairHead(**sizes, outputs=len(labels) + 1)
        self.question_head = Dense(width, 1)
        self.register_buffer("calibration", torch.tensor([1.0, 0.0, 1.0]))
        self.register_buffer("updates", torch.zeros(1, dtype=torch.long))

    def forward(
        self, batch: Batch, tokens: Tensor | None = None, *, dropout: float = 0.0, bfloat16: bool = False
    ) -> Tensor | Parse:
        """The loss, of shape (1,), if the batch has gold labels, and otherwise its parse."""
        with torch.autocast(batch.unit.device.type, torch.bfloat16, enabled=bfloat16):
            units = self.encode_units(batch, tokens, dropout)
            pairs = self.encode_pairs(batch, units, dropout)
            if batch.label is None:
                return self.decode(batch, units, pairs)
            return self.loss(batch, units, pairs, dropout)[None]

    def encode_units(self, batch: Batch, tokens: Tensor | None, dropout: float) -> Tensor:
        """`tokens` has a row for each of the batch's words, if they do not come from the table."""
        if self.table:
            distinct, rows = batch.words.unique(return_inverse=True)
            vectors = self.table(distinct)
        else:
            assert tokens is not None
            vectors, rows = tokens, torch.arange(len(tokens), device=tokens.device)
        return self.edus(vectors, rows, batch.word_counts, dropout) + (batch.unit < 0)[:, None] * self.root

    def encode_pairs(self, batch: Batch, units: Tensor, dropout: float) -> Pairs:
        nodes = drop(units, dropout)
        if self.context:
            nodes = nodes + self.context(nodes, torch.arange(len(nodes), device=nodes.device), batch.chunk_sizes)
        _, states = self.gnn(self.node_norm(nodes), self.features(batch), Edges.of(batch), dropout)
        to_head, to_dep, _ = states[-1].split([len(batch.dep), len(batch.dep), len(units)])
        return Pairs(torch.cat([to_head, to_dep], 1), batch.dep, batch.head)

    def loss(self, batch: Batch, units: Tensor, pairs: Pairs, dropout: float) -> Tensor:
        assert batch.label is not None and batch.is_question is not None
        scored = batch.is_scored.nonzero()[:, 0]
        pairs, label = pairs.select(scored), batch.label[scored]
        loss = losses.link_loss(self.link_head(pairs, units, dropout), pairs.dep, label, len(units))
        if not self.settings.no_arc_weight:
            labelled = (label >= 0).nonzero()[:, 0]
            pairs, label = pairs.select(labelled), label[labelled]
        loss += losses.label_loss(self.label_head(pairs, units, dropout), label, self.settings.no_arc_weight)
        question_scores = self.question_head(drop(units, dropout))[:, 0].float()
        return loss + losses.question_loss(question_scores[batch.is_own], batch.is_question[batch.is_own])

    def decode(self, batch: Batch, units: Tensor, pairs: Pairs) -> Parse:
        scored = batch.is_scored.nonzero()[:, 0]
        is_given = batch.is_given[scored]
        chosen, odds = choose_links(
            self.link_head(pairs, units)[scored],
            pairs.dep[scored],
            is_root=batch.unit[pairs.head[scored]] < 0,
            is_given=is_given,
            node_count=len(units),
        )
        arcs = pairs.select(scored[chosen])
        slope, offset, label_slope = self.calibration
        label_scores = self.label_head(arcs, units)[:, : max(len(self.labels), 1)]
        label_score, label = (label_slope * label_scores).softmax(1).max(1)
        score = (slope * odds + offset).sigmoid().masked_fill(is_given[chosen], 1.0)
        question = self.question_head(units)[:, 0].float().sigmoid()
        return Parse(arcs.head, arcs.dep, is_given[chosen], score, label, label_score, question)

    def with_labels(self, labels: Sequence[str]) -> "Network":
        """A copy to train further. Labels that this network has keep their weights, and others are new."""
        copy = Network(
            self.settings,
            labels,
            table=self.table,
            input_width=self.input_width,
            chat_table_size=self.chat_table_size,
        )
        state = {**self.state_dict(), "calibration": copy.calibration}
        for name, rows in copy.label_head.output.state_dict(prefix="label_head.output.").items():
            for row, label in enumerate(labels):
                if label in self.labels:
                    rows[row] = state[name][self.labels.index(label)]
            state[name] = rows
        copy.load_state_dict(state)
        return copy
