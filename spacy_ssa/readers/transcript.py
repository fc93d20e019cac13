"""`Name: text` lines, with or without times."""

import re
from collections.abc import Iterator

from ..dialogue import Dialogue
from ..speaker_lines import could_be_name, find_lines
from .clock import TIME
from .options import Options
from .source import Source
from .stamps import DATE_AND_TIME
from .timed_lines import Entry, to_dialogue

_WRITTEN_DATE = r"(?:\w{3,9},? )?(?:[A-Za-z]{3,9}\.? \d{1,2}|\d{1,2}[ -][A-Za-z]{3,9}),?[ -]\d{4},? (?:at )?"
_STAMP = rf"(?P<stamp>(?:{DATE_AND_TIME}|{_WRITTEN_DATE}{TIME})(?:Z| ?UTC| ?[+-]\d\d:?\d\d)?|{TIME})"
_SAYS = r"\s?[:：](?:\s+|$)(?P<text>.*)"
_STAMP_FIRST = re.compile(rf"\s*[\[(]?{_STAMP}(?:[\])]:?|:?(?=\s))\s*(?:[-–|]\s+)?(?P<rest>.*)")
_NAME_FIRST = re.compile(rf"\s*(?P<name>[^:\[(]{{1,64}})[\[( ]{_STAMP}[\])]?(?:{_SAYS}|(?<=[\])])\s*$)")
_SPEAKS = re.compile(rf"(?:From\s+(?P<sender>[^:]{{1,64}}?)\s+[Tt]o\s[^:]{{1,80}}|(?P<name>[^:]{{1,64}}?)){_SAYS}")


def read_transcript(source: Source, options: Options) -> Iterator[Dialogue]:
    entries = _timed_entries(source) if _has_times(source.head) else []
    yield to_dialogue(source, entries, options) if entries else _untimed(source)


def _has_times(head: str) -> bool:
    starts = [_start_of_message(0, line) for line in head.split("\n")[:200]]
    timed = sum(entry is not None and entry.speaker is not None for entry in starts)
    untimed = len(find_lines("\n".join(line for line, entry in zip(head.split("\n"), starts) if not entry)))
    return timed > 0 and (3 * timed >= untimed or starts[0] is not None)


def _untimed(source: Source) -> Dialogue:
    """Lines before the first speaker's are a title."""
    text = source.text()
    messages = [{"speaker": line.speaker, "text": text[line.start : line.end]} for line in find_lines(text)]
    first = next((i for i, message in enumerate(messages) if message["speaker"]), 0)
    if not 0 < first <= 3 or first > len(messages) - first or text.lstrip().startswith(":"):
        return Dialogue(source.stem, messages)
    return Dialogue(source.stem, messages[first:], meta={"title": "\n".join(str(m["text"]) for m in messages[:first])})


def _start_of_message(number: int, line: str) -> Entry | None:
    if stamped := _STAMP_FIRST.match(line):
        if speaks := _SPEAKS.match(stamped["rest"]):
            return Entry(number, stamped["stamp"], (speaks["sender"] or speaks["name"]).strip(), [speaks["text"]])
        is_notice = line.lstrip()[:1] in "[(" or len(stamped["stamp"]) > len("00:00:00")
        return Entry(number, stamped["stamp"], None, []) if is_notice else None
    if (named := _NAME_FIRST.match(line)) and could_be_name(named["name"]) and named["name"].strip():
        return Entry(number, named["stamp"], named["name"].strip(), [named["text"] or ""])
    return None


def _timed_entries(source: Source) -> list[Entry]:
    """A line without a time goes on from the one before, unless it opens with a speaker's name."""
    lines = [line.rstrip() for line in source.lines()]
    starts = [_start_of_message(number, line) for number, line in enumerate(lines, 1)]
    speakers = {entry.speaker for entry in starts if entry}
    entries: list[Entry] = []
    for number, (line, entry) in enumerate(zip(lines, starts), 1):
        if entry:
            entries.append(entry)
        elif (speaks := _SPEAKS.match(line)) and speaks["name"] and speaks["name"] in speakers:
            entries.append(Entry(number, None, speaks["name"], [speaks["text"]]))
        elif entries:
            entries[-1].lines.append(line)
    return entries
