"""Gold against predicted arcs, on one page."""

from collections import Counter
from collections.abc import Sequence

from ..dialogue import Dialogue
from ..metrics import scored_arcs
from .figure import NO_LABEL, Figure, Mark
from .page import draw_page
from .style import BLUE, GREY, ORANGE, RED, Look, Style

_LOOKS = {
    "right": Look(GREY),
    "wrong label": Look(ORANGE),
    "wrong link": Look(RED, "dashed"),
    "missed": Look(BLUE, "dotted"),
}


def render_comparison(gold: Sequence[Dialogue], predicted: Sequence[Dialogue]) -> str:
    """The dialogues with the most errors come first. Threads and open questions are the gold ones."""
    figures = []
    for number, (ours, theirs) in enumerate(zip(gold, predicted), 1):
        marks = _marks(ours, theirs)
        counts = Counter(mark.kind for mark in marks)
        title = f"{ours.id or f'dialogue {number}'}: " + ", ".join(f"{counts[kind]} {kind}" for kind in _LOOKS)
        figures.append((len(marks) - counts["right"], Figure(ours, marks, title)))
    figures.sort(key=lambda entry: -entry[0])
    return "\n".join(draw_page([figure for _, figure in figures], Style(title="Gold against predicted"), looks=_LOOKS))


def _marks(gold: Dialogue, predicted: Dialogue) -> list[Mark]:
    _, gold_labels, found = scored_arcs(gold, predicted)
    score = {(arc.head, arc.dep): arc.score for arc in predicted.arcs}
    marks = [Mark(*pair, label or NO_LABEL, "missed", 1.0) for pair, label in gold_labels.items() if pair not in found]
    for pair, label in found.items():
        text, kind = label or NO_LABEL, "right" if pair in gold_labels else "wrong link"
        if gold_labels.get(pair) not in (None, label):
            text, kind = f"{text} (gold: {gold_labels[pair]})", "wrong label"
        marks.append(Mark(*pair, text, kind, score[pair]))
    return marks
