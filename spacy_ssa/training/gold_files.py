"""Annotated dialogues from a JSON file, a zip of splits, a folder of IRC logs or a DocBin."""

import hashlib
import io
import zipfile
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ..dialogue import Dialogue
from ..errors import InputError, at
from ..readers.corpus_json import read_corpus
from ..readers.source import Source
from .irc_corpus import log_files, read_irc_corpus
from .public_corpora import Split, folder_md5, identify

_MEMBER_NAMES = {"train": ("train",), "dev": ("dev", "eval", "val"), "test": ("test",)}


class GoldFile(NamedTuple):
    dialogues: list[Dialogue]
    public: Split | None  # set if these are the very bytes of a public corpus


def read_gold(path: Path, split: str | None = None) -> GoldFile:
    """`split` picks a member of a zip."""
    with at(path):
        if path.is_dir():
            if not log_files(path):
                raise InputError("this folder has no IRC logs named *.raw.txt")
            return GoldFile(list(read_irc_corpus(path)), identify(folder_md5(path)))
        if path.suffix == ".spacy":
            return GoldFile(_from_docbin(path), None)
        data = _member(path, split) if zipfile.is_zipfile(path) else path.read_bytes()
        dialogues = list(read_corpus(Source(str(path), lambda: io.BytesIO(data))))
        if not dialogues:
            raise InputError("it holds no dialogues")
        return GoldFile(dialogues, identify(hashlib.md5(data, usedforsecurity=False).hexdigest()))


def _member(path: Path, split: str | None) -> bytes:
    if split not in _MEMBER_NAMES:
        raise InputError("choose a file of this zip with --split train, dev or test")
    try:
        with zipfile.ZipFile(path) as archive:
            for name in archive.namelist():
                if PurePosixPath(name).stem in _MEMBER_NAMES[split]:
                    return archive.read(name)
    except zipfile.BadZipFile as error:
        raise InputError(f"the zip is damaged ({error})") from None
    raise InputError(f"the zip has no {split}.json")


def _from_docbin(path: Path) -> list[Dialogue]:
    from spacy.vocab import Vocab

    from ..annotations import get_dialogue, has_units
    from ..readers.docbin import read_docs

    dialogues = []
    for number, doc in enumerate(read_docs(path, Vocab()), 1):
        if not has_units(doc):
            raise InputError(f"Doc {number} has no units or arcs: write the file with spacy-ssa convert")
        dialogues.append(get_dialogue(doc))
    return dialogues
