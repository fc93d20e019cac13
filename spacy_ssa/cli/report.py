"""One-line messages on standard error."""

import sys

from ..terminal import printable


def note(message: str) -> None:
    print(printable(message), file=sys.stderr)


def report(error: Exception) -> None:
    names_file = isinstance(error, OSError) and error.filename
    note(f"error: {error.filename}: {error.strerror}" if names_file else f"error: {error}")  # type: ignore[attr-defined]
