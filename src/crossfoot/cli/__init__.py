"""The command line. A command imports what it needs only when it runs, so that `--help` is instant."""

import os
import sys
from typing import Annotated

import typer

from crossfoot.cli.arguments import expanded
from crossfoot.cli.batch import batch
from crossfoot.cli.check import check
from crossfoot.cli.console import guarded, prepare_streams
from crossfoot.cli.evaluate import evaluate
from crossfoot.cli.events import events
from crossfoot.cli.formulas import formulas
from crossfoot.cli.refresh import refresh
from crossfoot.cli.serve import serve
from crossfoot.cli.train import mine, train
from crossfoot.cli.train_events import evaluate_events, train_events
from crossfoot.workers import ONE_THREAD

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(guarded(check))
app.command()(guarded(refresh))
app.command()(guarded(batch))
app.command()(guarded(formulas))
app.command()(guarded(events))
app.command()(guarded(serve))
train.command("events")(guarded(train_events))
evaluate.command("events")(guarded(evaluate_events))
app.add_typer(train, name="train")
app.add_typer(evaluate, name="evaluate")
app.add_typer(mine, name="mine")


def _print_version(wanted: bool) -> None:
    if wanted:
        from crossfoot.reports.version import version

        print(f"crossfoot {version()}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version and exit.")
    ] = False,
) -> None:
    """Check, offline, that the figures of a prospectus or annual report agree with each other."""


def main() -> None:
    os.environ.update(ONE_THREAD | os.environ)  # numpy reads this when a command first imports it
    prepare_streams()
    arguments = expanded(sys.argv[1:]) if os.name == "nt" else sys.argv[1:]
    app(arguments, prog_name="crossfoot", windows_expand_args=False)
