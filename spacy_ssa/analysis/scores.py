"""All the scores of `spacy-ssa evaluate`, as data and as text."""

from collections.abc import Iterator, Sequence
from typing import Any

from .. import metrics
from ..dialogue import Dialogue
from ..terminal import printable
from .breakdown import breakdown
from .calibration import outcomes
from .threads import thread_scores


def all_scores(gold: Sequence[Dialogue], predicted: Sequence[Dialogue]) -> dict[str, Any]:
    """Fractions from 0 to 1. A score with no gold data is None."""
    counts = metrics.total(map(metrics.count, gold, predicted))
    baseline = [metrics.link_to_previous(dialogue) for dialogue in gold]
    has_scores = any(arc.source == "predicted" for dialogue in predicted for arc in dialogue.arcs)
    errors = [side.calibration_error() if has_scores else None for side in outcomes(gold, predicted)]
    return {
        "dialogues": len(gold),
        **_f_scores(counts),
        "threads": thread_scores(gold, predicted),
        "calibration_error": dict(zip(("link", "label"), errors)),
        "link_to_previous": {
            **_f_scores(metrics.total(map(metrics.count, gold, baseline))),
            "threads": thread_scores(gold, baseline),
        },
        "labels": {label: score._asdict() for label, score in metrics.by_label(counts).items()},
        **breakdown(gold, predicted),
    }


def _f_scores(counts: metrics.Counts) -> dict[str, dict[str, float | None]]:
    def f1(protocol: str, measure: str) -> float | None:
        score = metrics.score(counts, protocol, measure)
        return score.f1 if score.gold else None

    return {name: {"link_f": f1(name, "link"), "rel_f": f1(name, "rel")} for name in metrics.PROTOCOLS}


def describe(scores: dict[str, Any]) -> Iterator[str]:
    baseline = scores["link_to_previous"]
    yield _row("F1", ["Link", "Link&Rel", "previous: Link", "Link&Rel"])
    for name in metrics.PROTOCOLS:
        yield _row(name, [*scores[name].values(), *baseline[name].values()])
    yield ""
    yield _row("Threads", ["VI", "one-to-one", "exact F1"])
    yield _row("predicted", list(scores["threads"].values()))
    yield _row("previous", list(baseline["threads"].values()))
    if errors := [f"{name} {error:.3f}" for name, error in scores["calibration_error"].items() if error is not None]:
        yield f"\nExpected calibration error: {', '.join(errors)}"
    if scores["labels"]:
        yield "\n" + _row("Label", ["P", "R", "F1", "gold"])
        yield from (_row(printable(label), list(score.values())) for label, score in scores["labels"].items())
    if "bootstrap" in scores:
        yield "\nDifference from the other model, paper protocol"
        for measure, test in scores["bootstrap"].items():
            difference, low, high = (100 * test[key] for key in ("difference", "low", "high"))
            name = {"link": "Link", "rel": "Link&Rel"}[measure]
            yield f"{name:<10}{difference:+.2f}  (95% interval {low:+.2f} to {high:+.2f}, p = {test['p']:.4f})"


def _row(name: str, cells: list[Any]) -> str:
    texts = ("-" if cell is None else f"{100 * cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells)
    return f"{name:<24}" + "".join(f"{text:>{width}}" for text, width in zip(texts, (8, 12, 16, 10)))
