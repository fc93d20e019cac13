"""Tokenizers for texts of many short lines.

spaCy's stops caching words after a text's first special case, and "\\n" and "don't" are special cases.
"""

import re

import spacy
from spacy.lang.en import English
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.util import compile_infix_regex, compile_prefix_regex, compile_suffix_regex
from spacy.vocab import Vocab

from .errors import InputError

_CACHE_SIZE = 200_000
_CONTRACTIONS = r"(?<=[A-Za-z])(?i:n['’]t|['’](?:m|re|ve|ll|d))"


def blank(lang: str) -> Language:
    """An empty pipeline with the language's usual tokens."""
    try:
        nlp = spacy.blank(lang)
    except ImportError as error:
        raise InputError(f"spaCy cannot load the language {lang!r}: {error}") from None
    if isinstance(nlp.tokenizer, Tokenizer):
        tune_for_lines(nlp.tokenizer)
    return nlp


def tune_for_lines(tokenizer: Tokenizer) -> None:
    tokenizer.rules = {text: rule for text, rule in tokenizer.rules.items() if text != "\n"}


def chat_tokenizer(vocab: Vocab) -> Tokenizer:
    """English with no special cases: contractions are suffixes, and emoticons and abbreviations match whole."""
    defaults = English.Defaults
    whole = [text for text, rule in defaults.tokenizer_exceptions.items() if len(rule) == 1 and not text.isspace()]
    return Tokenizer(
        vocab,
        prefix_search=compile_prefix_regex(defaults.prefixes or ()).search,
        suffix_search=compile_suffix_regex([*(defaults.suffixes or ()), _CONTRACTIONS]).search,
        infix_finditer=compile_infix_regex(defaults.infixes or ()).finditer,
        # Plain words and very long runs match too, which spares them the search for affixes.
        token_match=re.compile(f"(?:[A-Za-z]+|n['’]t|\\S{{200,}}|{'|'.join(map(re.escape, whole))})$").match,
        url_match=defaults.url_match,
        max_cache_size=_CACHE_SIZE,
    )


def blank_for_chat() -> Language:
    # The usual limit on length guards components that this pipeline does not have.
    return English(max_length=2**30, create_tokenizer=lambda nlp: chat_tokenizer(nlp.vocab))
