"""CSV whose cells stay text in a spreadsheet."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from .. import structure
from ..dialogue import Dialogue
from ..terminal import printable

_MESSAGE = ("index", "id", "time", "speaker", "text")
_ARC = ("head_index", "head_id", "label", "score", "label_score", "source")
_HEADERS = {
    "arcs": ("dialogue_id", *_MESSAGE, "thread_number", *_ARC, "extra"),
    "threads": ("dialogue_id", "thread_number", *_MESSAGE),
    "open": ("dialogue_id", *_MESSAGE),
    "qa": (
        "dialogue_id",
        *(f"{end}_{key}" for end in ("question", "answer") for key in _MESSAGE),
        "score",
        "label_score",
    ),
}
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|\t")
_NUMBER = re.compile(r"-\d+(?:\.\d+)?")


def write_csv(dialogues: Iterable[Dialogue], select: str) -> Iterator[str]:
    header = [_HEADERS[select]]
    for dialogue in dialogues:
        yield _lines([*header, *((dialogue.id, *row) for row in _rows(dialogue, select))])
        header = []
    yield _lines(header)


def _lines(rows: Iterable[Iterable[Any]]) -> str:
    text = io.StringIO()
    # Quoting every text keeps it in one cell where a spreadsheet splits on ";" or tabs.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    text = printable(value.replace("\r\n", "\n"), keep="\n\t")
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def _rows(dialogue: Dialogue, select: str) -> Iterator[tuple[Any, ...]]:
    def cells(i: int) -> tuple[Any, ...]:
        return (i, *(dialogue.messages[i].get(key) for key in _MESSAGE[1:]))

    if select == "qa":
        yield from ((*cells(a.head), *cells(a.dep), a.score, a.label_score) for a in structure.qa_pairs(dialogue))
    elif select == "open":
        yield from map(cells, structure.open_questions(dialogue))
    elif select == "threads":
        yield from ((n, *cells(i)) for n, thread in enumerate(structure.threads(dialogue)) for i in thread)
    else:
        thread_of = structure.thread_numbers(dialogue)
        arcs_to = structure.arcs_by_dependent(dialogue)
        for i, message in enumerate(dialogue.messages):
            extra = {key: value for key, value in message.items() if key not in _MESSAGE[1:]}
            arcs = [(*cells(arc.head)[:2], *arc[2:]) for arc in arcs_to.get(i, ())] or [(None,) * len(_ARC)]
            for arc in arcs:
                yield *cells(i), thread_of[i], *arc, json.dumps(extra, ensure_ascii=False) if extra else None
