"""What is stored on a Doc, and the extensions that read it.

Everything lives as plain data in the `attrs` of one empty span group, which survives a default
DocBin, `to_bytes`, `copy` and pickle. Units are character offsets, so retokenising breaks nothing.
"""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy
from spacy.attrs import IDX, LENGTH
from spacy.tokens import Doc, Span, SpanGroup

from . import structure
from .dialogue import Dialogue, Link, Source
from .errors import check_version
from .messages import Message
from .speaker_lines import find_lines

FORMAT_VERSION = 1
GROUP = "ssa"
_PARSE_KEYS = ("questions", "labels", "answer_labels")

Offsets = Sequence[tuple[int, int]]


@dataclass(frozen=True)
class Arc:
    """`dep` responds to `head` in the way that `label` names."""

    head: Span
    dep: Span
    label: str | None
    score: float
    label_score: float
    source: Source


def store(doc: Doc, dialogue: Dialogue, offsets: Offsets) -> None:
    """Put `dialogue` on `doc`, with each message at its character offsets."""
    attrs = {
        "version": FORMAT_VERSION,
        "id": dialogue.id,
        "meta": dialogue.meta,
        "starts": [start for start, _ in offsets],
        "ends": [end for _, end in offsets],
        "messages": dialogue.messages,
    }
    doc.spans[GROUP] = SpanGroup(doc, name=GROUP, attrs=attrs)
    store_parse(doc, dialogue)


def store_parse(doc: Doc, parsed: Dialogue) -> None:
    """Replace the Doc's arcs, questions and labels with those of `parsed`."""
    arcs = sorted(map(list, parsed.arcs), key=lambda arc: (arc[1], arc[0]))
    _stored(doc).update({key: getattr(parsed, key) for key in _PARSE_KEYS}, arcs=arcs)


def has_units(doc: Doc) -> bool:
    return GROUP in doc.spans and "starts" in doc.spans[GROUP].attrs


def _stored(doc: Doc) -> dict[str, Any]:
    """The Doc's annotations. A Doc that has none gets the units of its `speaker: text` lines."""
    if not has_units(doc):
        text = doc.text
        lines = find_lines(text)
        messages = [{"speaker": line.speaker, "text": text[line.start : line.end]} for line in lines]
        store(doc, Dialogue(messages=messages), [(line.start, line.end) for line in lines])
    attrs = doc.spans[GROUP].attrs
    check_version(attrs.get("version"), FORMAT_VERSION, "this Doc's annotation")
    return attrs


def get_messages(doc: Doc) -> list[Message]:
    return _stored(doc)["messages"]


def get_offsets(doc: Doc) -> Offsets:
    attrs = _stored(doc)
    return list(zip(attrs["starts"], attrs["ends"]))


def get_dialogue(doc: Doc) -> Dialogue:
    attrs = _stored(doc)
    arcs = [Link(*arc) for arc in attrs["arcs"]]
    return Dialogue(attrs["id"], attrs["messages"], arcs, attrs["meta"], *(attrs[key] for key in _PARSE_KEYS))


def token_ranges(doc: Doc) -> tuple[numpy.ndarray, numpy.ndarray]:
    """For each unit, its first token and the one after its last."""
    attrs = _stored(doc)
    starts, ends = numpy.array(attrs["starts"], dtype=int), numpy.array(attrs["ends"], dtype=int)
    token_starts, lengths = doc.to_array([IDX, LENGTH]).astype(int).reshape(-1, 2).T
    first = numpy.searchsorted(token_starts + lengths, starts, side="right")
    return first, numpy.where(starts == ends, first, numpy.searchsorted(token_starts, ends))


def get_edus(doc: Doc) -> list[Span]:
    first, after_last = token_ranges(doc)
    spans = [Span(doc, start, end) for start, end in zip(first.tolist(), after_last.tolist())]
    # Spans keep their unit's own offsets, which tell them apart even when empty or in a merged token.
    for span, (start, end) in zip(spans, get_offsets(doc)):
        span.start_char, span.end_char = start, end
    return spans


def _arcs(doc: Doc, links: Sequence[Link]) -> list[Arc]:
    edus = get_edus(doc)
    return [Arc(edus[link.head], edus[link.dep], *link[2:]) for link in links]


def _discourse_arcs(doc: Doc) -> list[Arc]:
    return _arcs(doc, get_dialogue(doc).arcs)


def _qa_pairs(doc: Doc) -> list[Arc]:
    return _arcs(doc, structure.qa_pairs(get_dialogue(doc)))


def _threads(doc: Doc) -> list[list[Span]]:
    edus = get_edus(doc)
    return [[edus[i] for i in thread] for thread in structure.threads(get_dialogue(doc))]


def _open_questions(doc: Doc) -> list[Span]:
    edus = get_edus(doc)
    return [edus[i] for i in structure.open_questions(get_dialogue(doc))]


def _message(span: Span) -> Message | None:
    """The message that `span` lies in."""
    attrs = _stored(span.doc)
    i = bisect_right(attrs["starts"], span.start_char) - 1
    return attrs["messages"][i] if i >= 0 and span.end_char <= attrs["ends"][i] else None


def _speaker(span: Span) -> str | None:
    return (_message(span) or {}).get("speaker")


def _get_dialogue_id(doc: Doc) -> str | None:
    return _stored(doc)["id"]


def _set_dialogue_id(doc: Doc, dialogue_id: str | None) -> None:
    _stored(doc)["id"] = dialogue_id


# No lambdas: `nlp.pipe` pickles every extension when it spawns a process.
Doc.set_extension("edus", getter=get_edus, force=True)
Doc.set_extension("discourse_arcs", getter=_discourse_arcs, force=True)
Doc.set_extension("threads", getter=_threads, force=True)
Doc.set_extension("qa_pairs", getter=_qa_pairs, force=True)
Doc.set_extension("open_questions", getter=_open_questions, force=True)
Doc.set_extension("dialogue_id", getter=_get_dialogue_id, setter=_set_dialogue_id, force=True)
Span.set_extension("message", getter=_message, force=True)
Span.set_extension("speaker", getter=_speaker, force=True)
