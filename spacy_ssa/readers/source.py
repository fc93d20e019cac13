"""A file, or a member of a zip, as text."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePath
from typing import IO

from bs4.dammit import UnicodeDammit

from ..errors import InputError

_SAMPLE_BYTES = 2**22
_HEAD_LENGTH = 2**16
# Control codes that neither terminals nor IRC clients use for formatting.
_BINARY = re.compile("[\x00\x05\x06\x0e\x10\x12-\x15\x17-\x19]")


@dataclass
class Source:
    name: str
    open: Callable[[], IO[bytes]]
    encoding: str | None = None
    path: Path | zipfile.Path | None = None  # for finding the files around it

    @classmethod
    def of(cls, path: Path | zipfile.Path, encoding: str | None = None) -> "Source":
        return cls(str(path), lambda: path.open("rb"), encoding, path)

    @property
    def stem(self) -> str:
        return PurePath(self.name).stem

    @property
    def folder(self) -> str:
        return PurePath(self.name).parent.name

    @cached_property
    def _start(self) -> tuple[str, str]:
        with self.open() as stream:
            data = stream.read(_SAMPLE_BYTES)
        if len(data) == _SAMPLE_BYTES and (end := data.rfind(b"\n")) > 0:
            data = data[: end + end % 2]  # between two characters, in UTF-16 too
        sample = UnicodeDammit(data, [self.encoding] if self.encoding else [], user_encodings=["utf-8", "cp1252"])
        head = (sample.unicode_markup or "")[:_HEAD_LENGTH].replace("\r\n", "\n").replace("\r", "\n")
        encoding = self.encoding or sample.original_encoding or "utf-8"
        if len(_BINARY.findall(head)) > max(1, len(head) // 50):
            raise InputError("this is a binary file, not text (for UTF-16 with no byte order mark, set --encoding)")
        if not self.encoding and not encoding.startswith(("utf", "cp1252")):
            raise InputError("this is a binary file, or text in an encoding to be named with --encoding")
        return head.lstrip("\ufeff"), encoding

    @property
    def head(self) -> str:
        """The start of the text, to tell its format by."""
        return self._start[0]

    def forget(self) -> None:
        """Free the head, so that a folder of many files takes little memory."""
        vars(self).pop("_start", None)

    def lines(self) -> Iterator[str]:
        """Lines that end in "\\n", whichever line ending the file has."""
        with self._text() as stream:
            yield stream.readline().lstrip("\ufeff")
            yield from stream

    def text(self) -> str:
        with self._text() as stream:
            return stream.read().lstrip("\ufeff")

    @contextmanager
    def _text(self) -> Iterator[IO[str]]:
        encoding = self._start[1]
        try:
            with io.TextIOWrapper(self.open(), encoding) as stream:
                yield stream
        except UnicodeError:
            raise InputError(f"it is not valid {encoding} throughout: name its encoding with --encoding") from None
