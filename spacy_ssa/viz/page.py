"""The view as one self-contained page.

Messages are the rows of a CSS grid and each arc spans its own, so arcs follow the text at any width.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files

from .figure import Figure, clock_time, escape, short_label
from .measure import text_width
from .style import THREAD_HUES, Look, Style

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline' 'unsafe-eval'"


def draw_page(
    figures: Sequence[Figure], style: Style, *, looks: Mapping[str, Look] | None = None, minify: bool = False
) -> list[str]:
    """The page's elements, for the caller to join."""
    counts = Counter(mark.kind for figure in figures for mark in figure.marks)
    looks = looks or style.looks(counts)
    kinds = {kind: number for number, kind in enumerate(looks)}
    title = escape(style.title or (figures[0].title if len(figures) == 1 else "") or "Discourse structure")
    return [
        '<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f'<link rel="icon" href="data:,"><title>{title}</title>',
        f"<style>{_asset('page.css', minify)}{_variables(style, looks)}</style></head><body>",
        f'<header><h1 dir="auto">{title}</h1><div class="legend" role="group" aria-label="Relations to show">',
        *(
            f'<label class="k{number}"><input type="checkbox" value="{number}" checked><i></i>'
            f"<bdi>{escape(short_label(kind))}</bdi><small>{counts[kind]}</small></label>"
            for kind, number in kinds.items()
        ),
        '</div><label class="score">Score at least <input type="range" min="0" max="1" step="0.05" value="0">',
        "<output>0.00</output></label></header><main>",
        *(
            part
            for figure in figures
            for part in _section(figure, kinds, is_titled=len(figures) > 1 or bool(style.title))
        ),
        "</main><footer>Hover over or focus a message to see its arcs and thread. Keys: ↑ ↓ move, ← goes to the ",
        "parent, → to a response, Enter shows one thread, Esc shows all.</footer>",
        f"<script>{_asset('page.js', minify)}</script></body></html>",
    ]


def _asset(name: str, minify: bool) -> str:
    text = files(__package__).joinpath(name).read_text(encoding="utf-8")
    return re.sub(r"/\*.*?\*/|\n\s*", " ", text) if minify else text


def _variables(style: Style, looks: Mapping[str, Look]) -> str:
    lengths = {
        "distance": style.distance,
        "spacing": style.word_spacing,
        "offset": style.offset_x,
        "stroke": round(style.arrow_stroke),
        "arrow": style.arrow_width,
        "radius": 0 if style.compact else 7,
    }
    values = {"font": style.font, "ink": style.color, "paper": style.bg} | {k: f"{v}px" for k, v in lengths.items()}
    rules = [f":root{{{''.join(f'--{name}:{value};' for name, value in values.items() if value)}}}"]
    rules += [f".k{number}{{--color:{look.color};--line:{look.line}}}" for number, look in enumerate(looks.values())]
    rules += [f".t{number}{{--thread:hsl({hue} 60% 50%)}}" for number, hue in enumerate(THREAD_HUES)]
    return "".join(rules)


def _section(figure: Figure, kinds: Mapping[str, int], *, is_titled: bool) -> Iterator[str]:
    label_width = max((text_width(short_label(text), 11) for text in {mark.text for mark in figure.marks}), default=0)
    sizes = f"--lanes:{figure.lane_count};--label:{label_width + 14:.0f}px;--rows:{len(figure.messages)}"
    yield f'<section style="{sizes}"><div class="bar">'
    if is_titled:
        yield f'<h2 dir="auto">{escape(figure.title)}</h2>'
    yield f'<span class="summary">{_summary(figure)}</span><label>Thread <select><option value="">all</option>'
    for number, thread in enumerate(figure.threads, 1):
        opening = escape(figure.messages[thread[0]]["text"][:36])
        yield f'<option value="{number}">T{number} ({len(thread)}) {opening}</option>'
    yield '</select></label></div><div class="grid" role="list">'
    responds: dict[int, str] = {}
    for mark in figure.marks:
        responds[mark.dep] = f"{responds.get(mark.dep, '')}{mark.text} to message {mark.head}. "
    for i in range(len(figure.messages)):
        yield _message(figure, i, responds.get(i))
    arcs = zip(figure.marks, figure.lanes, figure.slots)
    for mark, lane, slot in sorted(arcs, key=lambda arc: -abs(arc[0].dep - arc[0].head)):
        is_back = mark.head >= mark.dep
        place = f"--lane:{lane + 1};--from:{max(figure.arcs_into[mark.head], 1)};--to:{slot}"
        rows = f"{min(mark[:2]) + 1}/{max(mark[:2]) + 1}"
        yield (
            f'<div class="arc k{kinds[mark.kind]}{" back" * is_back}" style="grid-row:{rows};{place}" '
            f'aria-hidden="true" data-head="{mark.head}" data-dep="{mark.dep}" '
            f'data-kind="{kinds[mark.kind]}" data-score="{mark.score}">'
            f'<bdi title="{escape(mark.text)}, score {mark.score:.2f}">{escape(short_label(mark.text))}</bdi></div>'
        )
    yield "</div></section>"


def _summary(figure: Figure) -> str:
    counts = (
        (len(figure.messages), "message"),
        (len(figure.threads), "thread"),
        (len(figure.open), "open question"),
    )
    return " · ".join(f"{count:,} {noun}{'s' * (count != 1)}" for count, noun in counts)


def _message(figure: Figure, i: int, responds: str | None) -> str:
    message, thread = figure.messages[i], figure.thread_of.get(i)
    tint = f" t{(thread - 1) % len(THREAD_HUES)}" if thread else ""
    description = f' aria-description="{escape(responds)}"' if responds else ""
    speaker = f'<bdi class="speaker">{escape(message["speaker"])}</bdi> ' if message["speaker"] else ""
    badge = ' <mark class="open">open question</mark>' if i in figure.open else ""
    tag = f"<b>T{thread}</b>" if thread and len(figure.threads) > 1 else ""
    return (
        f'<div class="message{tint}" role="listitem" tabindex="{-bool(i)}" data-thread="{thread or ""}"{description} '
        f'style="grid-row:{i + 1};--into:{max(figure.arcs_into[i], 1)}"><small>{i}</small>'
        f'<p>{speaker}<bdi class="text">{escape(message["text"])}</bdi>{badge}</p>'
        f"<small><time>{escape(clock_time(message))}</time>{tag}</small></div>"
    )
