import sys
import warnings
from collections.abc import Iterator
from enum import StrEnum
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

import typer

from ..dialogue import Dialogue
from ..errors import InputError, InputNote
from ..messages import known_replies
from ..readers.options import FORMATS
from .delivery import deliver
from .evaluate import Model
from .report import note, report

To = StrEnum("To", ["text", "json", "jsonl", "csv", "html", "svg", "docbin"])
Select = StrEnum("Select", ["arcs", "qa", "open", "threads"])
Column = Annotated[str | None, typer.Option(metavar="NAME", help="A column, or key, with an unusual name.")]


def parse(
    inputs: Annotated[list[Path] | None, typer.Argument(help="Files, folders or zips; - is standard input.")] = None,
    model: Model = None,
    from_: Annotated[str | None, typer.Option("--from", metavar="FORMAT", help=", ".join(FORMATS))] = None,
    to: Annotated[To | None, typer.Option(help="[default: by the ending of --output, or else text]")] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="[default: standard output]")] = None,
    select: Annotated[Select, typer.Option(help="Everything, answers, open questions or threads.")] = Select.arcs,
    min_score: Annotated[float | None, typer.Option(min=0, max=1, help="Drop arcs that score less.")] = None,
    n_process: Annotated[int, typer.Option(min=1, help="Processes to parse with.")] = 1,
    encoding: Annotated[str | None, typer.Option(help="If not UTF-8, UTF-16 or Windows-1252.")] = None,
    date_order: Annotated[str | None, typer.Option(metavar="dmy|mdy|ymd", help="For dates like 01/02/24.")] = None,
    speaker_column: Column = None,
    text_column: Column = None,
    time_column: Column = None,
    id_column: Column = None,
    reply_column: Column = None,
    thread_column: Column = None,
    conversation_column: Column = None,
) -> None:
    """Find the arcs of conversations."""
    from ..readers.reading import read

    to = to or _format_of(output)
    if select != "arcs" and to in ("html", "svg", "docbin"):
        raise InputError(f"--select {select} goes with --to text, json, jsonl or csv")
    if to == "docbin" and not output and sys.stdout.isatty():
        raise InputError("a DocBin is binary: name a file with -o")
    roles = "speaker", "text", "time", "id", "reply_to", "thread", "conversation"
    names = (
        speaker_column,
        text_column,
        time_column,
        id_column,
        reply_column,
        thread_column,
        conversation_column,
    )
    failures: list[InputError] = []

    def on_error(error: InputError) -> None:
        failures.append(error)
        report(error)

    warnings.simplefilter("always", InputNote)
    warnings.showwarning = lambda message, *_, **__: note(f"note: {message}")
    dialogues = read(
        _sources(inputs, output),
        format=from_,
        encoding=encoding,
        date_order=date_order,
        columns={role: name for role, name in zip(roles, names) if name},
        on_error=on_error,
    )
    first = next(dialogues, None)  # before the model loads, so that a bad file is refused at once
    if first is not None:
        from ..writers.output import pack, write
        from .parsing import parse_dialogues

        dialogues = _with_notes(chain([first], dialogues))
        packs = parse_dialogues(dialogues, partial(pack, output_format=to), model, min_score, n_process)
        deliver(write(packs, to, select), output, failures)
    if failures:
        raise typer.Exit(1)


def _format_of(output: Path | None) -> To:
    ending = output.suffix.lower()[1:] if output else ""
    return To.docbin if ending == "spacy" else To(ending) if ending in list(To) else To.text


def _sources(inputs: list[Path] | None, output: Path | None) -> list[Any]:
    if not inputs and sys.stdin.isatty():
        raise InputError("name a file to parse, or pipe one in")
    paths = inputs or [Path("-")]
    if output and output.is_file():
        for path in paths:
            if path.exists() and (path.samefile(output) or path.resolve() in output.resolve().parents):
                raise InputError(f"{output}: the output would replace a file of the input: choose another")
    return [sys.stdin.buffer if str(path) == "-" else path for path in paths]


def _with_notes(dialogues: Iterator[Dialogue]) -> Iterator[Dialogue]:
    lost = 0
    for dialogue in dialogues:
        if not dialogue.messages:
            note(f"note: {dialogue.id or 'a dialogue'} has no messages")
        lost += list(known_replies(dialogue.messages).values()).count(None)
        yield dialogue
    if lost:
        note(
            f"note: {lost} {'reply is' if lost == 1 else 'replies are'} to a deleted or absent message and made no arc"
        )
