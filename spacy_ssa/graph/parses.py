"""From the arcs of a batch back to those of its dialogues."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..dialogue import Link
from .batches import Graphs
from .units import Units

QUESTION_THRESHOLD = 0.5
_DECIMALS = 4


class DialogueParse(NamedTuple):
    arcs: list[Link]
    questions: list[int]


def add_parse(parses: list[DialogueParse], parse: Any, units: Units, graphs: Graphs, labels: Sequence[str]) -> None:
    """`parse` is the network's `Parse` of `graphs`, as numpy arrays."""
    dialogue, index = units.dialogue[graphs.unit], units.index[graphs.unit]
    scores = (column.astype(float).round(_DECIMALS) for column in (parse.score, parse.label_score))
    columns = dialogue[parse.dep], index[parse.head], index[parse.dep], parse.label, *scores, parse.is_given
    names: Sequence[str | None] = labels or (None,)
    for number, head, dep, label, score, label_score, is_given in zip(*(column.tolist() for column in columns)):
        source: Any = "given" if is_given else "predicted"
        parses[number].arcs.append(Link(head, dep, names[label], score, label_score, source))
    asks = graphs.is_own & (parse.question > QUESTION_THRESHOLD) & (graphs.word_counts > 0)
    for number, i in zip(dialogue[asks].tolist(), index[asks].tolist()):
        parses[number].questions.append(i)
