"""How well predicted threads match gold ones, by the measures of Kummerfeld et al. (2019)."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy
from scipy.optimize import linear_sum_assignment
from scipy.stats import entropy

from ..dialogue import Dialogue
from ..messages import is_annotated
from ..metrics import score_of
from ..structure import connected, thread_numbers


def thread_scores(gold: Sequence[Dialogue], predicted: Sequence[Dialogue]) -> dict[str, float]:
    """Over annotated messages, higher being better: 1 - scaled VI, one-to-one overlap, exact-match F1.

    Gold threads are the groups that gold links join. Exact match leaves out threads of one message.
    """
    gold_sizes: list[int] = []
    predicted_sizes: list[int] = []
    overlaps: list[int] = []
    matched = exact = 0
    for ours, theirs in zip(gold, predicted):
        gold_of = {i: n for n, thread in enumerate(connected(len(ours.messages), ours.arcs)) for i in thread}
        predicted_of = thread_numbers(theirs)
        shared = Counter((gold_of[i], predicted_of[i]) for i, m in enumerate(ours.messages) if is_annotated(m))
        if not shared:
            continue
        rows, columns = (numpy.unique(side, return_inverse=True)[1] for side in zip(*shared))
        table = numpy.zeros((rows.max() + 1, columns.max() + 1), dtype=int)
        table[rows, columns] = counts = numpy.array(list(shared.values()))
        in_gold, in_predicted = table.sum(1), table.sum(0)
        matched += int(table[linear_sum_assignment(table, maximize=True)].sum())
        exact += int(((counts > 1) & (counts == in_gold[rows]) & (counts == in_predicted[columns])).sum())
        gold_sizes += in_gold.tolist()
        predicted_sizes += in_predicted.tolist()
        overlaps += counts.tolist()
    size = sum(overlaps)
    variation = 2 * entropy(overlaps) - entropy(gold_sizes) - entropy(predicted_sizes)
    return {
        "vi": float(1 - variation / math.log(max(size, 2))),
        "one_to_one": matched / max(size, 1),
        "exact_f": score_of(exact, sum(n > 1 for n in predicted_sizes), sum(n > 1 for n in gold_sizes)).f1,
    }
