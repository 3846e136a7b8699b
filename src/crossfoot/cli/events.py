"""`crossfoot events`."""

import json
import sys
from dataclasses import replace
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
    from crossfoot.events.screening import Wanted


class Format(StrEnum):
    text = "text"
    json = "json"
    csv = "csv"


class Language(StrEnum):
    en = "en"
    zh = "zh"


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
    watch: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep only the companies listed here, or a filing's parties.")
    ] = None,
    every_status: Annotated[
        bool, typer.Option("--all", help="Also give events that are denied, hypothetical, over or long past.")
    ] = False,
    form: Annotated[Format, typer.Option("--format", help="What goes to standard output.")] = Format.text,
    outputs: Annotated[
        list[Path] | None,
        typer.Option("--output", "-o", metavar="OUT", help="An .xlsx, .html, .csv or .json; for FOLDER a folder."),
    ] = None,
    language: Annotated[
        Language | None, typer.Option("--lang", help="Default: English on the screen, Chinese in .xlsx and .html.")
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

    outputs, folder = outputs or [], file if file and file.is_dir() else None
    if jsonl is not None and (file or columns or outputs or form is not Format.text):
        raise CrossfootError("--jsonl goes with none of FILE, --column, --format and --output")
    if jsonl is None and file is None:
        raise CrossfootError("give a file of news, or --jsonl FILE")
    if not folder and (workers or scheduler or timeout != TIMEOUT):
        raise CrossfootError("--workers, --scheduler and --timeout are for a folder, and none was given that exists")
    if folder and len(outputs) != 1:
        raise CrossfootError(f"{folder} is a folder: give -o OUT, one folder for the results")
    if not folder:
        _refuse_outputs(outputs, list(filter(None, [file, watch])))
    finder = Finder.load(model)
    wanted = _wanted(finder.type_named(event), watch, every_status)
    if file is None:
        _answer_lines(jsonl or "", finder, wanted)
    elif folder:
        from crossfoot.batch.run import Plan
        from crossfoot.batch.screening import FindingEvents, combined, summaries

        plan = Plan(folder, outputs[0], timeout, workers, scheduler)
        done = go_through(FindingEvents.of(model, wanted, columns or []), plan, summaries(language or Language.zh))
        _report(combined(done), wanted, form, [], language)
        raise typer.Exit(INCOMPLETE if done.failed else 0)
    else:
        _report(_screened(file, columns or [], finder, wanted), wanted, form, outputs, language)


def _refuse_outputs(outputs: list[Path], inputs: list[Path]) -> None:
    from crossfoot.reports.leads import ENDINGS
    from crossfoot.saving import refuse_unwritable

    for output in outputs:
        if output.suffix.lower() not in ENDINGS:
            raise CrossfootError(f"cannot tell what to write to {output}: end its name with {', '.join(ENDINGS)}")
        refuse_unwritable(output, inputs)


def _wanted(event: str | None, watch: Path | None, every_status: bool) -> "Wanted":
    from crossfoot.events.screening import Wanted
    from crossfoot.events.watchlist import Watchlist

    return Wanted(event, Watchlist.read(watch) if watch else None, every_status)


def _screened(file: Path, columns: list[str], finder: "Finder", wanted: "Wanted") -> "Screening":
    from crossfoot.events.news import plain_news, read_news
    from crossfoot.events.screening import screen

    piped = str(file) == "-"
    news = plain_news(sys.stdin.buffer.read(), "standard input", columns) if piped else read_news(file, columns)
    with progress_bar() as progress:
        return screen(news, finder, wanted, progress)


def _report(
    screening: "Screening", wanted: "Wanted", form: Format, outputs: list[Path], language: Language | None
) -> None:
    """The files come first, so that a closed pipe does not cost them."""
    from crossfoot.reports import leads
    from crossfoot.reports.leads import data, terminal
    from crossfoot.saving import save

    screening = replace(screening, warnings=[*wanted.warnings, *screening.warnings])
    for output in outputs:
        save(output, leads.render(screening, output.suffix.lower(), language or Language.zh), warn)
    for warning in screening.warnings:
        warn(warning)
    with standard_output():
        if form is Format.text:
            terminal.show(screening, sys.stdout, language or Language.en)
        else:
            sys.stdout.buffer.write((data.as_json if form is Format.json else data.as_csv)(screening))


def _answer_lines(source: str, finder: "Finder", wanted: "Wanted") -> None:
    from crossfoot.events.lines import answer_lines
    from crossfoot.formulas.lines import file_bytes

    data = sys.stdin.buffer.read() if source == "-" else file_bytes(Path(source))
    with progress_bar() as progress:
        lines, warnings = answer_lines(data, "standard input" if source == "-" else source, finder, wanted, progress)
    for warning in (*wanted.warnings, *warnings):
        warn(warning)
    with standard_output():
        sys.stdout.writelines(f"{json.dumps(line)}\n" for line in lines)
