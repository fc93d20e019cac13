"""Predicted dialogues to set beside gold ones."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ..dialogue import Dialogue
from ..errors import InputError
from ..messages import without_replies
from ..training.gold_files import read_gold
from ..training.mending import content
from ..training.public_corpora import MOLWENI_SPELLING

if TYPE_CHECKING:
    from spacy.language import Language


def predict(nlp: "Language", gold: Sequence[Dialogue]) -> list[Dialogue]:
    """Parse the units, speakers and times of `gold`. Only a teacher is shown its arcs."""
    from ..annotations import get_dialogue
    from ..documents import build_doc
    from ..loading import get_parser

    is_teacher = get_parser(nlp).is_teacher
    inputs = (Dialogue(d.id, without_replies(d.messages), d.arcs if is_teacher else []) for d in gold)
    docs = (build_doc(nlp.tokenizer, dialogue) for dialogue in inputs)
    return [get_dialogue(doc) for doc in nlp.pipe(docs)]


def read_predictions(path: Path, gold: Sequence[Dialogue]) -> list[Dialogue]:
    """Another system's output, in the order of `gold`. It may come in any order if its texts are the same."""
    predicted = read_gold(path).dialogues
    if len(predicted) != len(gold):
        raise InputError(f"{path}: it has {len(predicted)} dialogues, and the gold data has {len(gold)}")
    by_content: dict[tuple[str, ...], list[Dialogue]] = {}
    for dialogue in reversed(predicted):
        by_content.setdefault(content(dialogue), []).append(dialogue)
    if sorted(map(content, predicted)) == sorted(map(content, gold)):
        return [by_content[content(dialogue)].pop() for dialogue in gold]
    for number, (ours, theirs) in enumerate(zip(gold, predicted), 1):
        if len(ours.messages) != len(theirs.messages) or (ours.id and theirs.id and ours.id != theirs.id):
            raise InputError(
                f"{path}: dialogue {number} (id {theirs.id!r}, {len(theirs.messages)} units) is not "
                f"the gold data's (id {ours.id!r}, {len(ours.messages)} units)"
            )
    return predicted


def spelt_like(gold: Sequence[Dialogue], predicted: Sequence[Dialogue]) -> list[Dialogue]:
    """Where the two sides use different public spellings of one label, take the gold side's."""
    used = {arc.label for dialogue in gold for arc in dialogue.arcs if arc.label}
    in_gold = {MOLWENI_SPELLING.get(label, label): label for label in sorted(used)}

    def spell(label: str | None) -> str | None:
        return label if not label or label in used else in_gold.get(MOLWENI_SPELLING.get(label, label), label)

    return [replace(d, arcs=[arc._replace(label=spell(arc.label)) for arc in d.arcs]) for d in predicted]
