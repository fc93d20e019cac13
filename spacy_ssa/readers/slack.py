"""A Slack export: a folder for each channel, a file for each day, and users.json above them."""

import html
import re
from functools import partial
from pathlib import Path, PurePath
from typing import Any

from ..dialogue import Dialogue
from ..errors import at
from ..messages import Message
from .clock import from_unix
from .json_values import convert_each, field, json_values
from .ordering import oldest_first
from .source import Source

_SPOKEN = (
    "",
    "bot_message",
    "me_message",
    "thread_broadcast",
    "reply_broadcast",
    "file_share",
    "file_comment",
    "slackbot_response",
)
_DAY_FILE = re.compile(r"\d{4}-\d\d-\d\d\.json")
_MARKUP = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")


def is_slack(value: Any) -> bool:
    match value:
        case [{"ts": str(), "type": str()}, *_] | {"messages": [{"ts": str(), "type": str()}, *_]}:
            return True
    return False


def channel_of(source: Source) -> str | None:
    path = PurePath(source.name)
    return str(path.parent) if _DAY_FILE.fullmatch(path.name) else None


def _folder(source: Source) -> Any:
    return source.path.absolute().parent if isinstance(source.path, Path) else source.path and source.path.parent


class Directory:
    """The names of each export's users, read once."""

    def __init__(self) -> None:
        self._by_export: dict[str, dict[str, str]] = {}

    def names_for(self, source: Source) -> dict[str, str]:
        if source.path is None or not channel_of(source):
            return {}
        export = _folder(source).parent
        key = str(export)
        if key not in self._by_export:
            names = self._by_export[key] = {}
            for file in (export / name for name in ("org_users.json", "users.json")):
                with at(file.name):
                    users = next(json_values(Source.of(file)))[1] if file.is_file() else []
                    names.update(
                        {field(user, "id", str): _name(user) for user in field({"users": users}, "users", list)}
                    )
        return self._by_export[key]


def _name(user: Any) -> str:
    profile = field(user, "profile", dict) or user
    names = (
        field(profile, "display_name", str),
        field(profile, "real_name", str),
        field(user, "real_name", str),
    )
    return next(filter(None, names), field(user, "name", str))


def read_slack(value: Any, source: Source, directory: Directory) -> Dialogue:
    records = value if isinstance(value, list) else field(value, "messages", list)
    names = directory.names_for(source)
    for record in records:
        if isinstance(record, dict) and isinstance(record.get("user_profile"), dict):
            names.setdefault(str(record.get("user")), _name(record["user_profile"]))
    messages = oldest_first(convert_each(records, partial(_message, names)), sort=True)
    folder = _folder(source).name if source.path and channel_of(source) else ""
    return Dialogue(folder or source.stem, messages)


def _message(names: dict[str, str], record: Any) -> Message | None:
    if field(record, "subtype", str) not in _SPOKEN:
        return None
    user = field(record, "user", str) or field(record, "bot_id", str)
    shown = [
        *(f"[{field(file, 'name', str) or 'file'}]" for file in field(record, "files", list)),
        *(field(part, "text", str) or field(part, "fallback", str) for part in field(record, "attachments", list)),
    ]
    text = field(record, "text", str) or " ".join(shown)
    return {
        "speaker": names.get(user) or record.get("username") or field(record, "bot_profile", dict).get("name") or user,
        "text": re.sub("&(?:amp|lt|gt);", lambda m: html.unescape(m[0]), _MARKUP.sub(partial(_resolve, names), text)),
        "id": record.get("ts"),
        "speaker_id": user,
        "time": from_unix(record.get("ts")),
        "thread": record.get("thread_ts"),
    }


def _resolve(names: dict[str, str], markup: re.Match[str]) -> str:
    target, label = markup.groups()
    if target.startswith("@"):
        return f"@{names.get(target[1:]) or label or target[1:]}"
    if target.startswith("#"):
        return f"#{label or target[1:]}"
    if target.startswith("!"):
        return label or f"@{target[1:]}"
    return target if not label else label if target.endswith(label) else f"{label} ({target})"
