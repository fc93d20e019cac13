"""IRC logs of Ubuntu, irssi, WeeChat, ZNC, HexChat and logging bots."""

import re
from collections.abc import Iterator

from dateutil import parser as dateutil_parser

from ..dialogue import Dialogue
from ..errors import InputError
from .clock import TIME, date_in, without_dates
from .options import Options
from .source import Source
from .stamps import DATE_AND_TIME
from .timed_lines import Entry, to_dialogue

_STAMP = rf"(?:[\[(]?(?P<stamp>{DATE_AND_TIME}(?:Z|[+-]\d\d:?\d\d)?|(?:[A-Z][a-z][a-z] [ \d]\d )?{TIME})[\])]?)"
_NICK = r"[ ~&@%+]?(?P<nick>[^\s<>*=-][^\s<>]*)"
_SAYS = re.compile(rf"{_STAMP}?[\s|]*<\s*{_NICK}(?: [^<>]{{0,30}})?>(?:[ \t]|$)(?P<text>.*)")
_WEECHAT = re.compile(rf"{_STAMP}\t{_NICK}\t(?P<text>.*)")
_ACTS = re.compile(rf"{_STAMP}?\s*\*[ \t]+(?P<text>(?P<nick>\S+) .*)")
_NOTICE = re.compile(rf"{_STAMP}|\s*(?:===|---|\*\*\*|-!-|-->|<--|\*\s|Session )")
_EVENT = re.compile(
    r"\S+ (?:\(\S+\) |\[\S+\] )?(?:has (?:joined|left|quit|kicked|changed)|is now known as|sets mode|"
    r"gives \S+ (?:op|to)|was kicked|changes topic)|(?:Joins|Parts|Quits):|Now talking|Topic (?:for|is)"
)
_NEW_DAY = re.compile(r"(?:--- (?:Log opened|Day changed)|Session Start:|\*{4} BEGIN LOGGING AT) (?P<date>.*)")
_FORMATTING = re.compile(r"\x03(?:\d\d?(?:,\d\d?)?)?|[\x02\x0f\x11\x16\x1d\x1e\x1f]")


def is_irc(head: str) -> bool:
    """Whether most lines are an IRC client's, and one at least is a message or a notice that only IRC has."""
    lines = [line for line in _FORMATTING.sub("", head).split("\n")[:400] if line.strip()]
    spoken = sum(bool(_SAYS.match(line) or _WEECHAT.match(line)) for line in lines)
    spoken = spoken or sum(
        bool(re.search(r"^=== |-!- |\*\*\* (?:Joins|Quits|Parts)|\t(?:-->|<--)\t", s)) for s in lines
    )
    others = sum(not (_SAYS.match(line) or _NOTICE.match(line)) for line in lines)
    named = sum(bool(re.match(rf"{_STAMP} [^<*=-][^:]{{0,30}}: ", line)) for line in lines)
    return spoken > named and others <= max(2, len(lines) // 2) and others < 2 * (len(lines) - others)


def channel_of(source: Source) -> str | None:
    """Logs of one channel have the same path but for its date."""
    return without_dates(source.name) if date_in(source.name) else None


def read_irc(source: Source, options: Options) -> Iterator[Dialogue]:
    entries: list[Entry] = []
    date = date_in(source.name)
    for number, raw in enumerate(source.lines(), 1):
        line = _FORMATTING.sub("", raw).rstrip("\n")
        said = _SAYS.match(line) or _WEECHAT.match(line)
        if not said and (said := _ACTS.match(line)) and _EVENT.match(said["text"]):
            continue
        if said:
            entries.append(Entry(number, said["stamp"], said["nick"], [said["text"]], date))
        elif new_day := _NEW_DAY.match(line):
            try:
                date = dateutil_parser.parse(new_day["date"]).date()
            except (ValueError, OverflowError):
                date = None  # in another language; the clock still knows when it passes midnight
        elif entries and line.strip() and not _NOTICE.match(line):
            entries[-1].lines.append(line)
    if not entries and not is_irc(source.head):
        raise InputError("it has no lines such as `[10:01] <nick> text`")
    dialogue = to_dialogue(source, entries, options)
    if date_in(source.stem):
        name = without_dates(source.stem).strip("-_. ")
        dialogue.id = name if name[:1].isalpha() or name[:1] == "#" else source.folder or source.stem
    yield dialogue
