"""`crossfoot refresh`."""

from pathlib import Path
from typing import Annotated

import typer

from crossfoot.cli.check import Language
from crossfoot.cli.console import INCOMPLETE, progress_bar, standard_output, warn
from crossfoot.errors import CrossfootError
from crossfoot.workers import without_collecting


@without_collecting()
def refresh(
    draft: Annotated[Path, typer.Argument(metavar="DRAFT", help="The draft, with its new tables pasted in.")],
    baseline: Annotated[
        Path, typer.Option(metavar="EARLIER.json", help="The report of the draft before the tables changed.")
    ],
    outputs: Annotated[
        list[Path],
        typer.Option(
            "--output", "-o", metavar="OUT", help="A .docx with tracked changes, or an .xlsx list. Repeatable."
        ),
    ],
    companions: Annotated[
        list[Path] | None,
        typer.Option("--with", metavar="OTHER", help="Follow this document's tables too. Repeatable."),
    ] = None,
    lang: Annotated[Language | None, typer.Option(help="Language of comments. Default: the draft's.")] = None,
    config: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Settings. Default: crossfoot.toml beside the draft.")
    ] = None,
    workers: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Processes to use. Default: one a core, and at most 4.")
    ] = None,
) -> None:
    """Rewrite a draft's prose to follow its new tables, as tracked changes.

    Exits 0 when the files are written, 2 when it could not do the job, and 3 where a page or a part was not read.
    """
    from crossfoot.records.result import Result
    from crossfoot.refresh import word, workbook
    from crossfoot.refresh.plan import plan_refresh
    from crossfoot.reports import baseline as baselines
    from crossfoot.reports.report import Report
    from crossfoot.saving import refuse_unwritable, save

    renderers, companions = {".docx": word.render, ".xlsx": workbook.render}, companions or []
    for path in outputs:
        if path.suffix.lower() not in renderers:
            raise CrossfootError(f"cannot write {path}: refresh writes a .docx with tracked changes, or an .xlsx list")
        refuse_unwritable(path, [draft, baseline, *companions, *filter(None, [config])])
    earlier = baselines.read(baseline).ties
    with progress_bar() as progress:
        planned = plan_refresh(draft, earlier, companions=companions, config=config, progress=progress, workers=workers)
    if planned.documents[0].format != "word" and any(path.suffix.lower() == ".docx" for path in outputs):
        raise CrossfootError(
            f"{draft} is not a Word file, so it cannot take tracked changes: list them with -o OUT.xlsx"
        )
    language = lang.value if lang else planned.documents[0].language
    unread = Report(Result(planned.documents, ()), language, draft)
    for warning in unread.warnings:
        warn(warning)
    for path in outputs:
        save(path, renderers[path.suffix.lower()](planned, language), warn)
    with standard_output():
        print("\n".join(planned.summary(language)))
    raise typer.Exit(INCOMPLETE if unread.is_incomplete else 0)
