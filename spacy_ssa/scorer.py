"""The scores that `spacy train` and `spacy evaluate` see."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.training import Example

from . import metrics
from .annotations import get_dialogue, get_offsets, has_units
from .errors import InputError


def check_units(example: Example) -> None:
    predicted, gold = get_offsets(example.predicted), get_offsets(example.reference)
    if predicted != gold:
        number = next((i for i, (a, b) in enumerate(zip(predicted, gold)) if a != b), min(len(predicted), len(gold)))
        raise InputError(
            f"dialogue {get_dialogue(example.reference).id!r}: predicted and gold units differ from unit "
            f"{number + 1} on. Read the data with spacy-ssa.Corpus.v1, or write it with spacy-ssa convert"
        )


def score_examples(examples: Iterable[Example], **_: Any) -> dict[str, Any]:
    """`ssa_link_f` and `ssa_rel_f` follow the paper's protocol. A score with no gold data is None."""
    annotated = [example for example in examples if has_units(example.reference)]
    for example in annotated:
        check_units(example)
    counts = metrics.total(metrics.count(get_dialogue(eg.reference), get_dialogue(eg.predicted)) for eg in annotated)
    scores: dict[str, Any] = {}
    for protocol in metrics.PROTOCOLS:
        for measure in ("link", "rel"):
            score = metrics.score(counts, protocol, measure)
            prefix = "ssa" if protocol == "paper" else f"ssa_{protocol}"
            scores[f"{prefix}_{measure}_f"] = score.f1 if score.gold else None
    scores["ssa_per_type"] = {label: dict(zip("prf", score)) for label, score in metrics.by_label(counts).items()}
    return scores


def make_scorer() -> Callable:
    return score_examples
