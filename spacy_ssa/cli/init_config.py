from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError
from ..files import replacing
from .convert import Lang
from .report import note

Name = StrEnum("Name", ["ssa", "transformer"])


def init_config(
    output: Annotated[Path, typer.Argument(help="The .cfg file to write.")],
    config: Annotated[Name, typer.Option(help="The architecture.")] = Name.ssa,
    lang: Lang = "en",
    init_from: Annotated[str | None, typer.Option(metavar="bundled|PATH", help="Weights to start from.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Write a config for `spacy train`."""
    if output.is_file() and output.stat().st_size and not force:
        raise InputError(f"{output} exists: add --force to replace it")
    from ..training.starter_config import starter_config

    text = starter_config(config, lang, init_from).to_str(interpolate=False)
    with replacing(output) as stream:
        stream.write(f"{text}\n".encode())
    note(f"Next: python -m spacy train {output} --paths.train train.spacy --paths.dev dev.spacy --output model")
