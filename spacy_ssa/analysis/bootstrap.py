"""Whether one parser beats another by more than chance."""

from collections.abc import Sequence

import numpy

from .. import metrics
from ..dialogue import Dialogue

SAMPLES = 10_000


def paired_bootstrap(
    gold: Sequence[Dialogue], first: Sequence[Dialogue], second: Sequence[Dialogue]
) -> dict[str, dict[str, float]]:
    """First minus second in paper-protocol F1, resampling whole dialogues: a 95% interval and a two-sided p."""
    counts = [list(map(metrics.count, gold, side)) for side in (first, second)]
    random = numpy.random.default_rng(0)
    results = {}
    for measure in ("link", "rel"):
        # (dialogues, sides, kinds)
        kinds = "right", "predicted", "gold"
        table = numpy.array([[[c["paper", measure, kind] for kind in kinds] for c in pair] for pair in zip(*counts)])
        if not table.any():
            continue
        resampled = (table[random.integers(len(gold), size=len(gold))].sum(0) for _ in range(SAMPLES))
        totals = numpy.array([table.sum(0), *resampled])
        f1 = 2 * totals[..., 0] / totals[..., 1:].sum(-1).clip(min=1)
        observed, differences = f1[0, 0] - f1[0, 1], f1[1:, 0] - f1[1:, 1]
        low, high = numpy.quantile(differences, [0.025, 0.975])
        as_extreme = (numpy.abs(differences - observed) >= abs(observed)).sum()
        p = (as_extreme + 1) / (SAMPLES + 1)
        results[measure] = {
            "difference": float(observed),
            "low": float(low),
            "high": float(high),
            "p": float(p),
        }
    return results
