"""From the stamped lines of a text log to a Dialogue."""

import datetime as dt
import warnings
from typing import NamedTuple

from ..dialogue import Dialogue
from ..errors import InputNote
from ..messages import Message, clean_messages
from .options import Options
from .ordering import oldest_first
from .source import Source
from .stamps import AmbiguousDates, read_stamps


class Entry(NamedTuple):
    line: int
    stamp: str | None
    speaker: str | None  # None for a notice
    lines: list[str]
    date: dt.date | None = None  # for a stamp that is a time of day


def to_dialogue(source: Source, entries: list[Entry], options: Options) -> Dialogue:
    """Where dates could be read two ways, times are seconds from the start and `timestamp` is as written."""
    places = [f"line {entry.line}" for entry in entries]
    messages: list[Message] = [{"speaker": e.speaker, "text": "\n".join(e.lines).strip()} for e in entries]
    try:
        times = read_stamps([entry.stamp for entry in entries], places, options.date_order, [e.date for e in entries])
    except AmbiguousDates as ambiguous:
        warnings.warn(f"{source.name}: {ambiguous} to get dates; times are seconds from the start", InputNote, 2)
        times = ambiguous.elapsed
        for message, entry in zip(messages, entries):
            message["timestamp"] = entry.stamp
    spoken = [{**message, "time": time} for message, time in zip(messages, times) if message["speaker"] is not None]
    return Dialogue(source.stem, oldest_first(clean_messages(spoken), sort=False))
