from pathlib import Path
from typing import Annotated

import typer

from .report import note

Lang = Annotated[str, typer.Option(help="spaCy language code.")]
Split = Annotated[str | None, typer.Option(help="train, dev or test: the file to take from a zip.")]


def convert(
    input: Annotated[Path, typer.Argument(help="JSON, JSON Lines, a zip of splits, or a folder of IRC logs.")],
    output: Annotated[Path, typer.Argument(help="The .spacy file to write.")],
    lang: Lang = "en",
    split: Split = None,
    exclude: Annotated[list[Path] | None, typer.Option(help="Leave out the dialogues of this file.")] = None,
) -> None:
    """Turn annotated dialogues into training data."""
    from ..training.convert import convert_file, write_docbin

    converted = convert_file(input, split, exclude or ())
    write_docbin(converted.dialogues, output, lang)
    for line in converted.report(output):
        note(line)
