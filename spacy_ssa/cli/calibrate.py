from pathlib import Path
from typing import Annotated

import typer

from ..files import replacing
from .report import note


def calibrate(
    model: Annotated[Path, typer.Argument(help="A trained pipeline, which is updated in place.")],
    dev: Annotated[list[Path], typer.Argument(help="Annotated data that it was not trained on.")],
    bundle: Annotated[
        Path | None, typer.Option(help="Also write the network alone, as the package bundles it.")
    ] = None,
) -> None:
    """Make a model's scores read as probabilities."""
    from ..analysis import calibrate as fitting
    from ..loading import get_parser, load
    from ..nn.storage import network_to_bytes
    from ..training.convert import mended
    from ..training.gold_files import read_gold

    nlp = load(model)
    fitting.calibrate(nlp, [dialogue for path in dev for dialogue in mended(read_gold(path)).dialogues])
    parser = get_parser(nlp)
    with replacing(model / parser.name / "model") as stream:
        stream.write(parser.model.to_bytes())
    if bundle:
        with replacing(bundle) as stream:
            stream.write(network_to_bytes(parser.network))
    note(f"{model}: calibrated")
