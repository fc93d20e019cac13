"""WebVTT and SRT captions with speakers, as Zoom and Teams write them."""

import html
import io
import re
from collections.abc import Iterator
from itertools import pairwise

import webvtt

from ..dialogue import Dialogue
from ..errors import InputError
from ..messages import Message
from ..speaker_lines import could_be_name
from .clock import seconds_of_day
from .options import Options
from .source import Source

LONGEST_JOINED = 400  # characters
_LONGEST_PAUSE = 2.0  # seconds, unless the next cue starts in lower case
_TIMING = re.compile(r"\s*\d+:[\d:.,]+ *-->")
_VOICE = re.compile(r"<v(?:\.[^\s>]*)?\s+([^<>]*)>")
_TAG = re.compile(r"</?(?:[ibucv]|font|lang|ruby|rt)\b[^<>]*>|<[\d:.]+>|\{\\[^{}]*\}")
_NAMED = re.compile(r"(?:-|>>)?\s*(?:\[(?P<tag>[^\[\]]{1,64})\]:?\s+(?=\S)|(?P<name>[^:]{1,64}):(?:\s+|$))")
_ENDS_SENTENCE = re.compile(r"""[.?!…。？！—]["'”’)\]]*$""")


def is_subtitles(head: str) -> bool:
    return head.lstrip().startswith("WEBVTT") or bool(re.match(r"(?:.*\n){0,6}[\d:]+[,.]\d+ *--> *\d", head))


def read_subtitles(source: Source, options: Options) -> Iterator[Dialogue]:
    cues = list(_cues([line.rstrip() for line in source.lines()]))
    # Some files name a speaker only when another takes over; in the others, no name is no one known.
    names_each_cue = any(a["speaker"] and a["speaker"] == b["speaker"] for a, b in pairwise(cues))
    messages: list[Message] = []
    for cue in cues:
        last = messages[-1] if messages else None
        if last and not cue["speaker"] and not names_each_cue:
            cue["speaker"] = last["speaker"]
        if last and _goes_on(last, cue):
            last.update(text=f"{last['text']} {cue['text']}", end=cue["end"])
        else:
            messages.append(cue)
    yield Dialogue(source.stem, messages)


def _goes_on(last: Message, cue: Message) -> bool:
    is_lower = cue["text"][0].islower()
    return (
        (cue["speaker"] == last["speaker"] or (is_lower and not cue["speaker"]))
        and not _ENDS_SENTENCE.search(last["text"])
        and (is_lower or cue["time"] - last["end"] <= _LONGEST_PAUSE)
        and len(last["text"]) + len(cue["text"]) < LONGEST_JOINED
    )


def _cues(lines: list[str]) -> Iterator[Message]:
    # The library silently drops a cue that it cannot read, or whose text has an arrow.
    text = "\n".join(line if _TIMING.match(line) else line.replace("-->", "--&gt;") for line in lines).lstrip()
    try:
        subtitles = webvtt.from_buffer(io.StringIO(text), format="vtt" if text.startswith("WEBVTT") else "srt")
    except (webvtt.errors.MalformedFileError, webvtt.errors.MalformedCaptionError) as error:
        raise InputError(f"these are not valid subtitles ({error})") from None
    captions = [caption for caption in subtitles.captions if caption.lines]
    openings = ((n, after) for n, (line, after) in enumerate(pairwise(lines), 1) if after and _TIMING.match(line))
    read = (html.unescape(caption.lines[0]).strip() for caption in captions)
    for number, opening in openings:
        if next(read, None) != html.unescape(opening).strip():
            raise InputError(f"line {number}: this cue is malformed or cut short")
    has_voices = bool(_VOICE.search(text))
    for caption in captions:
        times = {"time": seconds_of_day(caption.start), "end": seconds_of_day(caption.end)}
        for speaker, said in _by_voice(caption.raw_text) if has_voices else _by_name(caption.lines):
            if said := " ".join(said.split()):
                yield {"speaker": speaker, "text": said, **times}


def _plain(text: str) -> str:
    return html.unescape(_TAG.sub("", text))


def _by_voice(payload: str) -> Iterator[tuple[str | None, str]]:
    parts = _VOICE.split(payload)
    for speaker, said in zip(["", *parts[1::2]], parts[::2]):
        yield html.unescape(speaker).strip() or None, _plain(said)


def _by_name(lines: list[str]) -> list[tuple[str | None, str]]:
    turns: list[tuple[str | None, str]] = []
    for line in map(_plain, lines):
        named = _NAMED.match(line)
        name = named and (named["tag"] or named["name"]).strip()
        if named and name and could_be_name(name) and not (turns and name[0].islower()):
            turns.append((name, line[named.end() :]))
        elif turns:
            turns[-1] = turns[-1][0], f"{turns[-1][1]} {line}"
        else:
            turns.append((None, line))
    return turns
