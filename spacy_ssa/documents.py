"""Making a Doc from messages, and marking a user's own units on one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy
from spacy.attrs import ENT_IOB, IDX, SENT_START
from spacy.language import Language
from spacy.tokens import Doc, Span

from . import annotations
from .dialogue import Dialogue
from .errors import InputError
from .messages import as_id, clean_messages, plain
from .speaker_lines import prefix_for

_BLOCKED = 3  # the IOB code that, without a label, tells NER to leave a token alone


def make_doc(nlp: Language, dialogue: Dialogue | Iterable[Mapping[str, Any]]) -> Doc:
    """An unparsed Doc with one `speaker: text` line and one unit for each message."""
    if isinstance(dialogue, str | Mapping) or hasattr(dialogue, "to_dict"):
        raise InputError(
            "make_doc takes a Dialogue or a list of messages. Pass a text to nlp(), the JSON shape "
            'to from_json(), and a DataFrame as frame.to_dict("records")'
        )
    if not isinstance(dialogue, Dialogue):
        return build_doc(nlp.tokenizer, Dialogue(messages=clean_messages(dialogue)))
    checked = replace(
        dialogue,
        id=as_id(dialogue.id, "id"),
        messages=clean_messages(dialogue.messages),
        meta=plain(dialogue.meta),
    )
    for arc in checked.arcs:
        if not all(0 <= i < len(checked.messages) for i in arc[:2]):
            raise InputError(f"the arc {arc[0]} -> {arc[1]} is outside the {len(checked.messages)} messages")
    return build_doc(nlp.tokenizer, checked)


def build_doc(tokenize: Callable[[str], Doc], dialogue: Dialogue) -> Doc:
    """`make_doc` for a dialogue whose messages are already clean."""
    prefixes = {speaker: prefix_for(speaker) for speaker in {m["speaker"] for m in dialogue.messages}}
    lines, line_starts, offsets, position = [], [], [], 0
    for message in dialogue.messages:
        prefix, text = prefixes[message["speaker"]], message["text"].strip()
        line = prefix + text if text else prefix.rstrip()
        lines.append(line)
        line_starts.append(position)
        position += len(line) + 1
        offsets.append((position - 1 - len(text), position - 1))
    doc = tokenize("\n".join(lines))
    if lines:
        _mark_prefixes(doc, line_starts, [start for start, _ in offsets])
    annotations.store(doc, dialogue, offsets)
    return doc


def _mark_prefixes(doc: Doc, line_starts: list[int], text_starts: list[int]) -> None:
    """Start a sentence at each `speaker:`, and keep entities off it and the line break before it."""
    token_starts = doc.to_array(IDX).astype(int)
    starts = numpy.array(line_starts)
    line = numpy.searchsorted(starts, token_starts + 1, side="right") - 1
    in_prefix = token_starts < numpy.array(text_starts)[line]
    marks = numpy.zeros((len(doc), 2), dtype="int64")
    marks[:, 0] = numpy.where(token_starts == starts[line], 1, -1 * in_prefix)
    marks[:, 1] = _BLOCKED * in_prefix
    doc.from_array([SENT_START, ENT_IOB], marks.view("uint64"))  # type: ignore[arg-type]


def set_edus(
    doc: Doc,
    spans: Iterable[Span],
    speakers: Sequence[str | None] | None = None,
    *,
    messages: Sequence[Mapping[str, Any]] | None = None,
) -> Doc:
    """Make `spans`, in order and not overlapping, the units of `doc`, and drop its arcs.

    `speakers` gives each unit's speaker, and `messages` any other fields, such as times.
    """
    spans = list(spans)
    for name, values in (("speakers", speakers), ("messages", messages)):
        if values is not None and len(values) != len(spans):
            raise InputError(f"there are {len(spans)} spans but {len(values)} {name}")
    if any(span.doc is not doc for span in spans):
        raise InputError("the spans belong to another Doc")
    offsets = [(span.start_char, span.end_char if len(span) else span.start_char) for span in spans]
    for i in range(1, len(offsets)):
        if offsets[i][0] < offsets[i - 1][1]:
            raise InputError(f"span {i + 1} starts before span {i} ends: units must be in order")
    fields = [{**(messages[i] if messages else {}), "text": span.text} for i, span in enumerate(spans)]
    for message, speaker in zip(fields, () if speakers is None else speakers):
        message["speaker"] = speaker
    old = annotations.get_dialogue(doc) if annotations.has_units(doc) else Dialogue()
    annotations.store(doc, Dialogue(old.id, clean_messages(fields), meta=old.meta), offsets)
    return doc
