"""What the configs do to a pipeline before it is saved."""

import copy
from collections.abc import Callable

from spacy.language import Language

from ..settings import FACTORY
from .corpus import vocab_like

_NEED_NO_STRINGS = {FACTORY, "tok2vec", "transformer"}


def create_before_to_disk() -> Callable[[Language], Language]:
    return _before_to_disk


def _before_to_disk(nlp: Language) -> Language:
    # spaCy cannot build an optimizer again from a block that has variables.
    nlp.config["training"]["optimizer"] = nlp.config.interpolate()["training"]["optimizer"]
    if not set(nlp.pipe_factories.values()) <= _NEED_NO_STRINGS:
        return nlp
    # `nlp.evaluate` has put the dev data's words and names in the vocabulary, which would be saved.
    saved, strings = copy.copy(nlp), nlp.vocab.strings
    saved.vocab = vocab_like(nlp.vocab, [strings[key] for key in nlp.vocab.vectors.key2row if key in strings])
    return saved
