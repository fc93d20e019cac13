"""Plots of the breakdowns in `analysis.breakdown`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..files import replacing
from ..terminal import printable
from .breakdown import LAST_DISTANCE, LAST_TURN

try:
    from matplotlib import rc_context
    from matplotlib.figure import Figure
except ImportError:
    raise InputError("plots need matplotlib: install spacy-ssa with the extra [plots]") from None

_AXES = {
    "by_turn": ("Turn of the dependent", LAST_TURN),
    "by_distance": ("Link distance (0: backward)", LAST_DISTANCE),
}
_STYLE: Any = {"text.parse_math": False, "svg.hashsalt": "spacy-ssa", "svg.fonttype": "none"}


@rc_context(_STYLE)
def plot_accuracy(systems: Mapping[str, Mapping[str, Any]], kind: str, path: Path) -> None:
    """`systems` has each one's scores by name, and `kind` is "by_turn" or "by_distance"."""
    figure = Figure(figsize=(9, 3.6), layout="constrained")
    title, last = _AXES[kind]
    for axes, (measure, name) in zip(figure.subplots(1, 2), (("link", "Link"), ("rel", "Link&Rel"))):
        for (system, scores), marker in zip(systems.items(), "os^Dv<>"):
            keys = [int(key) for key in scores[kind]]
            shares = [100 * group[measure] for group in scores[kind].values()]
            axes.plot(keys, shares, marker=marker, markersize=4, label=printable(system))
            axes.set_xticks(keys, [f"{key}+" if key == last else str(key) for key in keys])
        axes.set(xlabel=title, ylabel=f"{name}: gold arcs found (%)")
        axes.grid(alpha=0.3)
    axes.legend()
    _save(figure, path)


@rc_context(_STYLE)
def plot_confusion(confusion: Mapping[str, Mapping[str, int]], path: Path) -> None:
    """Cells are coloured by their share of the row."""
    totals = {label: sum(row.values()) for label, row in confusion.items()}
    labels = sorted({*confusion, *(x for row in confusion.values() for x in row)}, key=lambda x: (-totals.get(x, 0), x))
    counts = [[confusion.get(gold, {}).get(found, 0) for found in labels] for gold in labels]
    shares = [[count / max(sum(row), 1) for count in row] for row in counts]
    figure = Figure(figsize=(3 + 0.4 * len(labels),) * 2, layout="constrained")
    axes = figure.subplots()
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    for y, row in enumerate(counts):
        for x, count in enumerate(row):
            axes.text(
                x,
                y,
                str(count or ""),
                ha="center",
                va="center",
                size=8,
                color="w" if shares[y][x] > 0.5 else "k",
            )
    axes.set_xticks(range(len(labels)), list(map(printable, labels)), rotation=60, ha="right")
    axes.set_yticks(range(len(labels)), list(map(printable, labels)))
    axes.set(xlabel="Predicted label", ylabel="Gold label, where the link is right")
    _save(figure, path)


def _save(figure: Figure, path: Path) -> None:
    with replacing(path) as stream:
        figure.savefig(stream, format="svg", metadata={"Date": None})
