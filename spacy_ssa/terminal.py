"""Keeping users' text from acting on a terminal."""

import re

# Control codes, and the marks that reorder the text around them.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """`text` on one line, with each control character spelt as an escape."""
    return _ACTIVE.sub(lambda match: ascii(match[0])[1:-1], text)
