"""Where a parser goes wrong: by turn, by distance and by label."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from ..dialogue import Dialogue
from ..metrics import scored_arcs

LAST_TURN = 14  # this and the next stand for themselves and everything beyond
LAST_DISTANCE = 8


def breakdown(gold: Sequence[Dialogue], predicted: Sequence[Dialogue]) -> dict[str, Any]:
    """The share of gold arcs found, and for those found, how often each label was taken for each other.

    A turn is the dependent's place in its dialogue, from 1. Backward links have the distance 0.
    """
    tallies: dict[str, dict[int, Counter[str]]] = {"by_turn": {}, "by_distance": {}}
    confusion: dict[str, Counter[str]] = {}
    for ours, theirs in zip(gold, predicted):
        _, gold_labels, found = scored_arcs(ours, theirs)
        for (head, dep), label in gold_labels.items():
            is_found = (head, dep) in found
            for name, key in (
                ("by_turn", min(dep + 1, LAST_TURN)),
                ("by_distance", min(max(dep - head, 0), LAST_DISTANCE)),
            ):
                tally = tallies[name].setdefault(key, Counter())
                tally.update(gold=1, link=int(is_found), rel=int(is_found and found[head, dep] == label))
            if is_found and label is not None:
                confusion.setdefault(label, Counter())[found[head, dep] or "(none)"] += 1
    shares = {
        name: {
            str(key): {
                "gold": tally["gold"],
                "link": tally["link"] / tally["gold"],
                "rel": tally["rel"] / tally["gold"],
            }
            for key, tally in sorted(groups.items())
        }
        for name, groups in tallies.items()
    }
    return {**shares, "confusion": {label: dict(row) for label, row in confusion.items()}}
