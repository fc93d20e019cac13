"""A ready pipeline."""

from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from .errors import InputError
from .settings import FACTORY
from .tokenizing import blank_for_chat


def load(model: str | Path | None = None) -> Language:
    """The bundled parser with a tokenizer tuned for chat, or the pipeline at a path or package name."""
    if model is None:
        nlp = blank_for_chat()
        nlp.add_pipe(FACTORY)
        return nlp
    if not (Path(model, "config.cfg").is_file() or spacy.util.is_package(str(model))):
        raise InputError(f"{model}: this is neither a saved spaCy pipeline nor an installed one")
    nlp = spacy.load(model)
    get_parser(nlp)
    return nlp


def get_parser(nlp: Language) -> Any:
    """The pipeline's discourse parser, under whatever name it was added."""
    for name in nlp.pipe_names:
        if nlp.get_pipe_meta(name).factory == FACTORY:
            return nlp.get_pipe(name)
    raise InputError(f"the pipeline has no {FACTORY} component, only {nlp.pipe_names}")
