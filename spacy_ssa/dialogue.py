"""A conversation and its arcs as plain data."""

from dataclasses import dataclass, field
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

    A parser fills in `questions`, the indexes of the messages that ask something, its own
    `labels`, and `answer_labels`, those of them that mean "answers". All are None until then.
    """

    id: str | None = None
    messages: list[Message] = field(default_factory=list)
    arcs: list[Link] = field(default_factory=list)
    meta: dict[str, Any] = field(default_factory=dict)
    questions: list[int] | None = None
    labels: list[str] | None = None
    answer_labels: list[str] | None = None
