"""The paper's baselines: HGRU, and DeepSequential (Shi and Huang, 2019) with its two variants."""

import torch
from torch import Tensor, nn

from ..settings import NO_ARC, NO_LABEL, Settings
from .batch import Batch
from .decoding import last_best
from .dense import Dense
from .heads import Pairs
from .hierarchy import Hierarchy, Words
from .network import Encoded, Network
from .recurrent import gru_step
from .segments import positions

_RELATION_WIDTH = 100


def _plain_pairs(batch: Batch, encoded: tuple[Tensor, Tensor], features: Tensor) -> Pairs:
    units, nodes = encoded
    ends = nodes.index_select(0, batch.dep), nodes.index_select(0, batch.head)
    return Pairs(torch.cat([*ends, features[: len(batch.dep)]], 1), batch.dep, batch.head, units)


class HGRU(Network):
    """A pair is scored from its two context vectors and its features."""

    def add_layers(self) -> int:
        return 2 * self.settings.node_width + self.settings.edge_width

    def encode(self, batch: Batch, words: Words, dropout: float) -> Encoded:
        pairs = _plain_pairs(batch, self.hierarchy(batch, words, dropout), self.features(batch))
        return Encoded(pairs, pairs)


class StructuredCells(nn.Module):
    """g[i, a] = GRU([local_i; relation], g[parent, a]), with one cell if a is i's speaker and another if not."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        width = settings.node_width
        self.from_input = Dense(width + _RELATION_WIDTH, 6 * width)
        self.from_own_state = Dense(width, 3 * width)
        self.from_other_state = Dense(width, 3 * width)

    def forward(self, inputs: Tensor, parents: Tensor, speaker: Tensor) -> Tensor:
        """`parents` and the result are (units, speakers, width)."""
        for_own, for_others = self.from_input(inputs).chunk(2, 1)
        parents, unit = parents.to(for_own.dtype), torch.arange(len(inputs), device=inputs.device)
        from_parents = self.from_other_state(parents.flatten(0, 1)).unflatten(0, parents.shape[:2])
        states = gru_step(for_others[:, None], from_parents, parents)
        own = parents[unit, speaker]
        return states.index_put((unit, speaker), gru_step(for_own, self.from_own_state(own), own)).float()


class DeepSequential(Network):
    """Goes through the units in order, following gold parents in training and its own in prediction."""

    def add_layers(self) -> int:
        settings = self.settings
        self.label_hierarchy = Hierarchy(settings, input_width=self.input_width) if settings.separate_encoders else None
        if settings.structured_vectors:
            self.relations = nn.Embedding(len(self.labels) + 1, _RELATION_WIDTH)
            self.cells = nn.ModuleList(StructuredCells(settings) for _ in range(1 + settings.separate_encoders))
        return (2 + settings.structured_vectors) * settings.node_width + settings.edge_width

    def encode(self, batch: Batch, words: Words, dropout: float) -> Encoded:
        features = self.features(batch)
        encoders = filter(None, (self.hierarchy, self.label_hierarchy))
        sides = [_plain_pairs(batch, encoder(batch, words, dropout), features) for encoder in encoders]
        if self.settings.structured_vectors:
            sides = self._with_structure(batch, sides)
        return Encoded(sides[0], sides[-1])

    def _with_structure(self, batch: Batch, sides: list[Pairs]) -> list[Pairs]:
        chunk, place = positions(batch.chunk_sizes)
        speaker = _numbered_by_chunk(batch.speaker, chunk)
        shape = len(place), int(speaker.max()) + 1, self.settings.node_width
        structures = [side.units.new_zeros(shape) for side in sides]

        def extend(side: Pairs, structure: Tensor) -> Pairs:
            return side._replace(vectors=torch.cat([side.vectors, structure[side.head, speaker[side.dep]]], 1))

        for step in range(1, int(batch.chunk_sizes.max())):
            rows = (place[batch.dep] == step).nonzero()[:, 0]
            if batch.label is None:
                link, label = (extend(sides[i].select(rows), structures[i]) for i in (0, -1))
                best = last_best(self.link_head(link)[:, 0] + 1e4 * batch.is_given[rows], link.dep, len(place)).unique()
                relation = self.real_label_scores(label.select(best)).argmax(1)
                relation = relation.masked_fill(place[link.head[best]] == 0, NO_LABEL)
            else:
                best = last_best((batch.label[rows] != NO_ARC).float(), batch.dep[rows], len(place)).unique()
                relation = batch.label[rows[best]].clamp(min=NO_LABEL)
            dep, head = batch.dep[rows[best]], batch.head[rows[best]]
            embedded = self.relations(relation % len(self.relations.weight))
            structures = [
                structure.index_copy(
                    0, dep, cells(torch.cat([side.units[dep], embedded], 1), structure[head], speaker[dep])
                )
                for cells, side, structure in zip(self.cells, sides, structures)
            ]
        return [extend(side, structure) for side, structure in zip(sides, structures)]


def _numbered_by_chunk(speaker: Tensor, chunk: Tensor) -> Tensor:
    """Speakers as 0, 1, 2... within each chunk. Every chunk has the root's speaker, -1, which becomes 0."""
    size = int(speaker.max()) + 2
    keys, number = (chunk * size + speaker + 1).unique(return_inverse=True)
    return number - torch.searchsorted(keys, chunk * size)
