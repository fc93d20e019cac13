"""A Doc to and from other forms."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from .annotations import get_dialogue
from .documents import build_doc
from .json_shape import dialogue_from_json, dialogue_to_json


def to_json(doc: Doc) -> dict[str, Any]:
    """The Doc's units and arcs as {"id", "edus", "relations"}."""
    return deepcopy(dialogue_to_json(get_dialogue(doc)))


def from_json(nlp: Language, data: Mapping[str, Any]) -> Doc:
    """A Doc with the units and arcs of one dialogue in the JSON shape. It is not parsed again."""
    return build_doc(nlp.tokenizer, dialogue_from_json(data))
