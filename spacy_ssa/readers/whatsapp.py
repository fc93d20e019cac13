"""WhatsApp's "Export chat" text, from Android and iOS."""

import re
from collections.abc import Iterator

from ..dialogue import Dialogue
from .options import Options
from .source import Source
from .stamps import DATE_AND_TIME
from .timed_lines import Entry, to_dialogue

_MARK = "\u200e"  # iOS puts this before whatever it wrote itself
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200e\u200f\u202a\u202c\u2068\u2069"))
_START = re.compile(rf"\s?(?:\[(?P<ios>{DATE_AND_TIME})\]:?|(?P<android>{DATE_AND_TIME})(?: [-–]|:)) (?P<rest>.*)")
_SPEAKS = re.compile(r"(?P<name>[^:]{1,100}): ?(?P<text>.*)")
# A notice can hold a colon too: Ann changed the subject to "Trip: Rome".
_NOT_A_NAME = re.compile(r"""^[^"“„«]*(?:["“„«][^"”“»]*$)|\b(?:changed|created|added|removed)\s""")
_IOS_NOTICE = re.compile(
    r"end-to-end|Ende-zu-Ende|extremo a extremo|bout en bout|ponta a ponta|security code|is a contact|"
    r"\b(?:created|added|removed|left|joined|changed|pinned|blocked|unblocked|turned o(?:n|ff))\b|"
    r"now an admin|(?:voice|video) call",
    re.IGNORECASE,
)
_DELETED = ("This message was deleted", "You deleted this message")
_EDITED = "<This message was edited>"


def is_whatsapp(head: str) -> bool:
    return any(_START.match(line.translate(_INVISIBLE)) for line in head.strip().split("\n")[:3])


def read_whatsapp(source: Source, options: Options) -> Iterator[Dialogue]:
    entries: list[Entry] = []
    wrote_text: set[str] = set()
    for number, raw in enumerate(source.lines(), 1):
        line = raw.translate(_INVISIBLE).rstrip().removesuffix(_EDITED)
        if not (start := _START.match(line)):
            if entries:
                entries[-1].lines.append(line)
            continue
        speaks = _SPEAKS.match(start["rest"])
        name, text = (speaks["name"].strip().lstrip("~\u202f "), speaks["text"]) if speaks else ("", "")
        is_marked = f": {_MARK}" in raw and bool(start["ios"])
        if not is_marked:
            wrote_text.add(name)
        is_notice = (
            not name
            or _NOT_A_NAME.search(name)
            or text.rstrip(".") in _DELETED
            or (is_marked and not raw.startswith(_MARK) and _IOS_NOTICE.search(text))
        )
        entries.append(Entry(number, start["ios"] or start["android"], None if is_notice else name, [text]))
        if len(entries) == 1:
            group = name if is_marked and not raw.startswith(_MARK) else None
    # In any language, iOS signs a group's notices with the group's name, starting with the first line.
    if entries and group not in wrote_text:
        entries = [entry._replace(speaker=None) if entry.speaker == group else entry for entry in entries]
    yield to_dialogue(source, entries, options)
