"""What every parser shares: its word input, its heads, their losses and decoding."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..errors import InputError
from ..settings import Settings
from . import losses
from .batch import Batch
from .decoding import Parse, choose_backward, choose_links, restrict
from .dense import Dense
from .edge_features import EdgeFeatures
from .heads import PairHead, Pairs
from .hierarchy import Hierarchy, Words
from .piece_table import PieceTable
from .segments import drop

# A teacher's edge states for a batch: (layers, 2 * pairs, edge width).
Teaching = Callable[[Batch], Tensor]


class Encoded(NamedTuple):
    """What each head reads, and for the auxiliary losses each layer's edge states."""

    for_links: Pairs
    for_labels: Pairs
    states: Sequence[Tensor] = ()


class Network(nn.Module):
    """Words come from `table`, or without one as vectors of `input_width` from outside."""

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
        self.settings, self.labels = settings, tuple(labels)
        self.table, self.input_width, self.chat_table_size = table, input_width, chat_table_size
        self.hierarchy = Hierarchy(settings, input_width=input_width)
        self.features = EdgeFeatures(settings, chat_table_size=chat_table_size)
        sizes = {
            "pair_width": self.add_layers(),
            "unit_width": settings.node_width * settings.heads_read_units,
            "width": settings.head_width,
        }
        self.link_head = PairHead(**sizes, outputs=2)
        self.label_head = PairHead(**sizes, outputs=len(labels) + 1)
        self.question_head = Dense(settings.node_width, 1)
        self.register_buffer("calibration", torch.tensor([1.0, 0.0, 1.0]))
        self.register_buffer("updates", torch.zeros(1, dtype=torch.long))

    def add_layers(self) -> int:
        """Build what lies between the encoder and the heads, and return the width of a pair's vector."""
        raise NotImplementedError

    def encode(self, batch: Batch, words: Words, dropout: float) -> Encoded:
        raise NotImplementedError

    def auxiliary_loss(self, batch: Batch, encoded: Encoded, teaching: Teaching | None) -> Tensor | float:
        return 0.0

    def train(self, mode: bool = True) -> Self:
        """No layer has a mode, so thinc's switching on each call need not visit them."""
        return self

    def forward(
        self,
        batch: Batch,
        tokens: Tensor | None = None,
        *,
        as_loss: bool = False,
        dropout: float = 0.0,
        bfloat16: bool = False,
        teaching: Teaching | None = None,
    ) -> Tensor | Parse:
        """The parse, or the loss with shape (1,). Without a table, `tokens` has a row for each word."""
        with torch.autocast(batch.unit.device.type, torch.bfloat16, enabled=bfloat16):
            encoded = self.encode(batch, self.words(batch, tokens), dropout)
            if not as_loss:
                return self.decode(batch, encoded)
            return (self.loss(batch, encoded, dropout) + self.auxiliary_loss(batch, encoded, teaching))[None]

    def words(self, batch: Batch, tokens: Tensor | None) -> Words:
        if self.table:
            distinct, rows = batch.words.unique(return_inverse=True)
            return Words(self.table(distinct), rows)
        assert tokens is not None
        return Words(tokens, torch.arange(len(tokens), device=tokens.device))

    def link_scores(self, pairs: Pairs, dropout: float = 0.0) -> Tensor:
        """A softmax over parent and label at once gives each parent the summed weight of its labels."""
        scores = self.link_head(pairs, dropout)
        if not self.settings.joint_softmax:
            return scores
        return scores + functional.pad(self.real_label_scores(pairs, dropout).logsumexp(1, keepdim=True), (0, 1))

    def loss(self, batch: Batch, encoded: Encoded, dropout: float) -> Tensor:
        assert batch.label is not None and batch.is_question is not None and batch.backward_label is not None
        scored = batch.is_scored.nonzero()[:, 0]
        links, no_arc_weight = encoded.for_links.select(scored), self.settings.no_arc_weight
        loss = losses.link_loss(self.link_scores(links, dropout), links.dep, batch.label[scored], len(batch.unit))
        if not no_arc_weight:
            scored = scored[batch.label[scored] >= 0]
        label_scores = self.label_head(encoded.for_labels.select(scored), dropout)
        loss += losses.label_loss(label_scores, batch.label[scored], no_arc_weight)
        if self.settings.backward_links:
            rows = batch.reversible()
            pairs = encoded.for_links.select(rows).reversed()
            loss += losses.backward_loss(
                self.link_head(pairs, dropout), self.label_head(pairs, dropout), batch.backward_label[rows]
            )
        question_scores = self.question_head(drop(encoded.for_labels.units, dropout))[:, 0].float()
        return loss + losses.question_loss(question_scores[batch.is_own], batch.is_question[batch.is_own])

    def decode(self, batch: Batch, encoded: Encoded) -> Parse:
        scores, is_root = self.link_scores(encoded.for_links), batch.unit[batch.head] < 0
        backward = batch.dep[:0]
        if self.settings.backward_links:
            rows = batch.reversible()
            backward_odds = self.link_head(encoded.for_links.select(rows).reversed())[:, 1]
            is_arc = choose_backward(backward_odds, batch.head[rows])
            backward, backward_odds = rows[is_arc], backward_odds[is_arc]
        if len(backward) or self.settings.one_thread:
            needs_parent = ~torch.isin(batch.dep, batch.head[backward]) & self.settings.one_thread
            scores = restrict(scores, ruled_out=backward, last_resort=is_root & needs_parent)
        scored = batch.is_scored.nonzero()[:, 0]
        chosen, odds = choose_links(
            scores[scored],
            batch.dep[scored],
            is_root=is_root[scored],
            is_given=batch.is_given[scored],
            node_count=len(batch.unit),
        )
        arcs, is_given = encoded.for_labels.select(scored[chosen]), batch.is_given[scored[chosen]]
        if len(backward):
            arcs = arcs.joined(encoded.for_labels.select(backward).reversed())
            odds, is_given = torch.cat([odds, backward_odds]), torch.cat([is_given, batch.is_given[backward]])
        slope, offset, label_slope = self.calibration
        label_score, label = (label_slope * self.real_label_scores(arcs)).softmax(1).max(1)
        score = (slope * odds + offset).sigmoid().masked_fill(is_given, 1.0)
        question = self.question_head(arcs.units)[:, 0].float().sigmoid()
        return Parse(arcs.head, arcs.dep, is_given, score, label, label_score, question)

    def real_label_scores(self, pairs: Pairs, dropout: float = 0.0) -> Tensor:
        """Without the "None" class, unless that is the only one."""
        return self.label_head(pairs, dropout)[:, : max(len(self.labels), 1)]

    def with_labels(self, labels: Sequence[str]) -> Self:
        """A copy to train further."""
        copy = type(self)(
            self.settings, labels, table=self.table, input_width=self.input_width, chat_table_size=self.chat_table_size
        )
        copy.take_weights(self)
        return copy

    def take_weights(self, donor: "Network") -> None:
        """Labels that `donor` has keep their weights, and others stay new."""
        theirs = donor.state_dict()
        for name, rows in self.state_dict().items():
            is_by_label = name.startswith(("label_head.output.", "recogniser.", "gold_labels.", "relations."))
            if name not in theirs or rows.shape[is_by_label:] != theirs[name].shape[is_by_label:]:
                raise InputError(f"the network to start from has no {name} of this shape: use its `network` settings")
            if is_by_label:
                for row, label in enumerate(self.labels):
                    if label in donor.labels:
                        rows[row] = theirs[name][donor.labels.index(label)]
            elif name != "calibration":
                rows.copy_(theirs[name])
