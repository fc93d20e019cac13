import json
from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError
from ..files import replacing
from .convert import Split

Model = Annotated[str | None, typer.Option(help="A trained pipeline. [default: the bundled model]")]


def evaluate(
    gold: Annotated[Path, typer.Argument(help="A .spacy file, or anything that convert reads.")],
    model: Model = None,
    predictions: Annotated[Path | None, typer.Option(help="Score this file's arcs, not a model's.")] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write the scores as JSON.")] = None,
    split: Split = None,
) -> None:
    """Score a model, or another system's predictions, against gold arcs."""
    from ..analysis.predictions import predict, read_predictions, spelt_like
    from ..analysis.scores import all_scores, describe
    from ..training.convert import mended
    from ..training.gold_files import read_gold

    if model and predictions:
        raise InputError("give --model or --predictions, not both")
    dialogues = mended(read_gold(gold, split)).dialogues
    if not any(dialogue.arcs for dialogue in dialogues):
        raise InputError(f"{gold}: no dialogue has any 'relations' to score against")
    if predictions:
        predicted = read_predictions(predictions, dialogues)
    else:
        from ..loading import load

        predicted = predict(load(model), dialogues)
    scores = all_scores(dialogues, spelt_like(dialogues, predicted))
    if output:
        with replacing(output) as stream:
            stream.write(json.dumps(scores, indent=2).encode() + b"\n")
    print("\n".join(describe(scores)))
