"""Giving arcs lanes in the gutter, so that no two run along the same line."""

from collections.abc import Hashable, Sequence

MOST_SEPARATE_LANES = 10


def assign_lanes(arcs: Sequence[tuple[int, int]]) -> list[int]:
    """A lane for each (head, dependent), 0 being next to the text. Shorter arcs lie further in.

    Where that takes many lanes, the arcs of one head share a lane and branch off it.
    """
    # A message's incoming arcs end above the point where its outgoing ones start.
    spans = [sorted((2 * head + 1, 2 * dep)) for head, dep in arcs]
    return (
        _pack(spans, range(len(arcs)), MOST_SEPARATE_LANES) or _pack(spans, [head for head, _ in arcs], len(arcs)) or []
    )


def _pack(spans: list[list[int]], groups: Sequence[Hashable], most: int) -> list[int] | None:
    extent: dict[Hashable, tuple[int, int]] = {}
    for (top, bottom), group in zip(spans, groups):
        known = extent.get(group, (top, bottom))
        extent[group] = min(top, known[0]), max(bottom, known[1])
    taken: list[int] = []  # for each lane, a bit for each point along it
    lane_of = {}
    for group, (top, bottom) in sorted(extent.items(), key=lambda item: (item[1][1] - item[1][0], item[1])):
        points = (2 << bottom) - (1 << top)
        lane = next((lane for lane, used in enumerate(taken) if not used & points), len(taken))
        if lane == most:
            return None
        if lane == len(taken):
            taken.append(0)
        taken[lane] |= points
        lane_of[group] = lane
    return [lane_of[group] for group in groups]
