"""Frozen word-piece vectors, with the tokenizer that they belong to."""

import torch
from torch import Tensor, nn


class PieceTable(nn.Module):
    """Rows are stored in 8 bits, each with its own scale. `tokenizer` is the bytes of its JSON."""

    vectors: Tensor
    scales: Tensor
    tokenizer: Tensor

    def __init__(self, *, vectors: Tensor, scales: Tensor, tokenizer: Tensor) -> None:
        super().__init__()
        self.register_buffer("vectors", vectors)
        self.register_buffer("scales", scales)
        self.register_buffer("tokenizer", tokenizer)

    @classmethod
    def shrink(cls, embeddings: Tensor, tokenizer: Tensor, *, width: int, extra_rows: int) -> "PieceTable":
        """The main `width` components of `embeddings`, followed by random rows."""
        centred = embeddings.float() - embeddings.float().mean(0)
        components = torch.linalg.eigh(centred.T @ centred).eigenvectors[:, -width:]
        vectors = centred @ components
        extra = torch.randn(extra_rows, vectors.shape[1], generator=torch.Generator().manual_seed(0))
        vectors = torch.cat([vectors / vectors.std(), extra])
        scales = vectors.abs().amax(1, keepdim=True).clamp(min=1e-6) / 127
        return cls(vectors=(vectors / scales).round().to(torch.int8), scales=scales, tokenizer=tokenizer)

    def forward(self, pieces: Tensor) -> Tensor:
        return self.vectors.index_select(0, pieces) * self.scales.index_select(0, pieces)
