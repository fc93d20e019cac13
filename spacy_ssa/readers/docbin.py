"""Docs from a .spacy file."""

import zlib
from collections.abc import Iterator
from pathlib import Path

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..errors import InputError


def read_docs(path: Path, vocab: Vocab) -> Iterator[Doc]:
    try:
        docs = DocBin().from_bytes(path.read_bytes())
    except (ValueError, KeyError, TypeError, zlib.error):
        raise InputError("this is not a DocBin: make one with spacy-ssa convert") from None
    return docs.get_docs(vocab)
