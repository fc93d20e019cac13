"""The field's common JSON shape: {"id", "edus", "relations"}."""

from collections.abc import Mapping
from typing import Any, get_args

from .dialogue import Dialogue, Link, Source
from .errors import InputError, at, check_version
from .messages import as_id, clean_messages, plain

FORMAT_VERSION = 1
_OWN_KEYS = ("id", "edus", "relations", "ssa")


def dialogue_to_json(dialogue: Dialogue) -> dict[str, Any]:
    data = {
        "id": dialogue.id,
        "edus": [dict(message) for message in dialogue.messages],
        "relations": [_relation(link) for link in dialogue.arcs],
        **{key: value for key, value in dialogue.meta.items() if key not in _OWN_KEYS},
    }
    if dialogue.questions is not None:
        data["ssa"] = {
            "version": FORMAT_VERSION,
            "questions": dialogue.questions,
            "labels": dialogue.labels,
            "answer_labels": dialogue.answer_labels,
        }
    return data


def dialogue_from_json(data: Any) -> Dialogue:
    """A checked Dialogue. Keys beyond the shape's own go to `meta`."""
    if not isinstance(data, Mapping) or not isinstance(data.get("edus"), list):
        raise InputError("expected an object with a list of 'edus'")
    relations = data.get("relations") or []
    if not isinstance(relations, list):
        raise InputError("'relations' must be a list")
    dialogue = Dialogue(
        id=as_id(data.get("id"), "id"),
        messages=clean_messages(data["edus"]),
        meta=plain({key: value for key, value in data.items() if key not in _OWN_KEYS}),
    )
    for number, relation in enumerate(relations, 1):
        with at(f"relation {number}"):
            dialogue.arcs.append(_link(relation, len(dialogue.messages)))
    if data.get("ssa") is not None:
        with at("'ssa'"):
            _read_parser_notes(data["ssa"], dialogue)
    return dialogue


def _relation(link: Link) -> dict[str, Any]:
    relation = {"x": link.head, "y": link.dep, "type": link.label}
    if link == Link(link.head, link.dep, link.label):
        return relation
    return {**relation, "score": link.score, "label_score": link.label_score, "source": link.source}


def _link(relation: Any, size: int) -> Link:
    if not isinstance(relation, Mapping) or "x" not in relation or "y" not in relation:
        raise InputError("expected an object with 'x', 'y' and 'type'")
    label, source = plain(relation.get("type")), relation.get("source", "gold")
    if not isinstance(label, str | None):
        raise InputError(f"'type' must be a string or null, not {label!r}")
    if source not in get_args(Source):
        raise InputError(f"'source' must be one of {', '.join(get_args(Source))}, not {source!r}")
    head, dep = (_index(relation[key], repr(key), size) for key in "xy")
    return Link(head, dep, label or None, _score(relation, "score"), _score(relation, "label_score"), source)


def _index(value: Any, name: str, size: int) -> int:
    value = plain(value)
    if type(value) not in (int, float) or value != int(value) or not 0 <= value < size:
        raise InputError(f"{name} is {value!r}, which is not an index into the {size} 'edus'")
    return int(value)


def _score(relation: Mapping[str, Any], key: str) -> float:
    value = plain(relation.get(key))
    if value is not None and type(value) not in (int, float):
        raise InputError(f"{key!r} must be a number, not {value!r}")
    return 1.0 if value is None else float(value)


def _read_parser_notes(notes: Any, dialogue: Dialogue) -> None:
    if not isinstance(notes, Mapping):
        raise InputError("expected an object")
    check_version(notes.get("version"), FORMAT_VERSION, "it")
    questions, *labels = (notes.get(key) for key in ("questions", "labels", "answer_labels"))
    if not isinstance(questions, list) or not all(isinstance(names, list | None) for names in labels):
        raise InputError("'questions', 'labels' and 'answer_labels' must be lists")
    dialogue.questions = [_index(i, "a question", len(dialogue.messages)) for i in questions]
    dialogue.labels, dialogue.answer_labels = (names and [plain(str(name)) for name in names] for names in labels)
