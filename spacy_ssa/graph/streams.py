"""The runs of messages that are parsed together."""

from typing import NamedTuple

from ..messages import Message, is_annotated


class Stream(NamedTuple):
    """Messages that may be each other's parents, and for which of them a parent is wanted."""

    indexes: list[int]
    is_target: list[bool]
    given: dict[int, int]  # known parents, by position in the stream


def find_streams(messages: list[Message], replies: dict[int, int | None]) -> list[Stream]:
    """One stream for each known thread, and one for the other messages and the threads' openers.

    A known reply that leaves its stream or points forward gets a stream of two, to be labelled in.
    """
    members: dict[str | None, list[int]] = {None: []}
    for i, message in enumerate(messages):
        thread = message.get("thread")
        if thread not in members:
            members[None].append(i)
        members.setdefault(thread, []).append(i)
    streams = []
    for thread, indexes in members.items():
        is_own = [messages[i].get("thread") == thread for i in indexes]
        is_target = [own and is_annotated(messages[i]) for i, own in zip(indexes, is_own)]
        stream = Stream(indexes, is_target, {})
        position_of = {i: position for position, i in enumerate(indexes)} if replies else {}
        for i, position in position_of.items():
            if i not in replies or not is_own[position]:
                continue
            parent = replies[i]
            is_target[position] = parent in position_of and parent < i
            if parent is not None and is_target[position]:
                stream.given[position] = position_of[parent]
            elif parent is not None:
                streams.append(Stream([parent, i], [False, True], {1: 0}))
        if any(is_own):
            streams.append(stream)
    return streams
