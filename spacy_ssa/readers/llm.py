"""Chats with a language model: OpenAI `messages` and ShareGPT `conversations`."""

import json
from typing import Any

from ..dialogue import Dialogue
from ..messages import Message, as_id, plain
from .columns import find_columns
from .json_values import convert_each, field

_OWN_KEYS = {"content", "from", "value", "name", "role"}
_INSTRUCTIONS = ("system", "developer")


def is_llm_turn(record: Any) -> bool:
    """Not if other keys name a speaker or a conversation: then it is a row of a table."""
    if not isinstance(record, dict):
        return False
    keys = set(record)
    is_turn = {"from", "value"} <= keys or ("role" in keys and bool(keys & {"content", "tool_calls", "function_call"}))
    others = keys - _OWN_KEYS
    return is_turn and not (others and {"speaker", "conversation"} & set(find_columns(others, {})))


def content_text(content: Any) -> Any:
    """The text of a content that is a list of parts; any other part is named by its type."""
    if not isinstance(content, list):
        return content
    parts = (p if isinstance(p, str) else field(p, "text", str) or f"[{p.get('type', 'part')}]" for p in content)
    return "\n".join(parts)


def read_llm_chat(turns: list[Any], wrapper: dict[str, Any], default_id: str) -> Dialogue:
    """Instructions to the model go to `meta`, as no one in the conversation says them."""
    messages = convert_each(turns, _message)
    meta = plain({key: value for key, value in wrapper.items() if key != "id" and value is not turns})
    if instructions := [content_text(t.get("content", t.get("value"))) for t in turns if _role(t) in _INSTRUCTIONS]:
        meta["system"] = plain("\n".join(map(str, instructions)))
    return Dialogue(as_id(wrapper.get("id"), "id") or default_id, messages, meta=meta)


def _role(turn: Any) -> str:
    return field(turn, "role", str) or field(turn, "from", str)


def _message(turn: Any) -> Message | None:
    if _role(turn) in _INSTRUCTIONS:
        return None
    calls = [field(call, "function", dict) for call in field(turn, "tool_calls", list)]
    calls += [call] if (call := field(turn, "function_call", dict)) else []
    text = content_text(turn.get("content", turn.get("value")))
    if isinstance(text, dict):
        text = json.dumps(text, ensure_ascii=False)
    others = {key: value for key, value in turn.items() if key not in _OWN_KEYS}
    return {
        **others,
        "speaker": turn.get("name") or _role(turn),
        "text": text or "\n".join(f"{call.get('name')}({call.get('arguments', '')})" for call in calls),
    }
