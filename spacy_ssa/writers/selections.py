"""What `--select` picks from a parsed dialogue, as records."""

from collections.abc import Callable, Iterator
from typing import Any

from .. import structure
from ..dialogue import Dialogue
from ..json_shape import dialogue_to_json

Record = dict[str, Any]


def numbered(dialogue: Dialogue, i: int) -> Record:
    return {**dialogue.messages[i], "index": i}


def _whole(dialogue: Dialogue) -> Iterator[Record]:
    yield dialogue_to_json(dialogue)


def _qa_pairs(dialogue: Dialogue) -> Iterator[Record]:
    for arc in structure.qa_pairs(dialogue):
        ends = {"question": numbered(dialogue, arc.head), "answer": numbered(dialogue, arc.dep)}
        yield {"dialogue_id": dialogue.id, **ends, "score": arc.score, "label_score": arc.label_score}


def _open_questions(dialogue: Dialogue) -> Iterator[Record]:
    for i in structure.open_questions(dialogue):
        yield {"dialogue_id": dialogue.id, "question": numbered(dialogue, i)}


def _threads(dialogue: Dialogue) -> Iterator[Record]:
    for number, thread in enumerate(structure.threads(dialogue)):
        yield {
            "dialogue_id": dialogue.id,
            "thread": number,
            "messages": [numbered(dialogue, i) for i in thread],
        }


SELECTIONS: dict[str, Callable[[Dialogue], Iterator[Record]]] = {
    "arcs": _whole,
    "qa": _qa_pairs,
    "open": _open_questions,
    "threads": _threads,
}
