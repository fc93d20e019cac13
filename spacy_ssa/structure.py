"""What the arcs of a dialogue amount to: threads, answers and open questions."""

import re
from collections.abc import Iterable, Sequence

from .dialogue import ANSWER_LABELS, Dialogue, Link
from .errors import InputError

# The dependent of an arc with one of these labels is a question.
QUESTION_LABELS = ("Clarification_question", "Q-Elab", "Confirmation_question")
_QUESTION_MARK = re.compile(r"[?？؟](?![\w=&])|？")


def best_parents(arcs: Iterable[Link]) -> dict[int, Link]:
    """Each dependent's best-scoring arc; the nearest head wins a tie."""
    return {arc.dep: arc for arc in sorted(arcs, key=lambda arc: (arc.score, -abs(arc.dep - arc.head)))}


def connected(size: int, arcs: Iterable[Link]) -> list[list[int]]:
    """The groups of messages that `arcs` join, in order of their first message."""
    leader = list(range(size))

    def find(i: int) -> int:
        while leader[i] != i:
            leader[i] = leader[leader[i]]
            i = leader[i]
        return i

    for arc in arcs:
        leader[find(arc.dep)] = find(arc.head)
    groups: dict[int, list[int]] = {}
    for i in range(size):
        groups.setdefault(find(i), []).append(i)
    return list(groups.values())


def threads(dialogue: Dialogue) -> list[list[int]]:
    """Message indexes by thread. A message is in the thread of its best-scoring parent."""
    return connected(len(dialogue.messages), best_parents(dialogue.arcs).values())


def thread_numbers(dialogue: Dialogue) -> dict[int, int]:
    return {i: number for number, thread in enumerate(threads(dialogue)) for i in thread}


def arcs_by_dependent(dialogue: Dialogue) -> dict[int, list[Link]]:
    arcs: dict[int, list[Link]] = {}
    for arc in dialogue.arcs:
        arcs.setdefault(arc.dep, []).append(arc)
    return arcs


def qa_pairs(dialogue: Dialogue) -> list[Link]:
    if dialogue.answer_labels == []:
        raise InputError(
            "the model has no answer label: name the labels that mean an answer in the pipe's 'answer_labels' setting"
        )
    labels = dialogue.answer_labels or ANSWER_LABELS
    return [arc for arc in dialogue.arcs if arc.label in labels]


def has_question_mark(text: str) -> bool:
    """Whether `text` has a question mark that is not part of a URL."""
    return _QUESTION_MARK.search(text) is not None


def marked_questions(arcs: Iterable[Link], answer_labels: Sequence[str] = ANSWER_LABELS) -> set[int]:
    """The messages that the arcs show to be questions."""
    return {
        arc.dep if arc.label in QUESTION_LABELS else arc.head
        for arc in arcs
        if arc.label in QUESTION_LABELS or arc.label in answer_labels
    }


def questions(dialogue: Dialogue, answer_labels: Sequence[str] = ANSWER_LABELS) -> list[int]:
    """The questions that a parser found, or else those that arcs and question marks show."""
    if dialogue.questions is not None:
        return dialogue.questions
    marked = marked_questions(dialogue.arcs, answer_labels)
    return [i for i, m in enumerate(dialogue.messages) if i in marked or has_question_mark(m["text"])]


def open_questions(dialogue: Dialogue) -> list[int]:
    answered = {arc.head for arc in qa_pairs(dialogue)}
    return [i for i in questions(dialogue) if i not in answered]
