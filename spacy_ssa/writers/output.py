"""Parsed Docs to bytes, in any output format."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from spacy.tokens import Doc, DocBin

from ..annotations import get_dialogue
from ..dialogue import Dialogue
from .csv_table import write_csv
from .json_text import write_json, write_jsonl
from .text import write_text

_TEXT_WRITERS = {"text": write_text, "json": write_json, "jsonl": write_jsonl, "csv": write_csv}


def pack(docs: Iterable[Doc], output_format: str) -> DocBin | list[Dialogue]:
    """What `write` needs of some Docs, which is cheap to send between processes."""
    return DocBin(docs=docs) if output_format == "docbin" else list(map(get_dialogue, docs))


def write(packs: Iterable[Any], output_format: str, select: str) -> Iterator[bytes]:
    if output_format == "docbin":
        whole = DocBin()
        for part in packs:
            whole.merge(part)
        yield whole.to_bytes()
    elif output_format in _TEXT_WRITERS:
        yield from map(str.encode, _TEXT_WRITERS[output_format](chain.from_iterable(packs), select))
    else:
        from ..viz.rendering import render

        yield str(render(chain.from_iterable(packs), page=output_format == "html", jupyter=False)).encode()
