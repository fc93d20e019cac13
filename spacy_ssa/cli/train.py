from pathlib import Path
from typing import Annotated

import typer

Gpu = Annotated[int, typer.Option(help="GPU number, or -1 for the CPU.")]


def train(
    config: Annotated[Path, typer.Argument(help="A training config.")],
    corpus: Annotated[Path, typer.Argument(help="A folder with train.spacy and dev.spacy.")],
    output: Annotated[Path, typer.Argument(help="Gets model-best and model-last.")],
    variant: Annotated[str, typer.Option(help="A set of overrides in variants.yml.")] = "default",
    seed: int = 0,
    gpu: Gpu = -1,
) -> None:
    """Run `spacy train` with the project's settings for a corpus and a variant."""
    from ..training import runs

    runs.train(config, corpus, output, variant=variant, seed=seed, gpu=gpu)
