"""Rows of a table, or a plain list of messages, as dialogues."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any

from ..dialogue import Dialogue
from ..errors import InputError, at
from ..messages import Message, as_id, clean_messages
from .columns import check_columns, find_columns
from .llm import content_text
from .options import COLUMN_ROLES, Options
from .ordering import oldest_first
from .stamps import AmbiguousDates, evident_order, read_stamps

Records = Iterable[tuple[str, Any]]  # each with its place in the file

_MISSING = frozenset(["", "nan", "null", "none", "n/a", "na", "#n/a", "<na>", "nat", "-"])
_NO_PARENT = ("0", "-1")
_WHOLE_FLOAT = re.compile(r"-?\d+[.,]0{1,2}")
_ROUNDED = re.compile(r"\d[.,]\d+[eE]\+\d+")


def read_records(records: Callable[[], Records], default_id: str | None, options: Options) -> Iterator[Dialogue]:
    """A first pass finds where each conversation ends, so that the second holds only unfinished ones."""
    columns_of = lru_cache(256)(lambda keys: find_columns(keys, options.columns))
    last_row: dict[str | None, int] = {}
    keys: dict[str, None] = {}
    order = options.date_order
    for row, (place, record) in enumerate(records()):
        with at(place):
            if not isinstance(record, dict):
                raise InputError(f"expected a message as an object, found a {type(record).__name__}")
            columns = columns_of(tuple(record))
            last_row[_id(record, columns, "conversation")] = row
        keys.update(dict.fromkeys(record))
        order = order or evident_order([_stamp(record, columns)])
    if last_row:
        check_columns(keys, options.columns)

    unfinished: dict[str | None, list[tuple[str, Message]]] = {}
    for row, (place, record) in enumerate(records()):
        columns = columns_of(tuple(record))
        with at(place):
            unfinished.setdefault(_id(record, columns, "conversation"), []).append((place, _message(record, columns)))
        while unfinished and last_row[first := next(iter(unfinished))] <= row:
            yield _dialogue(first or default_id, unfinished.pop(first), order)


def _id(record: dict[str, Any], columns: dict[str, str], role: str) -> str | None:
    """An id, less what a spreadsheet or pandas did to it."""
    value = record[columns[role]] if role in columns else None
    if isinstance(value, dict):
        value = value.get("id")
    if not isinstance(value, str):
        return as_id(value, role)
    value = value.strip()
    if _ROUNDED.fullmatch(value):
        raise InputError(f"the {role} {value!r} has lost digits to rounding: save ids as text")
    return None if value.lower() in _MISSING else re.split("[.,]", value)[0] if _WHOLE_FLOAT.fullmatch(value) else value


def _stamp(record: dict[str, Any], columns: dict[str, str]) -> Any:
    date, time = (record[columns[role]] if role in columns else None for role in ("date", "time"))
    if isinstance(time, str) and time.strip().lower() in _MISSING:
        time = None
    if date and isinstance(time, str) and re.match(r"\s*\d{1,2}:", time):
        return f"{str(date).split(' 00:00')[0].strip()} {time.strip()}"
    return date if time is None else time


def _message(record: dict[str, Any], columns: dict[str, str]) -> Message:
    speaker = record[columns["speaker"]] if "speaker" in columns else None
    message = {role: _id(record, columns, role) for role in ("id", "speaker_id", "reply_to", "thread")}
    if isinstance(speaker, dict):
        message["speaker_id"] = speaker.get("id")
        speaker = speaker.get(find_columns(speaker, {}).get("speaker"))
    text = record[columns["text"]] if "text" in columns else None
    others = {
        f"source_{key}" if key in COLUMN_ROLES else key: value
        for key, value in record.items()
        if key not in columns.values()
    }
    return {
        "speaker": (speaker.strip() if isinstance(speaker, str) else speaker) or message["speaker_id"] or speaker,
        "text": content_text(text) if isinstance(text, list) else text,
        **message,
        "time": _stamp(record, columns),
        **others,
    }


def _dialogue(dialogue_id: str | None, rows: list[tuple[str, Message]], date_order: str | None) -> Dialogue:
    places, messages = zip(*rows)
    try:
        times = read_stamps([message["time"] for message in messages], places, date_order)
    except AmbiguousDates as error:
        raise InputError(f"{places[0]}: {error}") from None
    ids = {message["id"] for message in messages}
    for message, time in zip(messages, times):
        message["time"] = time
        if message["reply_to"] in _NO_PARENT and message["reply_to"] not in ids:
            message["reply_to"] = None
    return Dialogue(dialogue_id, oldest_first(clean_messages(messages, places), sort=True))
