"""Telegram Desktop's JSON, of one chat or of a whole account."""

from collections.abc import Iterator
from typing import Any

from ..dialogue import Dialogue
from ..errors import at
from ..messages import Message, as_id
from .clock import from_unix
from .json_values import convert_each, field

_LISTS_OF_CHATS = ("chats", "left_chats")
_OWN_KEYS = {"date_unixtime", "from_id", "text_entities", "actor"}
_MEDIA = ("photo", "file", "location_information", "contact_information")


def is_telegram(value: Any) -> bool:
    match value:
        case {"chats": {"list": list()}} | {"left_chats": {"list": list()}}:
            return True
        case {"messages": [dict(first), *_]}:
            return first.get("type") in ("message", "service") and bool(
                _OWN_KEYS & set(first) or {"date", "from"} <= set(first)
            )
    return False


def read_telegram(export: Any, default_id: str) -> Iterator[Dialogue]:
    chats = [chat for key in _LISTS_OF_CHATS for chat in field(field(export, key, dict), "list", list)]
    for number, chat in enumerate(chats or [export], 1):
        with at(f"chat {number}"):
            records = field(chat, "messages", list)
            topics = {
                as_id(r.get("id"), "id") for r in records if isinstance(r, dict) and r.get("action") == "topic_created"
            }
            messages = convert_each(records, _message)
        _confine_to_topics(messages, topics)
        chat_id = as_id(chat.get("id"), "id")
        name = as_id(chat.get("name"), "name") or chat_id or default_id
        yield Dialogue(name, messages, meta={"chat_id": chat_id} if chat_id else {})


def _confine_to_topics(messages: list[Message], topics: set[str | None]) -> None:
    """In a forum, a message that replies to nothing else is exported as a reply to its topic's notice."""
    topic_of = {topic: topic for topic in topics if topic}
    for message in messages:
        if topic := topic_of.get(message.get("reply_to", "")):
            message["thread"] = topic_of[message.get("id", topic)] = topic
            if message["reply_to"] == topic:
                del message["reply_to"]


def _message(record: Any) -> Message | None:
    if field(record, "type", str) == "service":
        return None
    text = record.get("text")
    if isinstance(text, list):
        text = "".join(part if isinstance(part, str) else field(part, "text", str) for part in text)
    media = record.get("media_type") or next((key for key in _MEDIA if key in record), None)
    shown = record.get("sticker_emoji") or field(record, "poll", dict).get("question") or (media and f"[{media}]")
    return {
        "speaker": record.get("from"),
        "text": text or shown,
        "id": record.get("id"),
        "speaker_id": record.get("from_id"),
        "time": record.get("date") or (record.get("date_unixtime") and from_unix(record["date_unixtime"])),
        "reply_to": None if "reply_to_peer_id" in record else record.get("reply_to_message_id"),
    }
