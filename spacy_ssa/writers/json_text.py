"""JSON and JSON Lines, written record by record."""

import json
import re
from collections.abc import Iterable, Iterator

from ..dialogue import Dialogue
from .selections import SELECTIONS

# JSON lets these through, but a terminal would act on them.
_ACTIVE = re.compile("[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def _records(dialogues: Iterable[Dialogue], select: str) -> Iterator[str]:
    for dialogue in dialogues:
        for record in SELECTIONS[select](dialogue):
            yield _ACTIVE.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(record, ensure_ascii=False))


def write_jsonl(dialogues: Iterable[Dialogue], select: str) -> Iterator[str]:
    return (f"{record}\n" for record in _records(dialogues, select))


def write_json(dialogues: Iterable[Dialogue], select: str) -> Iterator[str]:
    before = "[\n"
    for record in _records(dialogues, select):
        yield before + record
        before = ",\n"
    yield "[]\n" if before == "[\n" else "\n]\n"
