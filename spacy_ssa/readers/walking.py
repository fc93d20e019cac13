"""The files that a path stands for: itself, or what is in a folder or a zip."""

import os
import re
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path, PurePath

from ..errors import InputError
from .source import Source

MAX_UNPACKED_BYTES = 2**31
# What exports carry beside their messages.
_ATTACHMENT = re.compile(
    r".*\.(?:jpe?g|png|gif|webp|svg|ico|heic|tgs|mp[34]|m4a|mov|webm|3gp|ogg|opus|wav|aac|pdf|docx?|xlsx?|pptx?|"
    r"vcf|vcard|html?|css|js|woff2?|ttf)|(?:users|org_users|channels|groups|dms|mpims|integration_logs|canvases|"
    r"lists|file_conversations|huddle_transcripts|content_flags|canvas_in_the_conversation)\.json|thumbs\.db|desktop\.ini",
    re.IGNORECASE,
)


def _is_wanted(relative: PurePath) -> bool:
    hidden = any(part.startswith(".") or part == "__MACOSX" for part in relative.parts)
    return not hidden and not _ATTACHMENT.fullmatch(relative.name)


def _in_order(name: object) -> list[str]:
    """Part 2 comes before part 10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", str(name))]


def files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = (Path(folder, name) for folder, _, names in os.walk(path, onerror=_raise) for name in names)
    files = sorted((f for f in found if _is_wanted(f.relative_to(path)) and f.is_file()), key=_in_order)
    if not files:
        raise InputError("this folder has no chat files")
    return files


def _raise(error: OSError) -> None:
    raise error


def sources_in(file: Source, open_files: ExitStack) -> Iterator[Source]:
    """The file, or the members of a zip. A zip inside a zip is an attachment."""
    with file.open() as stream:
        if stream.read(4) not in (b"PK\x03\x04", b"PK\x05\x06"):
            yield file
            return
    archive = open_files.enter_context(zipfile.ZipFile(open_files.enter_context(file.open())))
    if "[Content_Types].xml" in archive.namelist():
        raise InputError("this is an Office file: save it as CSV or plain text")
    members = [m for m in archive.infolist() if not m.is_dir() and _is_wanted(PurePath(m.filename))]
    members = [m for m in members if not m.filename.lower().endswith(".zip")]
    if (size := sum(member.file_size for member in members)) > MAX_UNPACKED_BYTES:
        raise InputError(f"it unpacks to {size:,} bytes, past the limit of 2 GiB: unpack it and give the folder")
    if not members:
        raise InputError("this zip has no chat files")
    if any(member.flag_bits & 1 for member in members):
        raise InputError("this zip needs a password: unpack it and give the folder")
    archive.filename = file.name
    root = zipfile.Path(archive)
    for name in sorted({member.filename for member in members}, key=_in_order):
        yield Source.of(root / name, file.encoding)
