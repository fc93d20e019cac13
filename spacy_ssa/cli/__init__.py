"""The `spacy-ssa` command. Commands import spaCy and torch only when they run."""

import sys

import typer

from ..errors import InputError
from .calibrate import calibrate
from .convert import convert
from .evaluate import evaluate
from .init_config import init_config
from .parse import parse
from .prepare import prepare
from .report import report
from .reproduce import reproduce
from .train import train

app = typer.Typer(
    help="Find which message of a conversation responds to which, and how.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (parse, convert, evaluate, init_config, calibrate, prepare, train, reproduce):
    app.command()(command)


def main() -> None:
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app(prog_name="spacy-ssa")
    except (InputError, OSError) as error:
        report(error)
        sys.exit(1)
