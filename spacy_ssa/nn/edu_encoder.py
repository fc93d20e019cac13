"""One vector for each unit, from its words."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..settings import Settings
from .dense import Dense
from .recurrent import BiGRU
from .segments import drop, pool, positions, sum_rows

# A longer unit is read in parts whose vectors are averaged, a bounded number of parts at a time.
PART_LENGTH = 64
_PARTS_AT_ONCE = 1024
_EDGE_POSITIONS = 6


class WordGRU(nn.Module):
    """The paper's encoder: the final states of a BiGRU."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.gru = BiGRU(input_width=settings.word_width, width=settings.node_width)

    def forward(self, vectors: Tensor, rows: Tensor, lengths: Tensor) -> Tensor:
        return self.gru(vectors, rows, lengths, last_only=True)


class WordCNN(nn.Module):
    """Pooled filters over three words and their distance from either end, with no loop over words."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        width = settings.node_width
        self.filters = Dense(settings.word_width, 3 * width, bias=False)
        self.place = nn.Parameter(torch.randn(_EDGE_POSITIONS**2, width) * 0.1)
        self.output = Dense(2 * width, width)

    def forward(self, vectors: Tensor, rows: Tensor, lengths: Tensor) -> Tensor:
        sequence, position = positions(lengths)
        from_end = lengths[sequence] - 1 - position
        # Each distinct word meets the filters once; a window then sums three rows and its place.
        table = torch.cat([self.place, self.filters(vectors).view(-1, self.place.shape[1]).float()])
        table = functional.pad(table, (0, 0, 1, 0))
        row = 1 + len(self.place) + 3 * rows
        last = _EDGE_POSITIONS - 1
        place = 1 + position.clamp(max=last) * _EDGE_POSITIONS + from_end.clamp(max=last)
        window = [place, row.roll(1) * (position > 0), row + 1, (row.roll(-1) + 2) * (from_end > 0)]
        hidden = sum_rows(table, torch.stack(window, 1)).relu_()
        return self.output(torch.cat([pool(hidden, lengths, "max"), pool(hidden, lengths, "mean")], 1))


class WordMean(nn.Module):
    """For vectors that already know their context, such as a transformer's."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.output = Dense(settings.word_width, settings.node_width)

    def forward(self, vectors: Tensor, rows: Tensor, lengths: Tensor) -> Tensor:
        return self.output(pool(vectors.float().index_select(0, rows), lengths, "mean"))


class EduEncoder(nn.Module):
    def __init__(self, settings: Settings, *, input_width: int) -> None:
        super().__init__()
        self.project = Dense(input_width, settings.word_width)
        self.words = {"gru": WordGRU, "cnn": WordCNN, "mean": WordMean}[settings.word_encoder](settings)
        self.width = settings.node_width

    def forward(self, vectors: Tensor, rows: Tensor, lengths: Tensor, dropout: float) -> Tensor:
        """(units, node width) from the words `vectors[rows]`. An empty unit is all zeros."""
        if not len(rows):
            return vectors.new_zeros(len(lengths), self.width)
        vectors = drop(self.project(drop(vectors, dropout)), dropout)
        part_counts = (lengths + PART_LENGTH - 1) // PART_LENGTH
        unit, part = positions(part_counts)
        slabs = (lengths[unit] - part * PART_LENGTH).clamp(max=PART_LENGTH).split(_PARTS_AT_ONCE)
        slab_rows = rows.split([int(slab.sum()) for slab in slabs])
        parts = torch.cat([self.words(vectors, *slab) for slab in zip(slab_rows, slabs)])
        return pool(parts.float(), part_counts, "mean")
