"""`crossfoot evaluate formulas`."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from crossfoot.cli.console import guarded, standard_output, warn
from crossfoot.errors import CrossfootError

evaluate = typer.Typer(help="Score a model on labelled text.", no_args_is_help=True, rich_markup_mode=None)


@evaluate.command("formulas")
@guarded
def evaluate_formulas(
    labels: Annotated[
        list[Path], typer.Argument(metavar="LABELS.jsonl...", help='Lines of {"text", "entities", "formulas"}.')
    ],
    model: Annotated[Path | None, typer.Option(metavar="DIR", help="A formula model that you trained.")] = None,
    misses: Annotated[bool, typer.Option("--misses", help="List each sentence that is not perfect.")] = False,
    plot: Annotated[Path | None, typer.Option(metavar="OUT.svg", help="Plot accuracy by number of relations.")] = None,
) -> None:
    """Score relations, formulas and whole sentences, with the entities given and from the bare text."""
    from crossfoot.formulas.extractor import Extractor
    from crossfoot.training import evaluation
    from crossfoot.training.examples import read_examples

    if plot and plot.suffix.lower() != ".svg":
        raise CrossfootError(f"cannot tell what to write to {plot}: end its name with .svg")
    if plot and find_spec("matplotlib") is None:
        raise CrossfootError("--plot needs matplotlib: install crossfoot with its `train` extra")
    scores = evaluation.evaluate(Extractor.load(model), read_examples(labels))
    with standard_output():
        if misses:
            print(*evaluation.miss_lines(scores), "", sep="\n")
        print(*evaluation.table(scores), sep="\n")
    if plot:
        from crossfoot.saving import save
        from crossfoot.training.plots import accuracy_by_relations

        save(plot, accuracy_by_relations(scores), warn)
