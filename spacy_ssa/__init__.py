"""Discourse parsing of multi-party conversations for spaCy."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .annotations import Arc as Arc
    from .conversions import from_json as from_json
    from .conversions import to_arrays as to_arrays
    from .conversions import to_json as to_json
    from .conversions import to_networkx as to_networkx
    from .dialogue import Dialogue as Dialogue
    from .dialogue import Link as Link
    from .documents import make_doc as make_doc
    from .documents import set_edus as set_edus
    from .errors import InputError as InputError
    from .loading import load as load
    from .readers.reading import read as read
    from .viz.rendering import render as render
    from .viz.serving import serve as serve

# Names load on first use, so that importing the package imports neither spaCy nor torch.
_MODULE_OF = {
    "Arc": "annotations",
    "Dialogue": "dialogue",
    "InputError": "errors",
    "Link": "dialogue",
    "from_json": "conversions",
    "load": "loading",
    "make_doc": "documents",
    "read": "readers.reading",
    "render": "viz.rendering",
    "serve": "viz.serving",
    "set_edus": "documents",
    "to_arrays": "conversions",
    "to_json": "conversions",
    "to_networkx": "conversions",
}
__all__ = sorted(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f".{_MODULE_OF[name]}", __name__), name)
    return value


def __dir__() -> list[str]:
    return __all__
