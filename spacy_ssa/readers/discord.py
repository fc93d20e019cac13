"""DiscordChatExporter's JSON."""

import re
from typing import Any

from ..dialogue import Dialogue
from ..messages import Message, as_id
from .json_values import convert_each, field
from .source import Source

# The exporter writes the types that it has no name for as numbers; 20 and 23 answer a command.
_SPOKEN = ("Default", "Reply", "ChatInputCommand", "ContextMenuCommand", "0", "19", "20", "23")
_CHANNEL_ID = re.compile(r'"channel"\s*:\s*\{\s*"id"\s*:\s*"(\d+)"')


def is_discord(value: Any) -> bool:
    return isinstance(value, dict) and "messages" in value and "guild" in value


def channel_of(source: Source) -> str | None:
    """The exporter splits a large channel into parts."""
    found = '"guild"' in source.head[:1000] and _CHANNEL_ID.search(source.head[:4000])
    return f"discord {found[1]}" if found else None


def read_discord(export: Any, default_id: str) -> Dialogue:
    channel = field(export, "channel", dict)
    messages = convert_each(field(export, "messages", list), _message)
    meta = {
        "channel_id": as_id(channel.get("id"), "id"),
        "guild": as_id(field(export, "guild", dict).get("name"), "name"),
    }
    return Dialogue(as_id(channel.get("name"), "name") or default_id, messages, meta=meta)


def _message(record: Any) -> Message | None:
    author, reference = field(record, "author", dict), field(record, "reference", dict)
    kind = str(record.get("type", "Default"))
    if kind not in _SPOKEN:
        return None
    forwarded = field(record, "forwardedMessage", dict)
    is_reply = not forwarded and reference.get("type") not in ("Forward", 1)
    shown = [
        *(f"[{field(file, 'fileName', str) or 'file'}]" for file in field(record, "attachments", list)),
        *(f"[{field(sticker, 'name', str)}]" for sticker in field(record, "stickers", list)),
        *(field(embed, key, str) for embed in field(record, "embeds", list) for key in ("title", "description")),
    ]
    return {
        "speaker": author.get("nickname") or author.get("name"),
        "text": field(record, "content", str) or field(forwarded, "content", str) or " ".join(filter(None, shown)),
        "id": record.get("id"),
        "speaker_id": author.get("id"),
        "time": record.get("timestamp"),
        "reply_to": reference.get("messageId") if is_reply else None,
    }
