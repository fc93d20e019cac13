"""One training run of the project: a config, a corpus, a variant and a seed."""

from pathlib import Path
from typing import Any

import srsly

from ..errors import InputError

VARIANTS_FILE = "variants.yml"


def overrides_for(config: Path, corpus: Path, variant: str, seed: int) -> dict[str, Any]:
    """The paths and seed, then what variants.yml beside the config sets for this corpus and variant."""
    file = config.with_name(VARIANTS_FILE)
    named: Any = srsly.read_yaml(file).get(config.stem, {}) if file.exists() else {}  # type: ignore[union-attr]
    variants = {"default": {}, **named.get("variants", {})}
    if variant not in variants:
        raise InputError(f"{file}: {config.stem} has no variant {variant!r}, only {', '.join(variants)}")
    return {
        "paths.train": str(corpus / "train.spacy"),
        "paths.dev": str(corpus / "dev.spacy"),
        "system.seed": seed,
        **named.get("corpora", {}).get(corpus.name, {}),
        **variants[variant],
    }


def check_gpu(gpu: int) -> None:
    if gpu < 0:
        return
    import torch
    from thinc.compat import has_cupy

    if gpu >= torch.cuda.device_count():
        raise InputError(f"there is no GPU {gpu}: torch finds {torch.cuda.device_count()}. Use -1 for the CPU")
    if not has_cupy:
        raise InputError("training on a GPU needs CuPy: install the extra [cuda12x] or [cuda13x]")


def train(config: Path, corpus: Path, output: Path, *, variant: str, seed: int, gpu: int) -> None:
    overrides = overrides_for(config, corpus, variant, seed)
    check_gpu(gpu)
    from spacy.cli.train import train as spacy_train

    spacy_train(config, output, use_gpu=gpu, overrides=overrides)
