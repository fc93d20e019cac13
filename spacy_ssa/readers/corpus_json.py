"""Dialogues in the field's JSON shape, as a list, one a line, or nested as in Molweni's train file."""

from collections.abc import Iterator
from typing import Any

from ..dialogue import Dialogue
from ..errors import at
from ..json_shape import dialogue_from_json
from .json_values import json_values
from .source import Source

_READING_COMPREHENSION_KEYS = ("context", "qas")


def read_corpus(source: Source) -> Iterator[Dialogue]:
    number = 0
    for line, value in json_values(source):
        for data in unwrap(value):
            number += 1
            with at(place(data, number, line)):
                dialogue = dialogue_from_json(data)
            yield dialogue


def unwrap(value: Any) -> list[Any]:
    match value:
        case {"data": {"dialogues": list(dialogues)}}:
            return [
                {k: v for k, v in data.items() if k not in _READING_COMPREHENSION_KEYS}
                if isinstance(data, dict)
                else data
                for data in dialogues
            ]
    return value if isinstance(value, list) else [value]


def place(data: Any, number: int, line: int | None) -> str:
    """How an error names a dialogue."""
    name = f" (id {data['id']!r})" if isinstance(data, dict) and data.get("id") is not None else ""
    return f"{f'line {line}: ' if line else ''}dialogue {number}{name}"
