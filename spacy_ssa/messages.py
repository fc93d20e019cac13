"""One message as plain data, from whatever a file or a DataFrame holds."""

import datetime as dt
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from .errors import InputError

Message = dict[str, Any]

MAX_NESTING = 100
TOO_DEEP = f"it is nested more than {MAX_NESTING} levels deep"
_ID_KEYS = ("id", "speaker_id", "reply_to", "thread")
_LARGEST_EXACT_FLOAT = 2**53
_SURROGATE = re.compile("[\ud800-\udfff]")
_EPOCH = dt.datetime(1970, 1, 1)


def plain(value: Any, depth: int = 0) -> Any:
    """`value` in types that both JSON and a DocBin hold. NaN and its kin become None."""
    if type(value) is str:
        return value if value.isascii() else _SURROGATE.sub("\ufffd", value)
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int):
        return int(value) if -(2**63) <= value < 2**64 else str(value)
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if depth > MAX_NESTING:
        raise InputError(TOO_DEEP)
    if isinstance(value, Mapping):
        return {plain(str(key)): plain(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple | set):
        return [plain(item, depth + 1) for item in value]
    if type(value).__name__ in ("NAType", "NaTType"):
        return None
    if isinstance(value, dt.date | dt.time):
        return value.isoformat()
    if isinstance(value, dt.timedelta):
        return value.total_seconds()
    if type(value).__name__ in ("datetime64", "timedelta64"):
        return plain(value.astype(f"{type(value).__name__}[us]").item())
    return plain(value.tolist() if hasattr(value, "tolist") else str(value))


def as_id(value: Any, key: str) -> str | None:
    """An id as a string, so that 7, 7.0 and "7" are the same id."""
    value = plain(value)
    if isinstance(value, list | dict):
        raise InputError(f"{key!r} must be a string or a number, not a {type(value).__name__}")
    if isinstance(value, float) and value.is_integer():
        if abs(value) >= _LARGEST_EXACT_FLOAT:
            raise InputError(f"{key!r} is the float {value!r}, too large to be exact: read ids as strings")
        value = int(value)
    return None if value is None or value == "" else str(value)


def seconds(time: str | float) -> float:
    """A message's `time` on one scale. A time without a zone counts as UTC."""
    if not isinstance(time, str):
        return time
    try:
        moment = dt.datetime.fromisoformat(f"1970-01-01T{time}" if time[2:3] == ":" else time)
    except ValueError:
        raise InputError(f"the time {time!r} is not ISO 8601, a datetime or a number of seconds") from None
    return moment.timestamp() if moment.tzinfo else (moment - _EPOCH).total_seconds()


def identity(message: Message) -> str | None:
    """What tells this message's speaker from the others, or None if unknown."""
    speaker_id = message.get("speaker_id")
    return message["speaker"] if speaker_id is None else f"\0{speaker_id}"


def is_annotated(message: Message) -> bool:
    """False for a message that is context only."""
    return message.get("annotated") not in (False, 0)


def clean_message(raw: Any) -> Message:
    if not isinstance(raw, Mapping):
        raise InputError(f"expected an object with 'speaker' and 'text', found a {type(raw).__name__}")
    if "text" not in raw:
        raise InputError(f"there is no 'text' among its keys {list(raw)}")
    message: Message = {"speaker": None, **plain(raw)}
    text = message["text"]
    if isinstance(text, list | dict):
        raise InputError(f"'text' must be a string, not a {type(text).__name__}")
    message["text"] = "" if text is None else str(text)
    message["speaker"] = as_id(message["speaker"], "speaker")
    for key in _ID_KEYS:
        if key in message:
            message[key] = as_id(message[key], key)
            if message[key] is None:
                del message[key]
    time = message.get("time")
    if time is None or time == "":
        message.pop("time", None)
    elif isinstance(time, bool | list | dict):
        raise InputError(f"'time' must be a string or a number, not a {type(time).__name__}")
    else:
        seconds(time)
    return message


def clean_messages(raw_messages: Iterable[Any], places: Sequence[str] = ()) -> list[Message]:
    """Checked copies of the messages. Errors name a message by its entry in `places`, or count from 1."""

    def place(i: int) -> str:
        return places[i] if places else f"message {i + 1}"

    messages: list[Message] = []
    first_with_id: dict[str, int] = {}
    for i, raw in enumerate(raw_messages):
        try:
            message = clean_message(raw)
            if (own_id := message.get("id")) is not None:
                if first_with_id.setdefault(own_id, i) != i:
                    raise InputError(f"the id {own_id!r} is repeated: {place(first_with_id[own_id])} has it too")
                if message.get("reply_to") == own_id:
                    raise InputError(f"it replies to itself (id {own_id!r})")
        except InputError as error:
            raise InputError(f"{place(i)}: {error}") from None
        messages.append(message)
    return messages


def known_replies(messages: list[Message]) -> dict[int, int | None]:
    """For each message with a `reply_to`, the index of its parent, or None if that is absent."""
    replies = {i: message["reply_to"] for i, message in enumerate(messages) if "reply_to" in message}
    if not replies:
        return {}
    index_of = {message["id"]: i for i, message in enumerate(messages) if "id" in message}
    return {i: index_of.get(parent) for i, parent in replies.items()}


def without_replies(messages: list[Message]) -> list[Message]:
    """The messages as a model sees them in training and scoring, where it must find every link itself."""
    return [{k: v for k, v in m.items() if k != "reply_to"} if "reply_to" in m else m for m in messages]
