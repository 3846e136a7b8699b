"""`crossfoot check`."""

import gc
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from crossfoot.cli.console import CONFLICTS, INCOMPLETE, progress_bar, standard_output, warn
from crossfoot.workers import reuse_memory, without_collecting


class Format(StrEnum):
    text = "text"
    json = "json"


class Language(StrEnum):
    zh = "zh"
    en = "en"


@without_collecting()
def check(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="The filing: PDF, Word, slides, HTML, text or workbook.")
    ],
    companions: Annotated[
        list[Path] | None, typer.Option("--with", metavar="OTHER", help="Check against this document too. Repeatable.")
    ] = None,
    form: Annotated[Format, typer.Option("--format", help="What goes to standard output.")] = Format.text,
    outputs: Annotated[
        list[Path] | None,
        typer.Option("--output", "-o", metavar="OUT", help="Write a .pdf, .docx, .xlsx, .html or .json. Repeatable."),
    ] = None,
    baseline: Annotated[
        Path | None, typer.Option(metavar="EARLIER.json", help="Check this draft's ties again, and show what changed.")
    ] = None,
    lang: Annotated[Language | None, typer.Option(help="Language of messages. Default: the filing's.")] = None,
    config: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Settings. Default: crossfoot.toml beside the filing.")
    ] = None,
    model: Annotated[Path | None, typer.Option(metavar="DIR", help="A formula model that you trained.")] = None,
    workers: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Processes to use. Default: one a core, and at most 4.")
    ] = None,
) -> None:
    """Find the figures that conflict with the filing's own tables.

    Exits 0 with no conflict, 1 with any (with --baseline, any new one), 2 when it could not do the job, and 3 with no
    conflict where a page, sheet or embedded document was not read.
    """
    from crossfoot import pipeline
    from crossfoot.reports import baseline as baselines
    from crossfoot.reports import json_report, output, terminal
    from crossfoot.reports.report import Report

    reuse_memory()
    companions, outputs = companions or [], outputs or []
    output.refuse_impossible(outputs, file, [*companions, *filter(None, (baseline, config))])
    earlier = baselines.read(baseline) if baseline else None
    with progress_bar() as progress:
        result = pipeline.check(
            file,
            companions=companions,
            baseline=earlier.ties if earlier else None,
            config=config,
            model=model,
            progress=progress,
            workers=workers,
            remember=bool(outputs) or form is Format.json,
        )
    report = Report(
        result,
        lang.value if lang else result.documents[0].language,
        file,
        earlier=earlier.findings if earlier else None,
    )
    for warning in report.warnings:
        warn(warning)
    output.write_all(report, outputs, warn)  # first, so that nothing that befalls the reader of a pipe can lose them
    with standard_output():
        if form is Format.json:
            sys.stdout.buffer.write(json_report.render(report))
        else:
            terminal.show(report, sys.stdout)
    gc.freeze()  # the process is about to end, and need not take its heap apart first
    if report.comparison.new_conflicts if report.comparison else result.conflicts:
        raise typer.Exit(CONFLICTS)
    raise typer.Exit(INCOMPLETE if report.is_incomplete else 0)
