"""The Ubuntu IRC corpus: a log and its reply links, by line number."""

import re
from collections.abc import Iterator
from pathlib import Path

from ..dialogue import Dialogue, Link
from ..errors import InputError, at
from ..messages import Message
from ..readers.clock import Clock

_SAID = re.compile(r"\[(\d\d:\d\d)\] +(?:<([^>]*)>|\* (\S+))? ?(.*)", re.DOTALL)


def log_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.raw.txt"))


def annotation_file(log: Path) -> Path:
    return log.with_name(log.name.removesuffix("raw.txt") + "annotation.txt")


def read_irc_corpus(folder: Path) -> Iterator[Dialogue]:
    """System lines stay, with no speaker, because the published scores count them."""
    for log in log_files(folder):
        clock = Clock()
        # Only "\n" ends a line: some logs hold other characters that `splitlines` would split on.
        lines = log.read_bytes().decode(errors="replace").removesuffix("\n").split("\n")
        messages = [_message(line, clock) for line in lines]
        with at(annotation_file(log).name):
            links = _links(annotation_file(log), len(messages))
        for i in set(range(len(messages))) - {link.dep for link in links}:
            messages[i]["annotated"] = False
        yield Dialogue(log.name.removesuffix(".raw.txt"), messages, [link for link in links if link.head != link.dep])


def _message(line: str, clock: Clock) -> Message:
    said = _SAID.fullmatch(line)
    if not said:
        return {"speaker": None, "text": line}
    return {"speaker": said[2] or said[3] or None, "text": said[4], "time": clock.read(said[1])}


def _links(path: Path, size: int) -> list[Link]:
    links = []
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        ends = re.match(rb"\s*(\d+)\s+(\d+)", line)
        if ends and max(map(int, ends.groups())) < size:
            links.append(Link(min(map(int, ends.groups())), max(map(int, ends.groups()))))
        elif line.strip():
            raise InputError(f"line {number}: expected two line numbers below {size}")
    return links
