"""Cutting a dialogue's word pieces into sequences that a transformer can take, without losing any."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

NO_UNIT = -1


class Window(NamedTuple):
    pieces: list[int]
    units: list[int]  # the unit whose vector each piece counts towards


def make_windows(
    pieces: Sequence[list[int]],
    speakers: Sequence[str | None],
    first_unit: int,
    *,
    size: int,
    overlap: int,
    marks: list[list[int]] | None,
) -> Iterator[Window]:
    """Without `marks`, each unit alone. With them, runs of whole units, each after its speaker's mark.

    Marks go to speakers in order of appearance in the window; the last is for an unknown speaker. A
    window opens with up to `overlap` pieces of context. Only a unit too long for one is cut, into parts.
    """
    mark_size = max(map(len, marks)) if marks else 0
    room = size - mark_size
    parts = [(i, own[at : at + room]) for i, own in enumerate(pieces) for at in range(0, len(own) or bool(marks), room)]
    if not marks:
        yield from (Window(part, [first_unit + i] * len(part)) for i, part in parts)
        return
    costs = [len(part) + mark_size for _, part in parts]
    start = 0
    while start < len(parts):
        context, stop, used = start, start + 1, costs[start]
        while context > 0 and used + costs[context - 1] <= min(size, costs[start] + overlap):
            context -= 1
            used += costs[context]
        while stop < len(parts) and used + costs[stop] <= size:
            used += costs[stop]
            stop += 1
        window = Window([], [])
        numbers: dict[str | None, int] = {None: -1}
        for k in range(context, stop):
            i, part = parts[k]
            marked = marks[numbers.setdefault(speakers[i], (len(numbers) - 1) % (len(marks) - 1))] + part
            window.pieces.extend(marked)
            window.units.extend([first_unit + i if k >= start else NO_UNIT] * len(marked))
        yield window
        start = stop
