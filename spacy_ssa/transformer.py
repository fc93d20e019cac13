"""A vector for each unit from a Hugging Face encoder, which spacy-transformers loads, trains and saves."""

from collections.abc import Callable, Iterator
from typing import Any

import torch
from spacy.tokens import Doc
from thinc.api import Model, torch2xp, xp2torch

from .annotations import get_messages
from .errors import InputError
from .graph.windows import NO_UNIT, Window, make_windows
from .messages import identity
from .nn.dense import has_fast_bfloat16

TRANSFORMER = "unit_transformer"
_PIECES_AT_ONCE = 1536
_PIECES_A_CALL_COSTS = 80
_SPEAKER_MARKS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"


def build_transformer(
    name: str,
    whole_dialogue: bool = True,
    window: int = 256,
    overlap: int = 64,
    learn_rate_scale: float = 0.05,
    freeze_embeddings: bool = True,
    bfloat16: bool = True,
    frozen_layers: int = 0,
    encoder_dropout: bool = True,
) -> Model[list[Doc], list[Any]]:
    """Units are read each alone, or in overlapping windows over the dialogue with speaker marks."""
    from spacy_transformers.layers import TransformerModel
    from spacy_transformers.span_getters import get_doc_spans

    if not 0 <= overlap <= window // 2 or window < 16:
        raise InputError("the transformer's window must be at least 16 pieces, and its overlap at most half of that")
    return Model(
        TRANSFORMER,
        _forward,
        init=_initialize,
        layers=[TransformerModel(name, get_doc_spans, {"use_fast": True}, {})],
        dims={"nO": None},
        attrs={
            "has_a_row_per_unit": True,
            "whole_dialogue": whole_dialogue,
            "window": window,
            "overlap": overlap,
            "learn_rate_scale": learn_rate_scale,
            "freeze_embeddings": freeze_embeddings,
            "bfloat16": bfloat16,
            "frozen_layers": frozen_layers,
            "encoder_dropout": encoder_dropout,
        },
    )


def _initialize(model: Model, X: Any = None, Y: Any = None) -> None:
    model.layers[0].initialize()
    model.set_dim("nO", model.layers[0].get_dim("nO"))


def take_encoder(model: Model, donor: Model) -> None:
    """`model` keeps its own settings."""
    model.replace_node(model.layers[0], donor.layers[0])
    model.set_dim("nO", donor.get_dim("nO"), force=True)


def _forward(model: Model, docs: list[Doc], is_train: bool) -> tuple[list[Any], Callable]:
    """A unit's vector is the mean over its pieces."""
    loaded: Any = model.layers[0]
    encoder, tokenizer, device = loaded.transformer, loaded.tokenizer, loaded.transformer.device
    encoder.train(is_train and model.attrs["encoder_dropout"])
    if is_train:
        _freeze(encoder, model.attrs["freeze_embeddings"], model.attrs["frozen_layers"])
    dialogues = [get_messages(doc) for doc in docs]
    counts = [len(messages) for messages in dialogues]
    # The last row takes the special pieces, the padding and the context.
    sums = torch.zeros(sum(counts) + 1, encoder.config.hidden_size, device=device)
    sizes = torch.zeros(len(sums), device=device)
    bfloat16 = model.attrs["bfloat16"] and has_fast_bfloat16(device)
    if bfloat16 and device.type == "cpu":
        encoder.set_attn_implementation("eager")  # the fused kernel is several times slower in bfloat16
    with torch.set_grad_enabled(is_train), torch.autocast(device.type, torch.bfloat16, enabled=bfloat16):
        for windows in _by_length(_windows(model, tokenizer, dialogues)):
            length = len(windows[-1].pieces)
            pieces, units, mask = (
                torch.tensor([row + [padding] * (length - len(row)) for row in rows], device=device)
                for rows, padding in (
                    ([window.pieces for window in windows], tokenizer.pad_token_id or 0),
                    ([window.units for window in windows], NO_UNIT),
                    ([[1] * len(window.pieces) for window in windows], 0),
                )
            )
            hidden = encoder(input_ids=pieces, attention_mask=mask).last_hidden_state
            rows = units.flatten() % len(sums)
            sums.index_add_(0, rows, hidden.flatten(0, 1).float())
            sizes += torch.bincount(rows, minlength=len(sums))
        vectors = (sums / sizes.clamp(min=1)[:, None])[:-1]

    def backprop(d_vectors: list[Any]) -> list[Doc]:
        if vectors.requires_grad:
            vectors.backward(xp2torch(model.ops.xp.concatenate(d_vectors), device=device))
        return docs

    return [torch2xp(rows) for rows in vectors.detach().split(counts)], backprop


def _freeze(encoder: Any, embeddings: bool, layers: int) -> None:
    """Below a frozen layer nothing learns, so that the backward pass ends there."""
    encoder.requires_grad_(not layers)
    if not layers:
        encoder.get_input_embeddings().requires_grad_(not embeddings)
        return
    for stack in encoder.modules():
        if isinstance(stack, torch.nn.ModuleList) and len(stack) == encoder.config.num_hidden_layers:
            stack[layers:].requires_grad_(True)


def _windows(model: Model, tokenizer: Any, dialogues: list[list[dict[str, Any]]]) -> list[Window]:
    def encode(texts: list[str]) -> list[list[int]]:
        options = {"add_special_tokens": False, "split_special_tokens": True, "verbose": False}
        return tokenizer([f" {text}" for text in texts], **options)["input_ids"] if texts else []

    word, wrapped = encode(["a"])[0], tokenizer(" a")["input_ids"]
    at = wrapped.index(word[0])
    before, after = wrapped[:at], wrapped[at + len(word) :]
    is_whole = model.attrs["whole_dialogue"]
    marks = encode([f"{letter}:" for letter in _SPEAKER_MARKS] + ["?:"]) if is_whole else None
    size = min(model.attrs["window"], tokenizer.model_max_length) - len(before) - len(after)
    windows, first = [], 0
    for messages in dialogues:
        pieces, speakers = encode([m["text"] for m in messages]), list(map(identity, messages))
        for window in make_windows(pieces, speakers, first, size=size, overlap=model.attrs["overlap"], marks=marks):
            units = [NO_UNIT] * len(before) + window.units + [NO_UNIT] * len(after)
            windows.append(Window(before + window.pieces + after, units))
        first += len(messages)
    return windows


def _by_length(windows: list[Window]) -> Iterator[list[Window]]:
    """Batches of like length, shortest first, so that little of each is padding."""
    batch: list[Window] = []
    for window in sorted(windows, key=lambda window: len(window.pieces)):
        padded = len(batch) * len(window.pieces)
        wasted = padded - sum(len(other.pieces) for other in batch)
        if batch and (padded >= _PIECES_AT_ONCE or wasted > _PIECES_A_CALL_COSTS):
            yield batch
            batch = []
        batch.append(window)
    if batch:
        yield batch
