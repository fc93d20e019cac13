"""Parsed Docs to bytes, in any output format."""

from collections.abc import Iterable, Iterator

from spacy.tokens import Doc, DocBin

from ..annotations import get_dialogue
from .csv_table import write_csv
from .json_text import write_json, write_jsonl
from .text import write_text

_TEXT_WRITERS = {"text": write_text, "json": write_json, "jsonl": write_jsonl, "csv": write_csv}


def write(docs: Iterable[Doc], output_format: str, select: str) -> Iterator[bytes]:
    if output_format == "docbin":
        yield DocBin(docs=docs).to_bytes()
    elif output_format in _TEXT_WRITERS:
        yield from map(str.encode, _TEXT_WRITERS[output_format](map(get_dialogue, docs), select))
    else:
        from ..viz.rendering import render

        yield str(render(map(get_dialogue, docs), page=output_format == "html", jupyter=False)).encode()
