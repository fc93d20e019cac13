"""displaCy's options, and a look for each relation."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from itertools import chain, cycle
from typing import Any, NamedTuple

from ..errors import InputError

# Okabe and Ito's colours, which readers with any common colour blindness can tell apart. Past these
# the line's pattern changes too.
GREY, GREEN, ORANGE, BLUE, PURPLE, RED, SKY = (
    "#7d838c",
    "#009e73",
    "#e69f00",
    "#0072b2",
    "#cc79a7",
    "#d55e00",
    "#56b4e9",
)
_COLORS = (GREY, GREEN, ORANGE, BLUE, PURPLE, RED, SKY)
THREAD_HUES = (212, 38, 150, 320, 262, 8, 182, 72)
# The bundled model's labels keep their look from one picture to the next.
_USUAL = (
    *("Comment", "QAP", "Clarification_question", "Continuation", "Acknowledgement", "Q-Elab", "Elaboration"),
    *("Background", "Result", "Explanation", "Contrast", "Conditional", "Correction", "Alternation"),
    *("Narration", "Parallel"),
)
_COLOR = re.compile(r"#[0-9a-fA-F]{3,8}|[a-zA-Z]+|(?:rgb|hsl)a?\([\d\s.,%/]+\)")
_FONT = re.compile(r"(?:[\w ,-]|'[\w -]+'|\"[\w -]+\")+")


class Look(NamedTuple):
    color: str
    line: str = "solid"


_LOOKS = [Look(color, line) for line in ("solid", "dashed", "dotted") for color in _COLORS]


@dataclass
class Style:
    """docs/visualisation.md describes each option."""

    compact: bool = False
    color: str | None = None
    bg: str | None = None
    font: str = "Helvetica, Arial, 'Liberation Sans', sans-serif"
    colors: Mapping[str, str] = field(default_factory=dict)
    distance: float = 14
    word_spacing: float = 6
    offset_x: float = 16
    arrow_stroke: float = 1.6
    arrow_width: float = 8
    width: float = 520
    title: str | None = None

    @classmethod
    def of(cls, options: Mapping[str, Any] | None) -> "Style":
        """Like displaCy, this passes over the options that it has no use for."""
        given = {f.name: options[f.name] for f in fields(cls) if options and options.get(f.name) is not None}
        style = cls(**{**({"distance": 9, "word_spacing": 2} if given.get("compact") else {}), **given})
        for color in filter(None, (style.color, style.bg, *style.colors.values())):
            if not _COLOR.fullmatch(str(color)):
                raise InputError(f"{color!r} is not a colour")
        if not _FONT.fullmatch(str(style.font)):
            raise InputError(f"{style.font!r} is not a list of font names")
        for name in (f.name for f in fields(cls) if f.type is float):
            if not isinstance(value := getattr(style, name), int | float) or not 0 <= value <= 10_000:
                raise InputError(f"the option {name!r} must be a number of pixels, not {value!r}")
        return style

    def looks(self, kinds: Iterable[str]) -> dict[str, Look]:
        """In the legend's order."""
        kinds = set(kinds)
        looks = {kind: look for kind, look in zip(_USUAL, _LOOKS) if kind in kinds}
        free = chain([look for look in _LOOKS if look not in looks.values()], cycle(_LOOKS))
        looks |= dict(zip(sorted(kinds - set(looks)), free))
        return {kind: Look(self.colors[kind]) if kind in self.colors else look for kind, look in looks.items()}
