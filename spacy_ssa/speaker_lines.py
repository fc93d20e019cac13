"""Finding the messages in a text of `speaker: text` lines."""

import re
from typing import NamedTuple

_LINE = re.compile(r"^(?P<indent>[^\S\n]*)(?P<content>\S(?:[^\n]*\S)?)", re.MULTILINE)
_PREFIX = re.compile(r"(?P<name>[^:：\n]{0,64}?)[^\S\n]*(?::(?:[^\S\n]+|$)|：[^\S\n]*)")
_LONGEST_NAME = 5  # words
# "the error is: ..." is a message that goes on, not a speaker.
_PROSE_WORD = re.compile(
    r"\b(?:a|an|the|is|are|was|it|this|that|these|my|your|you|we|I|have|has|to|for|and|but|with|in|on)\b"
)


class Line(NamedTuple):
    """A speaker, and the character offsets of what they say."""

    speaker: str | None
    start: int
    end: int


def could_be_name(name: str) -> bool:
    words = len(name.split())
    return words <= 1 or (words <= _LONGEST_NAME and not _PROSE_WORD.search(name))


def find_lines(text: str) -> list[Line]:
    """One Line for each message.

    A line with no speaker, or indented further than the one before, continues that message. Where
    no speaker comes before, as in prose, each line is a message. A bare `: ` is an unknown speaker.
    """
    lines: list[Line] = []
    indent: int | None = None
    for line in _LINE.finditer(text):
        start, end = line.span("content")
        prefix = _PREFIX.match(text, start, end)
        line_indent = len(line["indent"])
        if prefix and could_be_name(prefix["name"]) and (indent is None or line_indent <= indent + 1):
            indent = line_indent
            lines.append(Line(prefix["name"].lstrip("\ufeff") or None, prefix.end(), end))
        elif indent is None:
            lines.append(Line(None, start, end))
        else:
            last = lines[-1]
            lines[-1] = Line(last.speaker, start if last.start == last.end else last.start, end)
    return lines


def prefix_for(speaker: str | None) -> str:
    """A `speaker: ` prefix that `find_lines` reads back as one, whatever the name holds."""
    name = " ".join((speaker or "").replace(":", " ").replace("：", " ").split())[:64].rstrip()
    return f"{name if could_be_name(name) else name.replace(' ', '_')}: "
