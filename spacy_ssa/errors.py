"""Errors that are the user's to fix, each one line long."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Input that cannot be used. The message names the place and the cause."""


class InputNote(UserWarning):
    """Something to know about input that was read."""


@contextmanager
def at(place: object) -> Iterator[None]:
    """Put `place` in front of any InputError raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def check_version(found: object, supported: int, what: str) -> None:
    if found != supported:
        raise InputError(
            f"{what} has format version {found!r}, and this spacy-ssa reads version {supported}: upgrade spacy-ssa"
        )
