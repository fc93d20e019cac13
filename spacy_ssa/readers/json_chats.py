"""Telling the kinds of JSON apart by their shape."""

import re
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain
from typing import Any

from ..dialogue import Dialogue
from ..errors import InputError, at
from ..json_shape import dialogue_from_json
from ..messages import as_id, plain
from . import discord, slack, telegram
from .corpus_json import place, unwrap
from .json_values import json_values
from .llm import is_llm_turn, read_llm_chat
from .options import Options
from .records import read_records
from .source import Source

_STARTS_JSON = re.compile(r"""(?:\s*(?://|#|```|/\*).*\n){0,5}\s*(?:\{\s*(?:["'}]|$)|\[\s*(?:[\[\]{"]|$))""")
_LIST_KEYS = ("messages", "conversations", "conversation", "utterances", "turns", "dialogue", "chat", "data")


def is_json(source: Source) -> bool:
    """Also for JSON under a comment or a code fence, which should get an error, not be read as a transcript."""
    if not source.head.strip():
        return source.name.lower().endswith((".json", ".jsonl"))
    return bool(_STARTS_JSON.match(source.head))


def read_json(source: Source, options: Options, directory: slack.Directory) -> Iterator[Dialogue]:
    values = json_values(source)
    first_line, first = next(values)
    if first_line and not isinstance(first, list) and not _holds_messages(first):
        yield from read_records(lambda: ((f"line {n}", v) for n, v in json_values(source)), source.stem, options)
        return
    number = 0
    for line, value in chain([(first_line, first)], values):
        items = unwrap(value)
        is_list_of_chats = bool(items) and (isinstance(items[0], list) or _holds_messages(items[0]))
        for item in items if is_list_of_chats else [value]:
            number += 1
            is_alone = not line and item is value and not (isinstance(item, dict) and "edus" in item)
            default_id = source.stem if is_alone else f"{source.stem}-{number}"
            with nullcontext() if is_alone else at(place(item, number, line)):
                yield from _read_one(item, source, default_id, options, directory)


def _holds_messages(value: Any) -> bool:
    return isinstance(value, dict) and ("edus" in value or telegram.is_telegram(value) or _messages(value) is not None)


def _messages(value: dict[str, Any]) -> tuple[list[Any], dict[str, Any]] | None:
    """The list of messages in `value`, and the object that holds it."""
    for key in _LIST_KEYS:
        inner = value.get(key)
        if isinstance(inner, list) and (key == "messages" or all(isinstance(item, dict) for item in inner[:1])):
            return inner, value
        if isinstance(inner, dict) and isinstance(inner.get("messages"), list):
            return inner["messages"], {**{k: v for k, v in value.items() if k != key}, **inner}
    return None


def _read_one(
    value: Any, source: Source, default_id: str, options: Options, directory: slack.Directory
) -> Iterator[Dialogue]:
    forced = options.format if options.format not in ("json", "jsonl") else None
    if isinstance(value, dict) and "edus" in value and not forced:
        yield dialogue_from_json(value)
    elif forced == "discord" or (not forced and discord.is_discord(value)):
        yield discord.read_discord(value, default_id)
    elif forced == "telegram" or (not forced and telegram.is_telegram(value)):
        yield from telegram.read_telegram(value, default_id)
    elif forced == "slack" or (not forced and slack.is_slack(value)):
        yield slack.read_slack(value, source, directory)
    elif found := (value, {}) if isinstance(value, list) else isinstance(value, dict) and _messages(value):
        yield from _read_list(*found, default_id, options, is_llm=bool(forced))
    elif isinstance(value, dict) and {"text", "speaker"} <= set(value):
        yield from _read_list([value], {}, default_id, options, is_llm=False)
    else:
        keys = f" (its keys: {', '.join(map(repr, list(value)[:12]))})" if isinstance(value, dict) else ""
        raise InputError(f"expected a list of messages, or an object with 'edus' or 'messages'{keys}")


def _read_list(
    records: list[Any], wrapper: dict[str, Any], default_id: str, options: Options, *, is_llm: bool
) -> Iterator[Dialogue]:
    if is_llm or (records and not options.columns and all(map(is_llm_turn, records))):
        yield read_llm_chat(records, wrapper, default_id)
        return
    own_id = as_id(wrapper.get("id"), "id") or default_id
    numbered = [(f"message {number}", record) for number, record in enumerate(records, 1)]
    for dialogue in read_records(lambda: numbered, own_id, options) if records else [Dialogue(own_id)]:
        dialogue.meta = plain({key: value for key, value in wrapper.items() if key != "id" and value is not records})
        yield dialogue
