"""Gold arcs as targets for the pairs of a batch."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy

from ..dialogue import Dialogue
from ..errors import InputError
from ..messages import without_replies
from ..settings import NO_ARC, NO_LABEL
from ..structure import questions
from .batches import Graphs
from .units import NONE, Units


class Targets(NamedTuple):
    label: numpy.ndarray  # (pairs,) a label's index, NO_LABEL (also for the root), or NO_ARC
    is_question: numpy.ndarray  # (nodes,)
    backward_label: numpy.ndarray  # (pairs,) of the arc from the later unit to the earlier


class Gold:
    """The arcs of some dialogues, and as `inputs` their messages without them."""

    def __init__(self, dialogues: Sequence[Dialogue], labels: Sequence[str], answer_labels: Sequence[str]) -> None:
        index_of = {None: NO_LABEL} | {label: i for i, label in enumerate(labels)}
        self.inputs = [without_replies(dialogue.messages) for dialogue in dialogues]
        self.size = sum(len(dialogue.messages) for dialogue in dialogues) + 1
        self.is_question = numpy.zeros(self.size, dtype=bool)
        label_of: dict[int, int] = {}
        first = 0
        for dialogue in dialogues:
            parentless = set(range(len(dialogue.messages)))
            for head, dep, label, *_ in dialogue.arcs:
                if label not in index_of:
                    raise InputError(
                        f"the parser has no label {label!r}: initialise it with this data, with "
                        "init_from set to keep its weights"
                    )
                label_of[(first + dep) * self.size + first + head] = index_of[label]
                if head < dep:
                    parentless.discard(dep)
            label_of.update({(first + dep) * self.size + NONE: NO_LABEL for dep in parentless})
            self.is_question[[first + i for i in questions(dialogue, answer_labels)]] = True
            first += len(dialogue.messages)
        label_of[self.size**2] = NO_ARC  # above every key, so that each search ends inside the array
        self.keys, self.labels = numpy.array(sorted(label_of.items())).T

    def targets(self, units: Units, graphs: Graphs) -> Targets:
        message = units.message[graphs.unit]
        later, earlier = message[graphs.dep], message[graphs.head]
        return Targets(self._label(earlier, later), self.is_question[message], self._label(later, earlier))

    def _label(self, head: numpy.ndarray, dep: numpy.ndarray) -> numpy.ndarray:
        keys = dep * self.size + head
        found = numpy.searchsorted(self.keys, keys)
        return numpy.where(self.keys[found] == keys, self.labels[found], NO_ARC)
