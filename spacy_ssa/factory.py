"""The `ssa_parser` factory. Every spaCy pipeline imports this file, so it leaves the network for later."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from thinc.api import Model

from . import annotations  # noqa: F401 (registers the extensions)
from .dialogue import ANSWER_LABELS
from .settings import FACTORY


@Language.factory(
    FACTORY,
    assigns=["doc._.edus", "doc._.discourse_arcs"],
    default_config={
        "model": {"@architectures": "spacy-ssa.Bundled.v1"},
        "answer_labels": list(ANSWER_LABELS),
        "min_score": 0.0,
        "precision": "auto",
        "scorer": {"@scorers": "spacy-ssa.Scorer.v1"},
    },
    default_score_weights={"ssa_link_f": 0.5, "ssa_rel_f": 0.5},
)
def make_ssa_parser(
    nlp: Language,
    name: str,
    model: Model,
    answer_labels: list[str],
    min_score: float,
    precision: str,
    scorer: Callable | None,
) -> Any:
    from .pipe import SSAParser

    return SSAParser(
        nlp.vocab,
        model,
        name,
        answer_labels=answer_labels,
        min_score=min_score,
        precision=precision,
        scorer=scorer,
    )
