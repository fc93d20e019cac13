from fnmatch import fnmatch
from pathlib import Path
from typing import Annotated

import typer

from .report import note
from .train import Gpu


def reproduce(
    project: Annotated[Path, typer.Argument(help="The project folder.")] = Path(),
    only: Annotated[str, typer.Option(help="Train only the runs whose names match, such as 'stac-*'.")] = "*",
    report: Annotated[bool, typer.Option(help="Write the tables and the plot afterwards.")] = True,
    gpu: Gpu = -1,
) -> None:
    """Train the paper's runs that have no scores in results/, and write its tables."""
    from ..analysis.reproduce import Reproduction

    reproduction = Reproduction(project)
    for run in reproduction.missing():
        if fnmatch(run.name, only):
            note(f"Training {run.name}")
            reproduction.complete(run, gpu)
    if report:
        reproduction.write_report()
    note(f"{len(reproduction.missing())} runs have no scores yet")
