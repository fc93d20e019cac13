"""A conversation and its arcs as plain data."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from .messages import Message

Source = Literal["predicted", "given", "gold"]

# How the public corpora and their copies spell "answers".
ANSWER_LABELS = ("QAP", "Question-answer_pair", "Question_answer_pair")


class Link(NamedTuple):
    """An arc between two messages, by index. A label of None is a link with no label."""

    head: int
    dep: int
    label: str | None = None
    score: float = 1.0
    label_score: float = 1.0
    source: Source = "gold"


@dataclass
class Dialogue:
    """One channel or conversation.

    A parser fills in `questions`, the indexes of the messages that ask something, and
    `answer_labels`, those of its labels that mean "answers". Both are None until then.
    """

    id: str | None = None
    messages: list[Message] = field(default_factory=list)
    arcs: list[Link] = field(default_factory=list)
    meta: dict[str, Any] = field(default_factory=dict)
    questions: list[int] | None = None
    answer_labels: list[str] | None = None

    def above(self, min_score: float) -> "Dialogue":
        """The same dialogue without the arcs that score under `min_score`."""
        return replace(self, arcs=[arc for arc in self.arcs if arc.score >= min_score])
