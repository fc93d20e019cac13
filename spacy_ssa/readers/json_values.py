"""JSON and JSON Lines, told apart by content."""

import json
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from ..errors import InputError, at
from ..messages import TOO_DEEP, Message, clean_messages
from .source import Source

T = TypeVar("T")


def json_values(source: Source) -> Iterator[tuple[int | None, Any]]:
    """Each line's number and value, streamed; or for a single JSON value, None and that value."""
    lines = ((number, line) for number, line in enumerate(source.lines(), 1) if not line.isspace() and line)
    number, line = next(lines, (1, ""))
    try:
        first = _parse(line, number)
    except InputError:
        yield None, _parse(source.text(), 1)
        return
    second = next(lines, None)
    yield (number if second else None), first
    if second:
        yield second[0], _parse(second[1], second[0])
        for number, line in lines:
            yield number, _parse(line, number)


def _parse(text: str, first_line: int) -> Any:
    try:
        return json.loads(text.rstrip(), strict=False)
    except json.JSONDecodeError as error:
        is_cut = error.pos >= len(error.doc) or error.msg.startswith("Unterminated")
        cause = "the JSON stops short" if is_cut else f"invalid JSON ({error.msg.removesuffix(' at')})"
        raise InputError(f"line {first_line + error.lineno - 1}, column {error.colno}: {cause}") from None
    except RecursionError:
        raise InputError(f"line {first_line}: {TOO_DEEP}") from None
    except ValueError:
        raise InputError(f"line {first_line}: a number has too many digits") from None


def field(record: Any, key: str, kind: type[T]) -> T:
    """`record[key]`, or an empty `kind` if that is missing or null."""
    if not isinstance(record, dict):
        raise InputError(f"expected an object, found {json.dumps(record)[:40]}")
    value = record.get(key)
    if not isinstance(value, kind | None):
        raise InputError(f"{key!r} should be a {kind.__name__}, and is {json.dumps(value)[:40]}")
    return kind() if value is None else value


def convert_each(records: list[Any], convert: Callable[[Any], Message | None]) -> list[Message]:
    """The clean messages that `convert` makes of `records`; it gives None for a notice."""
    messages, places = [], []
    for number, record in enumerate(records, 1):
        with at(f"message {number}"):
            if (message := convert(record)) is not None:
                messages.append(message)
                places.append(f"message {number}")
    return clean_messages(messages, places)
