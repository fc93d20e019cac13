"""A bidirectional GRU over sequences laid end to end."""

import torch
from torch import Tensor, nn

from .dense import Dense, tanh_
from .segments import positions, starts


def gru_step(from_input: Tensor, from_state: Tensor, state: Tensor) -> Tensor:
    """The cell of `torch.nn.GRUCell`, given its two projections of width 3 * state."""
    widths = [2 * state.shape[-1], state.shape[-1]]
    input_gates, input_new = from_input.split(widths, -1)
    state_gates, state_new = from_state.split(widths, -1)
    reset, keep = (input_gates + state_gates).sigmoid_().chunk(2, -1)
    return torch.lerp(tanh_(torch.addcmul(input_new, reset, state_new)), state, keep)


class BiGRU(nn.Module):
    """Both directions advance in one product, and each distinct input is projected once.

    This trains several times faster on a CPU than `torch.nn.GRU` on packed sequences.
    """

    def __init__(self, *, input_width: int, width: int) -> None:
        super().__init__()
        self.width = half = width // 2
        self.input = Dense(input_width, 6 * half)
        self.state_weight = nn.Parameter(torch.empty(2, half, 3 * half).uniform_(-(half**-0.5), half**-0.5))
        self.state_bias = nn.Parameter(torch.zeros(2, 1, 3 * half))

    def forward(self, inputs: Tensor, rows: Tensor, lengths: Tensor, *, last_only: bool = False) -> Tensor:
        """Read `inputs[rows]`, in sequences of `lengths` (none empty).

        Returns (rows, width), or with `last_only` each direction's final state, (sequences, width).
        """
        sequence, position = positions(lengths)
        rank = lengths.argsort(descending=True, stable=True).argsort()
        alive = torch.bincount(position)
        step_start = starts(alive)
        # Steps lie one after another, each with its forward rows and then its backward rows.
        step = torch.stack([position, lengths[sequence] - 1 - position], 1)
        direction = torch.arange(2, device=rows.device)
        slot = 2 * step_start[step] + direction * alive[step] + rank[sequence, None]
        source = torch.empty_like(slot.view(-1))
        source[slot.view(-1)] = (2 * rows[:, None] + direction).view(-1)
        projected = self.input(inputs).view(-1, 3 * self.width).index_select(0, source)

        weight, bias = self.state_weight.to(projected.dtype), self.state_bias.to(projected.dtype)
        state, states = projected.new_zeros(2, len(lengths), self.width), []
        for from_input in projected.split((2 * alive).tolist()):
            from_input = from_input.view(2, -1, 3 * self.width)
            if from_input.shape[1] < state.shape[1]:
                state = state[:, : from_input.shape[1]]
            state = gru_step(from_input, torch.baddbmm(bias, state, weight), state)
            states.append(state.reshape(-1, self.width))
        if last_only:
            first = starts(lengths)
            slot = torch.stack([slot[first + lengths - 1, 0], slot[first, 1]], 1)
        return torch.cat(states).index_select(0, slot.view(-1)).view(len(slot), -1)
