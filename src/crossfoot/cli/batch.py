"""`crossfoot batch`, and what it shares with any command that goes through a folder."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crossfoot.cli.check import Language
from crossfoot.cli.console import CONFLICTS, INCOMPLETE, progress_bar, standard_output, warn

if TYPE_CHECKING:
    from crossfoot.batch.job import Job
    from crossfoot.batch.run import Batch, Plan, Summaries

INTERRUPTED = 130
TIMEOUT = 1800

Workers = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Files at once. Default: one a core up to 8, or the cluster's.")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster. It needs the `cluster` extra.")
]
Timeout = Annotated[int, typer.Option(min=1, metavar="SECONDS", help="A file that takes longer is recorded as failed.")]


def batch(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="The filings, in it and in its subfolders.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="OUT", help="A folder for the results.")],
    workers: Workers = None,
    scheduler: Scheduler = None,
    timeout: Timeout = TIMEOUT,
    lang: Annotated[Language | None, typer.Option(help="Language of messages. Default: the filings'.")] = None,
    config: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Settings. Default: crossfoot.toml beside each filing.")
    ] = None,
    model: Annotated[Path | None, typer.Option(metavar="DIR", help="A formula model that you trained.")] = None,
) -> None:
    """Check every filing of a folder, and write a summary.

    Run it again to go on after an interruption. Exits 0 with no conflict, 1 with any, 2 when it could not do the job,
    and 3 when some files failed, or there is no conflict but part of a filing was not read.
    """
    from crossfoot.batch.checking import Checking
    from crossfoot.batch.run import Plan
    from crossfoot.reports.plain import plain

    job = Checking.of(config, model, lang.value if lang else None)
    summary = job.summary(go_through(job, Plan(folder, output, timeout, workers, scheduler), job.summaries()))
    for caution in summary.cautions:
        warn(caution)
    with standard_output():
        print(summary.headline, plain(str(output / "summary.html")), sep="\n")
    if summary.totals["conflicts"] and not summary.failed:
        raise typer.Exit(CONFLICTS)
    raise typer.Exit(INCOMPLETE if summary.failed or summary.incomplete else 0)


def go_through(job: "Job", plan: "Plan", summaries: "Summaries") -> "Batch":
    from crossfoot.batch.run import run

    try:
        with progress_bar() as progress:
            return run(job, plan, summaries, progress, warn)
    except KeyboardInterrupt:
        warn("stopped. What was finished is kept: run the same command to go on")
        raise typer.Exit(INTERRUPTED) from None
