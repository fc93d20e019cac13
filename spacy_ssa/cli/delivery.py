"""Sending a command's output to standard output or a file."""

import sys
from collections.abc import Iterable, Sized
from pathlib import Path

from ..files import replacing
from .report import note


def deliver(chunks: Iterable[bytes], output: Path | None, failures: Sized) -> None:
    """`failures` grows as the chunks are made. If it has any, a file that exists is not replaced."""
    if output is None:
        for chunk in chunks:
            sys.stdout.buffer.write(chunk)
            sys.stdout.buffer.flush()
        return
    beside = output.with_name(f"{output.stem}.partial{output.suffix}")
    keeps_old = output.is_file()
    with replacing(output, instead=lambda: beside if keeps_old and failures else None) as stream:
        stream.writelines(chunks)
    if keeps_old and failures:
        note(f"note: {output} is unchanged, and what could be parsed is in {beside}")
