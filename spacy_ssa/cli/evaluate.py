import json
from pathlib import Path
from typing import Annotated, Any

import typer

from ..dialogue import Dialogue
from ..errors import InputError
from ..files import replacing
from .convert import Split

Model = Annotated[str | None, typer.Option(help="A trained pipeline. [default: the bundled model]")]


def evaluate(
    gold: Annotated[Path, typer.Argument(help="A .spacy file, or anything that convert reads.")],
    model: Model = None,
    predictions: Annotated[Path | None, typer.Option(help="Score this file's arcs, not a model's.")] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write the scores as JSON.")] = None,
    against: Annotated[str | None, typer.Option(help='Test the difference from a model, "bundled" or a file.')] = None,
    html: Annotated[Path | None, typer.Option(help="Draw gold against predicted, worst dialogues first.")] = None,
    plots: Annotated[Path | None, typer.Option(help="A folder for plots by turn, distance and label.")] = None,
    split: Split = None,
) -> None:
    """Score a model, or another system's predictions, against gold arcs."""
    from ..analysis.bootstrap import paired_bootstrap
    from ..analysis.scores import all_scores, describe
    from ..training.convert import mended
    from ..training.gold_files import read_gold

    if model and predictions:
        raise InputError("give --model or --predictions, not both")
    dialogues = mended(read_gold(gold, split)).dialogues
    if not any(dialogue.arcs for dialogue in dialogues):
        raise InputError(f"{gold}: no dialogue has any 'relations' to score against")
    predicted = _predicted(dialogues, model, predictions)
    scores = all_scores(dialogues, predicted)
    systems = {str(predictions or model or "bundled"): scores}
    if against:
        file = Path(against) if Path(against).is_file() else None
        other = _predicted(dialogues, None if against == "bundled" else against, file)
        scores["bootstrap"] = paired_bootstrap(dialogues, predicted, other)
        if plots:
            systems.setdefault(against, all_scores(dialogues, other))
    print("\n".join(describe(scores)))
    if output:
        _write(output, json.dumps(scores, indent=2) + "\n")
    if html:
        from ..viz.comparison import render_comparison

        _write(html, render_comparison(dialogues, predicted))
    if plots:
        _plot(systems, scores["confusion"], plots)


def _predicted(gold: list[Dialogue], model: str | None, file: Path | None) -> list[Dialogue]:
    from ..analysis.predictions import predict, read_predictions, spelt_like

    if file:
        return spelt_like(gold, read_predictions(file, gold))
    from ..loading import load

    return spelt_like(gold, predict(load(model), gold))


def _write(path: Path, text: str) -> None:
    with replacing(path) as stream:
        stream.write(text.encode())


def _plot(systems: dict[str, Any], confusion: dict[str, Any], folder: Path) -> None:
    from ..analysis.plots import plot_accuracy, plot_confusion

    plot_accuracy(systems, "by_turn", folder / "turns.svg")
    plot_accuracy(systems, "by_distance", folder / "distances.svg")
    if confusion:
        plot_confusion(confusion, folder / "confusion.svg")
