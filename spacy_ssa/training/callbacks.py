"""Callbacks that the configs name."""

from collections.abc import Callable

from spacy.language import Language


def create_settle_optimizer() -> Callable[[Language], Language]:
    """spaCy cannot rebuild an optimizer whose block has variables, so a saved pipeline gets their values."""
    return _settle_optimizer


def _settle_optimizer(nlp: Language) -> Language:
    nlp.config["training"]["optimizer"] = nlp.config.interpolate()["training"]["optimizer"]
    return nlp
