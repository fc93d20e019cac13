"""A Doc to and from other forms."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy
from spacy.language import Language
from spacy.tokens import Doc

from .annotations import get_dialogue
from .documents import build_doc
from .errors import InputError
from .json_shape import dialogue_from_json, dialogue_to_json

if TYPE_CHECKING:
    import networkx


def to_json(doc: Doc) -> dict[str, Any]:
    """The Doc's units and arcs as {"id", "edus", "relations"}."""
    return deepcopy(dialogue_to_json(get_dialogue(doc)))


def from_json(nlp: Language, data: Mapping[str, Any]) -> Doc:
    """A Doc with the units and arcs of one dialogue in the JSON shape. It is not parsed again."""
    return build_doc(nlp.tokenizer, dialogue_from_json(data))


def to_networkx(doc: Doc) -> "networkx.DiGraph":
    """A node for each unit, by index and with its message's fields, and an edge from each head to its dependent."""
    import networkx

    dialogue = get_dialogue(doc)
    graph = networkx.DiGraph(id=dialogue.id)
    graph.add_nodes_from(enumerate(deepcopy(dialogue.messages)))
    graph.add_edges_from((arc.head, arc.dep, dict(zip(arc._fields[2:], arc[2:]))) for arc in dialogue.arcs)
    return graph


class ArcArrays(NamedTuple):
    edge_index: numpy.ndarray  # (2, arcs): heads, then dependents
    edge_type: numpy.ndarray  # (arcs,) index into `labels`, or -1 for no label
    edge_score: numpy.ndarray  # (arcs,)
    labels: tuple[str, ...]
    num_nodes: int


def to_arrays(doc: Doc, labels: Sequence[str] | None = None) -> ArcArrays:
    """The arcs as a graph network takes them.

    `labels` numbers the edge types. It defaults to those of the model that parsed `doc`, so that
    the numbers mean the same in every Doc, or for a Doc that no model parsed, to its own, sorted.
    """
    dialogue = get_dialogue(doc)
    used = {arc.label for arc in dialogue.arcs if arc.label is not None}
    names = tuple(labels if labels is not None else dialogue.labels or sorted(used))
    if missing := used - set(names):
        raise InputError(f"the Doc has labels that are not in `labels`: {sorted(missing)}")
    number = {None: -1} | {name: i for i, name in enumerate(names)}
    return ArcArrays(
        numpy.array([arc[:2] for arc in dialogue.arcs], dtype=numpy.int64).reshape(-1, 2).T.copy(),
        numpy.array([number[arc.label] for arc in dialogue.arcs], dtype=numpy.int64),
        numpy.array([arc.score for arc in dialogue.arcs], dtype=numpy.float32),
        names,
        len(dialogue.messages),
    )
