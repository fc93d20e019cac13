from pathlib import Path
from typing import Annotated

import typer

from .convert import Lang

Gpu = Annotated[int, typer.Option(help="GPU number, or -1 for the CPU.")]


def train(
    config: Annotated[Path, typer.Argument(help="A training config.")],
    corpus: Annotated[Path, typer.Argument(help="A folder with train.spacy and dev.spacy.")],
    output: Annotated[Path, typer.Option(help="Gets <corpus>-<config>-<variant>-<seed>/model-best.")] = Path(
        "training"
    ),
    variant: Annotated[str, typer.Option(help="A set of overrides in variants.yml.")] = "default",
    seed: int = 0,
    encoder: Annotated[str | None, typer.Option(help="The Hugging Face model of transformer.cfg.")] = None,
    lang: Lang = "en",
    gpu: Gpu = -1,
) -> None:
    """Run `spacy train` with the project's settings for a corpus and a variant."""
    from ..training import runs

    runs.train(runs.Run(config, corpus, variant, seed, encoder, lang), output, gpu)
