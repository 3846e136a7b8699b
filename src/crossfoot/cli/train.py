"""`crossfoot train formulas`, and `crossfoot mine formulas`, which finds sentences to train on."""

import sys
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from crossfoot.cli.console import guarded, progress_bar, warn
from crossfoot.errors import CrossfootError

train = typer.Typer(help="Train a model on labelled text.", no_args_is_help=True, rich_markup_mode=None)
mine = typer.Typer(
    help="Label the sentences of filings by their arithmetic.", no_args_is_help=True, rich_markup_mode=None
)

Excluded = Annotated[
    list[str] | None,
    typer.Option(
        "--exclude", metavar="WORDS", help="Skip filings whose names hold any of these words, given with commas."
    ),
]


class Design(StrEnum):
    slots = "slots"
    paper = "paper"
    paper_without_operators = "paper-without-operator-embedding"


def _words(options: list[str] | None) -> list[str]:
    return [word.strip() for option in options or [] for word in option.split(",") if word.strip()]


@train.command("formulas")
@guarded
def train_formulas(
    labels: Annotated[
        list[Path], typer.Argument(metavar="LABELS.jsonl...", help='Lines of {"text", "entities", "formulas"}.')
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder for the model.")],
    filings: Annotated[
        list[Path] | None, typer.Option(metavar="DIR", help="Unlabelled filings to learn words from. Repeatable.")
    ] = None,
    excluded: Excluded = None,
    mined: Annotated[
        list[Path] | None, typer.Option(metavar="MINED.jsonl", help="What `crossfoot mine formulas` wrote. Repeatable.")
    ] = None,
    start: Annotated[
        str | None, typer.Option("--from", metavar="DIR|shipped", help="Go on from this model. Best for a small set.")
    ] = None,
    architecture: Annotated[Design, typer.Option(help="Of a new model.")] = Design.slots,
    epochs: Annotated[int, typer.Option(min=1, help="Each draws as many sentences as are labelled.")] = 40,
    hold_out: Annotated[int, typer.Option(min=0, max=90, help="Per cent of issuers to score on, not train on.")] = 0,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1)] = 0,
    resume: Annotated[bool, typer.Option("--resume", help="Go on from the folder's checkpoint.")] = False,
) -> None:
    """Train the formula extractor, on the GPU if there is one. Use the result with --model DIR."""
    if find_spec("torch") is None:
        raise CrossfootError("training needs torch: install crossfoot with its `train` extra")
    from crossfoot.formulas.settings import Architecture, Settings
    from crossfoot.training.job import Job

    settings = Settings(
        Architecture.SLOTS if architecture is Design.slots else Architecture.LAYERS,
        operator_embedding=architecture is not Design.paper_without_operators,
    )
    job = Job(
        labels, output, filings or [], _words(excluded), mined or [], start, settings, epochs, hold_out, seed, resume
    )
    with progress_bar() as progress:
        job.run(progress, lambda line: print(line, file=sys.stderr, flush=True))


@mine.command("formulas")
@guarded
def mine_formulas(
    filings: Annotated[list[Path], typer.Argument(metavar="FILE|DIR...", help="Filings, or folders of them.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="MINED.jsonl", help="Where the labels go.")],
    excluded: Excluded = None,
    model: Annotated[Path | None, typer.Option(metavar="DIR", help="A formula model that you trained.")] = None,
) -> None:
    """Keep each sentence whose tables or own figures confirm one reading of every figure, and no rival."""
    from crossfoot.formulas.extractor import Extractor
    from crossfoot.saving import save
    from crossfoot.training.filings import Ledger, documents, find_filings
    from crossfoot.training.mining import mine

    if output.suffix.lower() != ".jsonl" or not output.parent.is_dir() or output.exists():
        raise CrossfootError(f"cannot write {output}: give a new name that ends in .jsonl, in a folder that exists")
    extractor, paths = Extractor.load(model), find_filings(filings, _words(excluded))
    with progress_bar() as progress:
        ledgers = (Ledger.of(name, document) for name, document in documents(paths, progress, warn))
        found = {example.text: example for ledger in ledgers for example, _ in mine(ledger, extractor)}
    if not found:
        raise CrossfootError(f"the arithmetic confirms no sentence in these {len(paths)} filings")
    save(output, "".join(f"{example.line()}\n" for example in found.values()).encode(errors="replace"), warn)
    warn(f"{len(found)} sentences from {len(paths)} filings")
