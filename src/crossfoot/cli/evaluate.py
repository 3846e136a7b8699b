"""`crossfoot evaluate formulas`."""

from pathlib import Path
from typing import Annotated

import typer

from crossfoot.cli.console import guarded, standard_output

evaluate = typer.Typer(help="Score a model on labelled sentences.", no_args_is_help=True, rich_markup_mode=None)


@evaluate.command("formulas")
@guarded
def evaluate_formulas(
    labels: Annotated[list[Path], typer.Argument(metavar="LABELS.jsonl...", help='Lines of {"text", "entities", "formulas"}.')],
    model: Annotated[Path | None, typer.Option(metavar="DIR", help="A formula model that you trained.")] = None,
    misses: Annotated[bool, typer.Option("--misses", help="List each sentence that is not perfect.")] = False,
) -> None:
    """Score relations, formulas and whole sentences, with the entities given and from the bare text."""
    from crossfoot.claims.extractor import Extractor
    from crossfoot.training import evaluation
    from crossfoot.training.examples import read_examples

    scores = evaluation.evaluate(Extractor.load(model), read_examples(labels))
    with standard_output():
        if misses:
            print(*evaluation.miss_lines(scores), "", sep="\n")
        print(*evaluation.table(scores), sep="\n")
