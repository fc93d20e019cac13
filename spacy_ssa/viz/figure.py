"""What is drawn of one dialogue, in either view."""

import html
from collections import Counter
from typing import NamedTuple

from .. import structure
from ..dialogue import Dialogue
from ..messages import Message
from ..terminal import printable
from .lanes import assign_lanes

NO_LABEL = "link"
_LONGEST_LABEL = 48


class Mark(NamedTuple):
    """An arc as drawn. Its `kind` picks its style and its entry in the legend."""

    head: int
    dep: int
    text: str
    kind: str
    score: float


class Figure:
    def __init__(self, dialogue: Dialogue, marks: list[Mark] | None = None, title: str | None = None) -> None:
        self.title = title or dialogue.id or ""
        self.messages = dialogue.messages
        if marks is None:
            marks = [Mark(a.head, a.dep, a.label or NO_LABEL, a.label or NO_LABEL, a.score) for a in dialogue.arcs]
        # Into each message the nearest arc comes first, so that its own arcs do not cross.
        self.marks = sorted(marks, key=lambda mark: (mark.dep, mark.head > mark.dep, -mark.head))
        self.lanes = assign_lanes([(mark.head, mark.dep) for mark in self.marks])
        self.arcs_into: Counter[int] = Counter()
        self.slots = []  # each mark's place among those into its dependent
        for mark in self.marks:
            self.slots.append(self.arcs_into[mark.dep])
            self.arcs_into[mark.dep] += 1
        self.threads = [thread for thread in structure.threads(dialogue) if len(thread) > 1]
        self.thread_of = {i: number for number, thread in enumerate(self.threads, 1) for i in thread}
        self.open = set(structure.open_questions(dialogue)) if dialogue.answer_labels != [] else set()

    @property
    def lane_count(self) -> int:
        return max(self.lanes, default=0) + 1


def visible(text: str) -> str:
    """`text` with the characters that XML forbids, or that reorder their surroundings, spelt out."""
    return printable(text.replace("\r\n", "\n").replace("\t", "    "), keep="\n")


def escape(text: str) -> str:
    return html.escape(visible(text))


def short_label(text: str) -> str:
    text = printable(text)
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"


def clock_time(message: Message) -> str:
    time = message.get("time")
    if isinstance(time, str):
        return time[:16].replace("T", " ")
    return (
        ""
        if time is None or not 0 <= time < 1e6
        else f"{int(time // 3600)}:{int(time % 3600 // 60):02}:{int(time % 60):02}"
    )
