from pathlib import Path
from typing import Annotated

import typer

from .convert import Lang
from .report import note


def prepare(
    corpus: Annotated[str, typer.Argument(help="molweni, stac, msdc, irc, or the name of your own.")],
    assets: Annotated[Path, typer.Option(help="Holds a folder for each corpus.")] = Path("assets"),
    output: Annotated[Path, typer.Option(help="Gets <corpus>/{train,dev,test}.spacy.")] = Path("corpus"),
    lang: Lang = "en",
    hold_out: Annotated[list[Path] | None, typer.Option(help="Keep this file's texts out of train.")] = None,
) -> None:
    """Convert the three splits of a corpus, keeping dev and test out of train."""
    from ..training.convert import convert_corpus, write_docbin

    for split, converted in convert_corpus(corpus, assets, hold_out or ()).items():
        path = output / corpus / f"{split}.spacy"
        write_docbin(converted.dialogues, path, lang)
        for line in converted.report(path):
            note(line)
