"""`render`, with displaCy's conventions."""

import html
import sys
from collections.abc import Iterable, Mapping
from typing import Any

from ..dialogue import Dialogue
from ..errors import InputError, at
from ..json_shape import dialogue_from_json
from .figure import Figure
from .page import draw_page
from .style import Style
from .svg import draw_svg


def render(
    docs: Any,
    *,
    page: bool = False,
    minify: bool = False,
    jupyter: bool | None = None,
    options: Mapping[str, Any] | None = None,
    manual: bool = False,
) -> str | None:
    """One Doc or many as an SVG image, or with `page` as an interactive HTML page.

    With `manual`, `docs` are in the JSON shape. In a notebook, or with `jupyter`, the view is shown, not returned.
    """
    style = Style.of(options)
    is_one = isinstance(docs, Mapping | str) or hasattr(docs, "vocab") or not isinstance(docs, Iterable)
    figures = [Figure(_dialogue(doc, number, manual)) for number, doc in enumerate([docs] if is_one else docs, 1)]
    parts = draw_page(figures, style, minify=minify) if page else draw_svg(figures, style)
    markup = "".join(parts) if minify else "\n".join([*parts, ""])
    if jupyter or (jupyter is None and _in_notebook()):
        _show(markup, is_page=page)
        return None
    return markup


def _dialogue(doc: Any, number: int, manual: bool) -> Dialogue:
    if isinstance(doc, Dialogue):
        return doc
    if manual:
        with at(f"dialogue {number}"):
            return dialogue_from_json(doc)
    from spacy.tokens import Doc

    from ..annotations import get_dialogue

    if not isinstance(doc, Doc):
        raise InputError(f"render takes Docs, or the JSON shape with manual=True, not a {type(doc).__name__}")
    return get_dialogue(doc)


def _in_notebook() -> bool:
    if "IPython" not in sys.modules:
        return False
    from spacy.util import is_in_jupyter

    return is_in_jupyter()


def _show(markup: str, *, is_page: bool) -> None:
    from IPython.display import HTML, display

    if is_page:  # in a frame, so that its style and script stay out of the notebook's
        size = "width:100%;height:600px;border:0"
        markup = f'<iframe sandbox="allow-scripts" style="{size}" srcdoc="{html.escape(markup)}"></iframe>'
    # These classes keep MathJax from typesetting a message that has dollar signs.
    display(HTML(f'<div class="tex2jax_ignore mathjax_ignore">{markup}</div>'))
