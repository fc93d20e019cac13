"""What a caller can say about files that do not say it themselves."""

import codecs
from collections.abc import Mapping
from dataclasses import dataclass, field

from ..errors import InputError

JSON_FORMATS = ("json", "jsonl", "slack", "discord", "telegram", "openai", "sharegpt")
FORMATS = ("transcript", "irc", "whatsapp", "csv", "tsv", "vtt", "srt", *JSON_FORMATS)
DATE_ORDERS = ("dmy", "mdy", "ymd")
COLUMN_ROLES = ("text", "speaker", "speaker_id", "time", "date", "id", "reply_to", "thread", "conversation")


@dataclass(frozen=True)
class Options:
    format: str | None = None
    encoding: str | None = None
    date_order: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for name, values, allowed in (
            ("format", [self.format], FORMATS),
            ("date order", [self.date_order], DATE_ORDERS),
            ("column role", self.columns, COLUMN_ROLES),
        ):
            for value in values:
                if value is not None and value not in allowed:
                    raise InputError(f"unknown {name} {value!r}: choose from {', '.join(allowed)}")
        try:
            codecs.lookup(self.encoding or "utf-8")
        except LookupError:
            raise InputError(f"unknown encoding {self.encoding!r}") from None
