"""Putting messages oldest first."""

from itertools import pairwise
from typing import Any

from ..messages import Message, known_replies, seconds


def runs_backwards(values: list[Any]) -> bool:
    """Whether clearly more steps go down than up. One step down is a clock passing midnight, or being put back."""
    down, up = sum(b < a for a, b in pairwise(values)), sum(b > a for a, b in pairwise(values))
    return down > 2 * up


def oldest_first(messages: list[Message], *, sort: bool) -> list[Message]:
    """Turn a newest-first list round, going by its times, or else its replies, or else its ids.

    With `sort`, also order by time when every message has one.
    """
    times = [seconds(message["time"]) for message in messages if "time" in message]
    replies = [(dep, head) for dep, head in known_replies(messages).items() if head is not None]
    ids = [int(m["id"]) for m in messages if m.get("id", "").isdecimal() and len(m["id"]) < 30]
    if len(set(times)) > 1:
        is_reversed = runs_backwards(times)
    elif replies:
        is_reversed = all(head > dep for dep, head in replies)
    else:
        is_reversed = len(ids) == len(messages) > 2 and all(b < a for a, b in pairwise(ids))
    ordered = messages[::-1] if is_reversed else messages
    return sorted(ordered, key=lambda m: seconds(m["time"])) if sort and len(times) == len(messages) else ordered
