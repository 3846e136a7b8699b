"""`crossfoot events`."""

import json
import sys
from collections.abc import Mapping
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crossfoot.cli.batch import TIMEOUT, Scheduler, Timeout, Workers, go_through
from crossfoot.cli.console import INCOMPLETE, progress_bar, standard_output, warn
from crossfoot.errors import CrossfootError

if TYPE_CHECKING:
    from crossfoot.events.finder import Finder
    from crossfoot.events.leads import Screening
    from crossfoot.events.watchlist import Watchlist


class Format(StrEnum):
    text = "text"
    json = "json"
    csv = "csv"


EventsModel = Annotated[
    str, typer.Option("--model", metavar="NAME|DIR", help="`shipped`, or a model that you trained.")
]


def events(
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="FILE|FOLDER", help="News: text, CSV, a workbook, JSON Lines or a document. - is stdin."
        ),
    ] = None,
    event: Annotated[str | None, typer.Option(metavar="TYPE", help="Such as 信批违规. Default: every type.")] = None,
    columns: Annotated[
        list[str] | None,
        typer.Option("--column", metavar="NAME", help="Header, letter or number of a column to read. Repeatable."),
    ] = None,
    watch: Annotated[Path | None, typer.Option(metavar="FILE", help="Keep only the companies listed here.")] = None,
    form: Annotated[Format, typer.Option("--format", help="What goes to standard output.")] = Format.text,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="OUT", help="Write a .csv or .json, or for FOLDER a folder."),
    ] = None,
    jsonl: Annotated[
        str | None, typer.Option(metavar="FILE|-", help='Answer each line {"text", "event"?} with a line of JSON.')
    ] = None,
    model: EventsModel = "shipped",
    workers: Workers = None,
    scheduler: Scheduler = None,
    timeout: Timeout = TIMEOUT,
) -> None:
    """Find the companies that Chinese financial news is about, for each type of event.

    A folder is screened as `crossfoot batch` checks one, and the status is 3 if some of its files failed.
    """
    from crossfoot.events.finder import Finder
    from crossfoot.events.watchlist import Watchlist

    if jsonl is not None and (file or columns or output or form is not Format.text):
        raise CrossfootError("--jsonl goes with none of FILE, --column, --format and --output")
    if jsonl is None and file is None:
        raise CrossfootError("give a file of news, or --jsonl FILE")
    folder = file if file and file.is_dir() else None
    if not folder and (workers or scheduler or timeout != TIMEOUT):
        raise CrossfootError("--workers, --scheduler and --timeout are for a folder, and none was given that exists")
    if folder and not output:
        raise CrossfootError(f"{folder} is a folder: give -o OUT, a folder for the results")
    finder, watched = Finder.load(model), Watchlist.read(watch) if watch else None
    event = finder.type_named(event)
    if file is None:
        _answer_lines(jsonl or "", finder, event, watched)
        return
    if folder and output:
        from crossfoot.batch.run import Plan
        from crossfoot.batch.screening import SUMMARIES, FindingEvents, combined

        job = FindingEvents.of(model, event, columns or [], watched)
        done = go_through(job, Plan(folder, output, timeout, workers, scheduler), SUMMARIES)
        _report(combined(done), form, None)
        raise typer.Exit(INCOMPLETE if done.failed else 0)
    if output:
        _refuse_output(output, [file, *filter(None, [watch])])
    _report(_screened(file, columns or [], finder, event, watched), form, output)


def _refuse_output(output: Path, inputs: list[Path]) -> None:
    from crossfoot.saving import refuse_unwritable

    if output.suffix.lower() not in (".csv", ".json"):
        raise CrossfootError(f"cannot tell what to write to {output}: end its name with .csv or .json")
    refuse_unwritable(output, inputs)


def _screened(
    file: Path, columns: list[str], finder: "Finder", event: str | None, watched: "Watchlist | None"
) -> "Screening":
    from crossfoot.events.leads import screen
    from crossfoot.events.news import plain_news, read_news

    piped = str(file) == "-"
    news = plain_news(sys.stdin.buffer.read(), "standard input", columns) if piped else read_news(file, columns)
    with progress_bar() as progress:
        return screen(news, finder, event, watched, progress)


def _report(screening: "Screening", form: Format, output: Path | None) -> None:
    from crossfoot.reports import leads
    from crossfoot.saving import save

    for warning in screening.warnings:
        warn(warning)
    with standard_output():
        if form is Format.text:
            leads.show(screening, sys.stdout)
        else:
            sys.stdout.buffer.write((leads.as_json if form is Format.json else leads.as_csv)(screening))
    if output and output.suffix.lower() == ".csv":
        save(output, leads.as_csv_file(screening), warn)
    elif output:
        save(output, leads.as_json(screening), warn)


def _answer_lines(source: str, finder: "Finder", event: str | None, watched: "Watchlist | None") -> None:
    from crossfoot.events.api import FOR_CHINESE, is_foreign
    from crossfoot.formulas.lines import file_bytes, read_lines, text_of

    def question(record: Mapping[str, object]) -> tuple[str, str | None]:
        try:
            return text_of(record), finder.type_named(str(record.get("event") or "") or event)
        except CrossfootError as fault:
            raise ValueError(fault) from None

    data = sys.stdin.buffer.read() if source == "-" else file_bytes(Path(source))
    questions = list(read_lines(data, "standard input" if source == "-" else source, question))
    with progress_bar() as progress:
        answers = list(finder.find_all([("" if is_foreign(text) else text, of) for text, of in questions], progress))
    with standard_output():
        for number, ((text, _), found) in enumerate(zip(questions, answers, strict=True), 1):
            answer = {"entities": [asdict(one) for one in found if watched is None or watched.holds(one, text)]}
            print(json.dumps(answer | {"not_chinese": True} if is_foreign(text) else answer))
            if is_foreign(text):
                warn(f"passage {number} is not in Chinese: {FOR_CHINESE}")
