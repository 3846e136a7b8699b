"""`crossfoot train events` and `crossfoot evaluate events`."""

import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from crossfoot.cli.console import progress_bar, standard_output, warn
from crossfoot.cli.events import EventsModel
from crossfoot.errors import CrossfootError
from crossfoot.events.settings import AFTER_THE_NETWORK, Design, Question, Settings, Step

Passages = Annotated[
    list[Path],
    typer.Argument(metavar="PASSAGES...", help='Lines of {"text", "event", "entities"}, or the competition\'s CSV.'),
]
Without = Annotated[list[Step] | None, typer.Option(help="Leave out this step of the paper's. Repeatable.")]
Folds = Annotated[int | None, typer.Option(min=2, max=20, metavar="N", help="Cross-validate, with a model a fold.")]


def train_events(
    passages: Passages,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder for the model.")],
    architecture: Annotated[Design, typer.Option(help="A row of the paper's Table 1.")] = Design.LSTM_ATTN_CRF,
    question: Annotated[
        Question, typer.Option(help="The event type goes in before the encoder, as in the paper, or after it.")
    ] = Question.EARLY,
    without: Without = None,
    encoder: Annotated[
        str, typer.Option(metavar="NAME|DIR", help="A BERT on the model hub, or in a folder.")
    ] = "google-bert/bert-base-chinese",
    layers: Annotated[int | None, typer.Option(min=1, metavar="N", help="Use only the encoder's first layers.")] = None,
    keep: Annotated[float, typer.Option(min=0.05, max=1, help="Prune the encoder to this share of its size.")] = 1,
    start: Annotated[
        Path | None, typer.Option("--from", metavar="DIR", help="Go on from this model, or from `shipped`.")
    ] = None,
    answers: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A larger model's answers to the unlabelled passages.")
    ] = None,
    epochs: Annotated[float, typer.Option(min=0.01, max=1000)] = 3,
    rate: Annotated[float, typer.Option(min=0, max=1, help="The learning rate of the encoder's top layer.")] = 6e-5,
    swap: Annotated[float, typer.Option(min=0, max=1, help="The share of passages shown with other names.")] = 0.3,
    good_news: Annotated[
        int, typer.Option(min=0, max=100_000, metavar="N", help="Add N invented headlines of good news to each epoch.")
    ] = 0,
    credit_reports: Annotated[
        int, typer.Option(min=0, max=100_000, metavar="N", help="Add N invented credit events to each epoch.")
    ] = 0,
    news: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help='Also learn credit events, from lines of {"set", "text", "answers"}.'),
    ] = None,
    teachers: Annotated[
        list[Path] | None,
        typer.Option("--teacher", metavar="DIR", help="Distil this model, and begin as the first. Repeatable."),
    ] = None,
    batch: Annotated[
        int, typer.Option(min=256, metavar="TOKENS", help="The size of a step. Raise it on a GPU.")
    ] = 1300,
    folds: Folds = None,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1)] = 0,
    resume: Annotated[bool, typer.Option("--resume", help="Go on from the folder's checkpoint.")] = False,
) -> None:
    """Train the key-entity model, on the GPU if there is one. Use the result with `events --model DIR`."""
    if missing := [name for name in ("torch", "onnx", "safetensors", "huggingface_hub") if find_spec(name) is None]:
        raise CrossfootError(f"training needs {missing[0]}: install crossfoot with its `train` extra")
    from crossfoot.training.events.job import Job
    from crossfoot.training.events.lessons import Recipe

    settings = Settings(architecture, question, tuple(without or ()))
    recipe = Recipe(epochs, rate, swap, keep, seed, good_news, credit_reports, batch)
    job = Job(
        passages, output, answers, encoder, layers, start, settings, recipe, folds, resume, news or [], teachers or []
    )
    with progress_bar() as progress:
        lines = job.run(progress, lambda line: print(line, file=sys.stderr, flush=True))
    with standard_output():
        sys.stdout.writelines(f"{line}\n" for line in lines)


def evaluate_events(
    passages: Passages,
    model: EventsModel = "shipped",
    trained_on: Annotated[
        list[Path] | None, typer.Option("--train", metavar="FILE", help="Score companies that this lacks apart.")
    ] = None,
    without: Without = None,
    folds: Folds = None,
    misses: Annotated[bool, typer.Option("--misses", help="List each passage that is not answered rightly.")] = False,
    answers: Annotated[
        Path | None, typer.Option(metavar="OUT.jsonl", help="Keep the answers to unlabelled passages, to distil.")
    ] = None,
) -> None:
    """Score a key-entity model, with each passage's event type given."""
    from crossfoot.events.finder import Finder
    from crossfoot.saving import refuse_unwritable, save
    from crossfoot.training.events import evaluation
    from crossfoot.training.events.folds import cross_validate
    from crossfoot.training.events.notes import note_lines
    from crossfoot.training.events.passages import read_rows

    without, trained_on = without or [], trained_on or []
    if early := [step for step in without if step not in AFTER_THE_NETWORK]:
        raise CrossfootError(f"{early[0]} comes before the network: leave it out with `train events --without`")
    if answers:
        refuse_unwritable(answers, [*passages, *trained_on])
    rows = [row for row in read_rows(passages) if row.names or answers]
    with progress_bar() as progress:
        if folds:
            found = cross_validate(rows, folds, Path(model), without, progress)
        else:
            found = evaluation.answer(Finder.load(model).without(without), rows, read_rows(trained_on), progress)
    if not found:
        raise CrossfootError("no passage has a company and one of the model's event types")
    with standard_output():
        print(*(evaluation.miss_lines(found) if misses else ()), *evaluation.table(found), sep="\n")
    if answers:
        save(answers, note_lines(evaluation.as_notes(found)), warn)
