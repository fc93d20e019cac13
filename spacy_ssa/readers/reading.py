"""`read`: from paths to one Dialogue for each conversation."""

import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from ..dialogue import Dialogue
from ..errors import InputError
from .formats import Reading, plan_reading
from .options import Options
from .ordering import oldest_first
from .slack import Directory
from .source import Source
from .walking import files_in, sources_in

Input = str | os.PathLike[str] | IO[bytes]
OnError = Callable[[InputError], None] | None


def read(
    path: Input | Iterable[Input],
    *,
    format: str | None = None,
    encoding: str | None = None,
    date_order: str | None = None,
    columns: Mapping[str, str] | None = None,
    on_error: OnError = None,
) -> Iterator[Dialogue]:
    """The conversations in files, folders, zips or binary streams, one at a time.

    A bad file raises InputError, or with `on_error` is passed to that and the rest are read.
    """
    options = Options(format, encoding, date_order, columns or {})
    inputs = [path] if isinstance(path, str | os.PathLike) or hasattr(path, "read") else list(path)
    return _read_all(inputs, options, on_error)  # type: ignore[arg-type]


def _read_all(inputs: list[Input], options: Options, on_error: OnError) -> Iterator[Dialogue]:
    with ExitStack() as open_files:
        directory = Directory()
        conversations: dict[str | int, list[tuple[Source, Reading]]] = {}
        for source in _sources(inputs, options.encoding, open_files, on_error):
            with _reporting(source.name, on_error):
                reading = plan_reading(source, options, directory)
                conversations.setdefault(reading.channel or len(conversations), []).append((source, reading))
            source.forget()
        for parts in conversations.values():
            dialogues = _read_parts(parts, on_error)
            yield from dialogues if len(parts) == 1 else _joined(list(dialogues))


def _sources(inputs: list[Input], encoding: str | None, open_files: ExitStack, on_error: OnError) -> Iterator[Source]:
    for one in inputs:
        files = []
        if isinstance(one, str | os.PathLike) and (Path(one).is_file() or Path(one).is_dir()):
            with _reporting(os.fspath(one), on_error):
                files = [Source.of(file, encoding) for file in files_in(Path(one))]
        else:
            with _reporting(str(getattr(one, "name", one) if hasattr(one, "read") else one), on_error):
                files = [_spooled(one, encoding, open_files)]
        for file in files:
            with _reporting(file.name, on_error):
                yield from sources_in(file, open_files)


def _spooled(pipe: Input, encoding: str | None, open_files: ExitStack) -> Source:
    """A stream can be read only once, so it is copied to a private folder."""
    stream = open_files.enter_context(Path(pipe).open("rb")) if isinstance(pipe, str | os.PathLike) else pipe  # noqa: SIM115
    copy = Path(open_files.enter_context(tempfile.TemporaryDirectory()), "input")
    with copy.open("wb") as target:
        shutil.copyfileobj(stream, target)
    return Source(str(getattr(stream, "name", "stream")).strip("<>"), lambda: copy.open("rb"), encoding)


def _read_parts(parts: list[tuple[Source, Reading]], on_error: OnError) -> Iterator[Dialogue]:
    for source, reading in parts:
        with _reporting(source.name, on_error):
            yield from reading.read()
        source.forget()


def _joined(parts: list[Dialogue]) -> Iterator[Dialogue]:
    """Parts may overlap, and then the later copy of a message counts."""
    if parts:
        messages = [message for part in parts for message in part.messages]
        distinct = {message.get("id", i): message for i, message in enumerate(messages)}
        has_ids = all("id" in message for message in messages)
        yield Dialogue(parts[0].id, oldest_first(list(distinct.values()), sort=has_ids), meta=parts[0].meta)


@contextmanager
def _reporting(name: str, on_error: OnError) -> Iterator[None]:
    try:
        yield
        return
    except InputError as error:
        cause = str(error)
    except OSError as error:
        cause = error.strerror or str(error)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
        cause = f"the zip is damaged or cut short ({error})"
    if on_error is None:
        raise InputError(f"{name}: {cause}")
    on_error(InputError(f"{name}: {cause}"))
