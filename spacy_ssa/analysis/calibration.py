"""Whether scores can be read as probabilities."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy

from ..dialogue import Dialogue
from ..metrics import scored_arcs

_BINS = 10


class Outcomes(NamedTuple):
    scores: numpy.ndarray
    right: numpy.ndarray

    @classmethod
    def of(cls, pairs: list[tuple[float, bool]]) -> "Outcomes":
        return cls(*numpy.array(pairs, dtype=float).reshape(-1, 2).T)

    def calibration_error(self) -> float | None:
        """The mean gap between score and precision, over ten bins of equal width."""
        if not len(self.scores):
            return None
        bins = (self.scores * _BINS).astype(int).clip(0, _BINS - 1)
        return float(numpy.abs(numpy.bincount(bins, self.scores - self.right)).sum() / len(bins))


def outcomes(gold: Sequence[Dialogue], predicted: Sequence[Dialogue]) -> tuple[Outcomes, Outcomes]:
    """The link scores of the emitted arcs, and the label scores of those whose link is right."""
    links, labels = [], []
    for ours, theirs in zip(gold, predicted):
        _, gold_labels, counted = scored_arcs(ours, theirs)
        for arc in theirs.arcs:
            if (pair := (arc.head, arc.dep)) in counted:
                links.append((arc.score, pair in gold_labels))
                if gold_labels.get(pair) is not None:
                    labels.append((arc.label_score, arc.label == gold_labels[pair]))
    return Outcomes.of(links), Outcomes.of(labels)
