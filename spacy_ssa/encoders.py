"""Word input: a word-piece table, or the token vectors of any spaCy layer."""

from pathlib import Path
from typing import Any, cast
from weakref import WeakKeyDictionary

import numpy
from safetensors import safe_open
from spacy.ml.staticvectors import StaticVectors
from spacy.tokens import Doc
from thinc.api import Model, chain, ragged2list
from thinc.types import Floats2d
from tokenizers import Tokenizer

from .annotations import get_messages, token_ranges
from .errors import InputError
from .graph.units import Ragged
from .graph.words import PLACEHOLDERS, Lexicon
from .nn.network import Network
from .nn.piece_table import PieceTable
from .nn.storage import bytes_to_tensor, tensor_to_bytes

Tok2Vec = Model[list[Doc], list[Floats2d]]

_lexicons: WeakKeyDictionary[Network, dict[str, Lexicon]] = WeakKeyDictionary()


def build_static_vectors(width: int) -> Tok2Vec:
    """The pipeline's word vectors, projected to `width`."""
    return chain(StaticVectors(nO=width), ragged2list())


def fetch_piece_table(name: str, width: int) -> PieceTable:
    """The input embeddings of a Hugging Face model, or of a folder laid out like one."""
    tokenizer = Tokenizer.from_file(_model_file(name, "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    with safe_open(_model_file(name, "model.safetensors"), "pt") as weights:
        names = list(weights.keys())
        keys = [key for key in names if key.endswith(("word_embeddings.weight", "tok_embeddings.weight"))]
        if not keys:
            raise InputError(f"{name}: model.safetensors has no word embeddings")
        embeddings = weights.get_tensor(keys[0])[: tokenizer.get_vocab_size()]
    tokenizer_json = bytes_to_tensor(tokenizer.to_str().encode())
    return PieceTable.shrink(embeddings, tokenizer_json, width=width, extra_rows=len(PLACEHOLDERS))


def _model_file(name: str, file: str) -> str:
    from huggingface_hub import hf_hub_download

    return str(Path(name, file)) if Path(name).is_dir() else hf_hub_download(name, file)


def lexicon_for(network: Network, lang: str) -> Lexicon:
    by_language = _lexicons.setdefault(network, {})
    if lang not in by_language:
        tokenizer = Tokenizer.from_buffer(tensor_to_bytes(network.table.tokenizer)) if network.table else None
        by_language[lang] = Lexicon(tokenizer, is_english=lang == "en")
    return by_language[lang]


def vector_rows(tok2vec: Tok2Vec, docs: list[Doc]) -> Ragged:
    """For each unit, its rows among the vectors of all `docs`; then an empty entry for the root."""
    if tok2vec.attrs.get("has_a_row_per_unit"):
        count = sum(len(get_messages(doc)) for doc in docs)
        return Ragged.of(range(count), [1] * count + [0])
    starts, lengths, offset = [], [], 0
    for doc in docs:
        first, after_last = token_ranges(doc)
        starts.append(first + offset)
        lengths.append(after_last - first)
        offset += len(doc)
    return Ragged(numpy.arange(offset), numpy.concatenate([*starts, [0]]), numpy.concatenate([*lengths, [0]]))


def check_upstream(tok2vec: Tok2Vec, docs: list[Doc], vectors: list[Floats2d]) -> None:
    """A listener returns zeros for what it does not hear, which would give a parse of no worth."""
    if not any(node.name.endswith("listener") for node in tok2vec.walk()):
        return
    for doc, rows in zip(docs, vectors):
        unheard = [i for i, is_heard in enumerate(cast(Any, rows).any(axis=1).tolist()) if not is_heard]
        if unheard and len(unheard) == len(doc):
            raise InputError("the parser listens to a tok2vec or transformer pipe that has not run on this Doc")
        if lost := [i for i in unheard if any(map(str.isalnum, doc[i].text))]:
            raise InputError(
                f"the transformer pipe cut off the text at token {lost[0]}, as a span had more word pieces than its "
                "limit: give it a smaller window, or embed spacy-ssa.Transformer.v1, which reads everything"
            )
