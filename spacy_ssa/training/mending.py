"""Putting right the quirks of annotated data, and counting each."""

import re
from collections import Counter

from ..dialogue import Dialogue, Link
from ..messages import known_replies, without_replies
from .public_corpora import MOLWENI_SPELLING, STRAY_LABELS

_SHORTEST_SHARED = 25  # letters; anyone may write a shorter message


def mend(dialogue: Dialogue, quirks: Counter[str], *, is_public: bool) -> Dialogue:
    """Gold arcs, one for each pair, over messages of one line each. Only public labels are respelt."""
    labels: dict[tuple[int, int], str | None] = {}
    for head, dep, label, *_ in dialogue.arcs:
        if is_public and label in MOLWENI_SPELLING:
            quirks[f"labels respelt from {label} to {MOLWENI_SPELLING[label]}"] += 1
            label = MOLWENI_SPELLING[label]
        if is_public and label in STRAY_LABELS:
            quirks[f"links with the stray label {label} kept without a label"] += 1
            label = None
        if head == dep:
            quirks["links from a unit to itself dropped"] += 1
            continue
        if (head, dep) in labels:
            same = labels[head, dep] == label
            quirks["repeated links dropped" if same else "second labels for a pair put in place of the first"] += 1
        elif head > dep:
            quirks["backward links kept; only a network with backward_links learns them"] += 1
        labels[head, dep] = label
    for dep, parent in known_replies(dialogue.messages).items():
        if parent is not None and (parent, dep) not in labels:
            quirks["known replies turned into links without a label"] += 1
            labels[parent, dep] = None
    messages = without_replies(dialogue.messages)
    for i, message in enumerate(messages):
        if "\n" in message["text"]:
            quirks["messages joined into one line"] += 1
            messages[i] = {**message, "text": message["text"].replace("\n", " ")}
        if message["speaker"] is None:
            quirks["units with no speaker, equal to no one"] += 1
    return Dialogue(dialogue.id, messages, [Link(*pair, label) for pair, label in labels.items()], dialogue.meta)


def content(dialogue: Dialogue) -> tuple[str, ...]:
    """What makes two dialogues the same one. Ids do not: they repeat in STAC."""
    return tuple(" ".join(message["text"].split()) for message in dialogue.messages)


def blank_shared_texts(dialogues: list[Dialogue], quirks: Counter[str], held_out: list[Dialogue]) -> None:
    """Empty the messages that say what a held-out one does, give or take tokenisation and an addressee."""
    seen = {letters for d in held_out for m in d.messages if len(letters := _letters(m["text"])) >= _SHORTEST_SHARED}
    for message in (message for dialogue in dialogues for message in dialogue.messages) if seen else ():
        if {_letters(message["text"]), _letters(message["text"].partition(" ")[2])} & seen:
            quirks["messages emptied because held-out data has their text"] += 1
            message.update(text="", annotated=False)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())
