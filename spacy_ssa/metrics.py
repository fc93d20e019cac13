"""Counting right and wrong arcs. docs/evaluation.md defines the protocols."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from .dialogue import Dialogue, Link
from .messages import is_annotated

PROTOCOLS = ("paper", "strict", "reply")

# By (protocol, "link" or "rel") or ("label", name), and then "right", "predicted" or "gold".
Counts = Counter[tuple[str, str, str]]
Labels = dict[tuple[int, int], str | None]


class Score(NamedTuple):
    precision: float
    recall: float
    f1: float
    gold: int


def scored_arcs(gold: Dialogue, predicted: Dialogue) -> tuple[list[int], Labels, Labels]:
    """The units that count, and each side's label for each of their distinct (head, dependent) pairs.

    Context-only units and those whose parent the parser was given do not count.
    """
    given = {arc.dep for arc in predicted.arcs if arc.source == "given"}
    deps = [i for i, message in enumerate(gold.messages) if is_annotated(message) and i not in given]
    counted = set(deps)
    gold_labels, predicted_labels = (
        {(arc.head, arc.dep): arc.label for arc in side.arcs if arc.dep in counted} for side in (gold, predicted)
    )
    return deps, gold_labels, predicted_labels


def count(gold: Dialogue, predicted: Dialogue) -> Counts:
    deps, gold_arcs, predicted_arcs = scored_arcs(gold, predicted)
    counts: Counts = Counter()
    # A unit with an unlabelled gold arc says nothing about labels.
    unlabelled = {dep for (_, dep), label in gold_arcs.items() if label is None}
    if unlabelled and not any(gold_arcs.values()):
        unlabelled = set(deps)
    gold_roots, predicted_roots = (set(deps) - {dep for _, dep in arcs} for arcs in (gold_arcs, predicted_arcs))
    for measure, left_out in (("link", set()), ("rel", unlabelled)):
        gold_set, predicted_set = (
            {(pair, label if measure == "rel" else None) for pair, label in arcs.items() if pair[1] not in left_out}
            for arcs in (gold_arcs, predicted_arcs)
        )
        arcs = {"gold": gold_set, "predicted": predicted_set, "right": gold_set & predicted_set}
        roots = {"gold": gold_roots, "predicted": predicted_roots, "right": gold_roots & predicted_roots}
        for kind, found in arcs.items():
            starts = roots[kind] - left_out
            counts["strict", measure, kind] = len(found)
            counts["reply", measure, kind] = len(found) + len(starts)
            counts["paper", measure, kind] = len(found) + len(starts & {0} if kind == "right" else starts)
            counts.update(("label", label, kind) for _, label in found if label is not None)
    return counts


def total(counts: Iterable[Counts]) -> Counts:
    summed: Counts = Counter()
    for one in counts:
        summed.update(one)
    return summed


def score(counts: Counts, group: str, name: str) -> Score:
    return score_of(*(counts[group, name, kind] for kind in ("right", "predicted", "gold")))


def score_of(right: int, predicted: int, gold: int) -> Score:
    return Score(right / max(predicted, 1), right / max(gold, 1), 2 * right / max(predicted + gold, 1), gold)


def by_label(counts: Counts) -> dict[str, Score]:
    """Most frequent first."""
    labels = {name for group, name, _ in counts if group == "label"}
    ordered = sorted(labels, key=lambda label: (-counts["label", label, "gold"], label))
    return {label: score(counts, "label", label) for label in ordered}


def link_to_previous(gold: Dialogue) -> Dialogue:
    """The baseline: each unit comments on the one before. The IRC corpus's system lines are passed over."""
    said = [i for i, m in enumerate(gold.messages) if m["speaker"] is not None or not m["text"].startswith("===")]
    return Dialogue(gold.id, gold.messages, [Link(head, dep, "Comment") for head, dep in pairwise(said)])
