"""A ready pipeline."""

from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokenizer import Tokenizer

from .errors import InputError
from .factory import FACTORY


def load(model: str | Path | None = None) -> Language:
    """The bundled parser with a tokenizer tuned for chat, or the pipeline at a path or package name."""
    if model is None:
        nlp = blank("en")
        nlp.add_pipe(FACTORY)
        return nlp
    if not (Path(model, "config.cfg").is_file() or spacy.util.is_package(str(model))):
        raise InputError(f"{model}: this is neither a saved spaCy pipeline nor an installed one")
    nlp = spacy.load(model)
    parser_name(nlp)
    return nlp


def blank(lang: str) -> Language:
    """An empty pipeline that tokenises many short lines quickly."""
    try:
        nlp = spacy.blank(lang)
    except ImportError as error:
        raise InputError(f"spaCy cannot load the language {lang!r}: {error}") from None
    if isinstance(nlp.tokenizer, Tokenizer):
        tune_for_lines(nlp.tokenizer)
    return nlp


def tune_for_lines(tokenizer: Tokenizer) -> None:
    """A tokenizer stops caching words after a text's first special case, and a line break is one."""
    tokenizer.rules = {text: rule for text, rule in tokenizer.rules.items() if text != "\n"}


def parser_name(nlp: Language) -> str:
    """The name under which `nlp` holds its discourse parser."""
    for name in nlp.pipe_names:
        if nlp.get_pipe_meta(name).factory == FACTORY:
            return name
    raise InputError(f"the pipeline has no {FACTORY} component, only {nlp.pipe_names}")
