"""The view as one SVG image, with no script."""

import colorsys
import html
from collections.abc import Iterator, Sequence
from itertools import accumulate

from .figure import Figure, escape, short_label, visible
from .measure import text_width, wrap
from .style import THREAD_HUES, Look, Style

_SIZE, _SMALL, _LINE = 13, 10.5, 17
_SLOT, _FIRST_SLOT = 18, 11  # the arcs into a message, from its top
_PADDING, _NUMBER_WIDTH, _TAG_WIDTH = 9, 26, 30
_OPEN = "open question"
_DASHES = {"solid": "", "dashed": ' stroke-dasharray="5 3"', "dotted": ' stroke-dasharray="1.5 2.5"'}
_LARGEST_GUTTER = 320


def draw_svg(figures: Sequence[Figure], style: Style) -> list[str]:
    """The image's elements, for the caller to join."""
    return _Canvas(figures, style).draw()


def _isolated(text: str) -> str:
    """Right-to-left text keeps to its own place in the line."""
    return html.escape(text) if text.isascii() else f"\u2068{html.escape(text)}\u2069"


def _shade(thread: int, lightness: float) -> str:
    channels = colorsys.hls_to_rgb(THREAD_HUES[(thread - 1) % len(THREAD_HUES)] / 360, lightness, 0.6)
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in channels)


class _Canvas:
    def __init__(self, figures: Sequence[Figure], style: Style) -> None:
        self.figures, self.style = figures, style
        self.looks = style.looks(mark.kind for figure in figures for mark in figure.marks)
        self.ink, self.paper = style.color or "#1c2128", style.bg or "#ffffff"
        labels = {mark.text for figure in figures for mark in figure.marks}
        lanes = max((figure.lane_count for figure in figures), default=1)
        self.lane_width = max(4, min(style.distance, _LARGEST_GUTTER / lanes))
        self.labels_x = style.offset_x + lanes * self.lane_width
        label_width = max((text_width(short_label(label), _SMALL) for label in labels), default=0)
        self.cards_x = round(self.labels_x + label_width + 16 + style.arrow_width)
        self.text_width = max(style.width, 160)
        self.card_width = _NUMBER_WIDTH + self.text_width + _TAG_WIDTH + 2 * _PADDING
        self.width = self.cards_x + self.card_width + style.offset_x
        self.y = 12.0

    def draw(self) -> list[str]:
        body = [*self._title(self.style.title or "", 16)]
        for figure in self.figures:
            body += self._figure(figure)
        body += self._legend()
        size = f'width="{self.width:.0f}" height="{self.y:.0f}"'
        return [
            f'<svg xmlns="http://www.w3.org/2000/svg" class="spacy-ssa" {size} '
            f'viewBox="0 0 {self.width:.0f} {self.y:.0f}" '
            f'role="img" direction="ltr" font-family="{html.escape(self.style.font)}" font-size="{_SIZE}" '
            f'fill="{self.ink}" style="max-width:100%;height:auto">',
            f"<title>{escape(self.style.title or 'Discourse structure')}</title>",
            f'<rect {size} fill="{self.paper}"/>',
            *body,
            "</svg>",
        ]

    def _title(self, title: str, size: int) -> Iterator[str]:
        for line in wrap(visible(title), size * 1.1, self.width - 2 * self.style.offset_x) if title else ():
            self.y += size + 6
            at = f'x="{self.style.offset_x}" y="{self.y - 6:.1f}"'
            yield f'<text {at} font-size="{size}" font-weight="bold">{_isolated(line)}</text>'
        self.y += 4 * bool(title)

    def _figure(self, figure: Figure) -> Iterator[str]:
        yield from self._title(figure.title, 14)
        rows = [self._lines(figure, i) for i in range(len(figure.messages))]
        heights = [max(len(lines) * _LINE, max(figure.arcs_into[i], 1) * _SLOT) + 12 for i, lines in enumerate(rows)]
        tops = list(accumulate((height + self.style.word_spacing for height in heights), initial=self.y))
        for i, lines in enumerate(rows):
            yield self._card(figure, i, lines, tops[i], heights[i])
        # The longest go first, so that in a shared lane each shows its colour down to its own branch.
        for k in sorted(range(len(figure.marks)), key=lambda k: -abs(figure.marks[k].dep - figure.marks[k].head)):
            mark = figure.marks[k]
            start = tops[mark.head] + _FIRST_SLOT + max(figure.arcs_into[mark.head], 1) * _SLOT - 4
            end = tops[mark.dep] + _FIRST_SLOT + figure.slots[k] * _SLOT
            x = self.labels_x - (figure.lanes[k] + 1) * self.lane_width
            yield self._arc(x, start, end, short_label(mark.text), self.looks[mark.kind])
        self.y = tops[-1] + 10

    def _lines(self, figure: Figure, i: int) -> list[str]:
        """The markup of each line of a message."""
        message = figure.messages[i]
        names = list(wrap(visible(message["speaker"]), _SIZE * 1.1, self.text_width)) if message["speaker"] else []
        indent = text_width(names[-1], _SIZE * 1.1) + 8 if names else 0
        texts = list(wrap(visible(message["text"]), _SIZE, self.text_width, indent))
        lines = [f'<tspan font-weight="bold">{_isolated(name)}</tspan>' for name in names] or [""]
        lines[-1] += f'<tspan dx="{8 * bool(names)}">{_isolated(texts[0])}</tspan>'
        lines += map(_isolated, texts[1:])
        if i in figure.open:
            used = text_width(texts[-1], _SIZE) + indent * (len(texts) == 1)
            fits = used + text_width(_OPEN, _SMALL * 1.1) + 10 <= self.text_width
            lines += [""] * (not fits)
            lines[-1] += (
                f'<tspan dx="{10 * fits}" font-size="{_SMALL}" font-weight="bold" fill="#c24e00">{_OPEN}</tspan>'
            )
        return lines

    def _card(self, figure: Figure, i: int, lines: list[str], top: float, height: float) -> str:
        thread, x, baseline = figure.thread_of.get(i), self.cards_x, top + 19.5
        color = _shade(thread, 0.5) if thread else "#8b929c"
        small = f'y="{baseline:.1f}" font-size="{_SMALL}" text-anchor="end" fill-opacity="0.65"'
        parts = [
            f'<rect x="{x}" y="{top:.1f}" width="{self.card_width}" height="{height}" rx="4" '
            f'fill="{color}" fill-opacity="0.12"/>',
            f'<rect x="{x}" y="{top:.1f}" width="3" height="{height}" fill="{color}"/>' if thread else "",
            f'<text x="{x + _NUMBER_WIDTH + 2}" {small}>{i}</text>',
            *(
                f'<text x="{x + _NUMBER_WIDTH + _PADDING}" y="{baseline + n * _LINE:.1f}" '
                f'xml:space="preserve">{line}</text>'
                for n, line in enumerate(lines)
            ),
            f'<text x="{x + self.card_width - 7}" {small}>T{thread}</text>'
            if thread and len(figure.threads) > 1
            else "",
        ]
        return f'<g class="ssa-message">{"".join(parts)}</g>'

    def _arc(self, x: float, start: float, end: float, label: str, look: Look) -> str:
        tip, arrow = self.cards_x, self.style.arrow_width
        radius = 0 if self.style.compact else min(7, abs(end - start) / 2, self.labels_x - x)
        turn = radius if end > start else -radius
        width = text_width(label, _SMALL) + 10
        left = tip - arrow - 4 - width
        path = (
            f"M{tip},{start:.1f}H{x + radius:.1f}q{-radius:.1f},0 {-radius:.1f},{turn:.1f}"
            f"V{end - turn:.1f}q0,{turn:.1f} {radius:.1f},{turn:.1f}H{tip - arrow}"
        )
        return (
            f'<g class="ssa-arc"><path d="{path}" {self._stroke(look)}/>'
            f'<path d="M{tip},{end:.1f}l{-arrow},{-arrow / 2}v{arrow}z" fill="{look.color}"/>'
            f'<rect x="{left:.1f}" y="{end - 7.5:.1f}" width="{width:.1f}" height="15" rx="7.5" fill="{self.paper}" '
            f'stroke="{look.color}"/><text x="{left + width / 2:.1f}" y="{end + 3.6:.1f}" font-size="{_SMALL}" '
            f'text-anchor="middle">{_isolated(label)}</text></g>'
        )

    def _stroke(self, look: Look) -> str:
        return f'fill="none" stroke="{look.color}" stroke-width="{self.style.arrow_stroke}"{_DASHES[look.line]}'

    def _legend(self) -> Iterator[str]:
        x = self.style.offset_x
        for kind, look in self.looks.items():
            width = 26 + text_width(short_label(kind), 11.5) + 14
            if x + width > self.width:
                x, self.y = self.style.offset_x, self.y + 19
            yield (
                f'<g class="ssa-legend"><path d="M{x:.1f},{self.y + 6:.1f}h21" {self._stroke(look)}/>'
                f'<text x="{x + 26:.1f}" y="{self.y + 10:.1f}" font-size="11.5">'
                f"{_isolated(short_label(kind))}</text></g>"
            )
            x += width
        self.y += 24
