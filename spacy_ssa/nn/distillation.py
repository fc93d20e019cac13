"""A frozen teacher's edge states, computed once for each graph."""

import hashlib

import torch
from torch import Tensor

from .batch import Batch
from .network import Network

_MOST_BYTES = 2**31


class Lessons:
    """Graphs are known by their content, as each epoch batches them anew."""

    def __init__(self, teacher: Network) -> None:
        self.teacher = teacher
        self._states: dict[bytes, Tensor] = {}
        self._bytes = 0

    def __call__(self, batch: Batch) -> Tensor:
        """(layers, 2 * pairs, edge width)"""
        chunk = torch.repeat_interleave(batch.chunk_sizes)
        pair_counts = torch.bincount(chunk[batch.dep], minlength=len(batch.chunk_sizes)).tolist()
        keys = _keys(batch, pair_counts)
        if all(key in self._states for key in keys):
            return torch.cat([self._states[key] for key in keys], 2).to(chunk.device).flatten(1, 2)
        with torch.no_grad():
            encoded = self.teacher.to(chunk.device).encode(batch, self.teacher.words(batch, None), 0.0)
        states = torch.stack(list(encoded.states)).bfloat16()
        for key, own in zip(keys, states.unflatten(1, (2, -1)).split(pair_counts, 2)):
            if key not in self._states and self._bytes < _MOST_BYTES:
                self._states[key] = own.to("cpu", copy=True)
                self._bytes += own.nbytes
        return states


def _keys(batch: Batch, pair_counts: list[int]) -> list[bytes]:
    assert batch.label is not None
    lengths = batch.word_counts.cpu().split(batch.chunk_sizes.tolist())
    words = batch.words.cpu().split([int(counts.sum()) for counts in lengths])
    columns = (
        (batch.dep - batch.head)[:, None],
        batch.label[:, None],
        batch.paper_features,
        batch.chat_features,
    )
    pairs = torch.cat(columns, 1).cpu().split(pair_counts)
    return [
        hashlib.blake2b(b"|".join(part.numpy().tobytes() for part in parts)).digest()
        for parts in zip(lengths, words, pairs)
    ]
