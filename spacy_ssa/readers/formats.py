"""Recognising a file's format from its content."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from ..dialogue import Dialogue
from . import discord, irc, slack
from .json_chats import is_json, read_json
from .options import JSON_FORMATS, Options
from .source import Source
from .subtitles import is_subtitles, read_subtitles
from .table import is_table, read_table
from .transcript import read_transcript
from .whatsapp import is_whatsapp, read_whatsapp


class Reading(NamedTuple):
    read: Callable[[], Iterator[Dialogue]]
    channel: str | None  # the same for files that are parts of one conversation


def recognise(source: Source, options: Options) -> str:
    head = source.head
    if is_json(source):
        return "json"
    if is_subtitles(head):
        return "vtt"
    if is_table(source, options):
        return "csv"
    if irc.is_irc(head):
        return "irc"
    return "whatsapp" if is_whatsapp(head) else "transcript"


def plan_reading(source: Source, options: Options, directory: slack.Directory) -> Reading:
    name = options.format or recognise(source, options)
    if name in JSON_FORMATS:
        channel = discord.channel_of(source) or (slack.channel_of(source) if '"ts"' in source.head else None)
        return Reading(partial(read_json, source, options, directory), channel)
    read = {
        "vtt": read_subtitles,
        "srt": read_subtitles,
        "csv": read_table,
        "tsv": read_table,
        "irc": irc.read_irc,
        "whatsapp": read_whatsapp,
        "transcript": read_transcript,
    }[name]
    return Reading(partial(read, source, options), irc.channel_of(source) if name == "irc" else None)
