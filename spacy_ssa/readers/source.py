"""A file, or a member of a zip, as text."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path, PurePath
from typing import IO

from bs4.dammit import UnicodeDammit

from ..errors import InputError

_SAMPLE_BYTES = 2**22


@dataclass
class Source:
    name: str
    open: Callable[[], IO[bytes]]
    encoding: str | None = None

    @classmethod
    def of(cls, path: Path, encoding: str | None = None) -> "Source":
        return cls(str(path), partial(path.open, "rb"), encoding)

    @property
    def stem(self) -> str:
        return PurePath(self.name).stem

    @cached_property
    def _sample(self) -> UnicodeDammit:
        with self.open() as stream:
            data = stream.read(_SAMPLE_BYTES)
        if len(data) == _SAMPLE_BYTES and (end := data.rfind(b"\n")) > 0:
            data = data[: end + end % 2]  # between two characters, in UTF-16 too
        return UnicodeDammit(data, [self.encoding] if self.encoding else [], user_encodings=["utf-8", "cp1252"])

    @cached_property
    def head(self) -> str:
        """The start of the text, to tell its format by."""
        head = (self._sample.unicode_markup or "")[: 2**16].replace("\r\n", "\n").replace("\r", "\n")
        if head.count("\0") * 100 > len(head) or self._sample.contains_replacement_characters:
            raise InputError("this is not a text file (for UTF-16 without a byte order mark, set --encoding)")
        return head.lstrip("\ufeff")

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
        encoding = self.encoding or (self._sample.original_encoding if self.head else "utf-8")
        try:
            with io.TextIOWrapper(self.open(), encoding) as stream:
                yield stream
        except UnicodeError:
            raise InputError(f"it is not valid {encoding} throughout: name its encoding with --encoding") from None
