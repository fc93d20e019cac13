"""Wrapping text without a font at hand, by widths that are a little more than Helvetica's."""

import re
import unicodedata
from collections.abc import Iterator

_NARROW = {
    **dict.fromkeys("ijl'|", 0.26),
    **dict.fromkeys(" .,:;!ftI/\\[]", 0.31),
    **dict.fromkeys('r()-"`{}*', 0.38),
}
_WIDE = {**dict.fromkeys("mMW@%…", 0.98), "w": 0.76}
_WORD = re.compile(r" *[^ ]+")


class _Widths(dict[str, float]):
    def __missing__(self, character: str) -> float:
        if unicodedata.category(character) in ("Mn", "Me", "Cf"):
            width = 0.0
        elif character.isascii():
            width = 0.76 if character.isupper() or character == "&" else 0.58
        elif unicodedata.category(character).startswith("S"):
            width = 1.35
        else:
            width = 0.8 if character < "\u0900" else 1.05
        self[character] = width
        return width


_widths = _Widths(_NARROW | _WIDE)


def text_width(text: str, size: float) -> float:
    return size * sum(map(_widths.__getitem__, text))


def wrap(text: str, size: float, width: float, indent: float = 0) -> Iterator[str]:
    """Lines of at most `width`, less `indent` for the first. Only a word too long for any line is broken."""
    for paragraph in text.split("\n"):
        line, used = "", indent
        for word in _WORD.findall(paragraph):
            for part in word if text_width(word, size) > width else [word]:
                if used and used + text_width(part, size) > width:
                    yield line
                    line, used, part = "", 0, part.lstrip(" ")
                line += part
                used += text_width(part, size)
        yield line
        indent = 0
