"""The summary, the conflicts and then the doubts, for a person at a terminal."""

from collections.abc import Iterator, Sequence
from typing import TextIO

from rich.console import Console
from rich.text import Text

from crossfoot.records.checks import Verdict
from crossfoot.records.result import Finding
from crossfoot.reports import changes, companions
from crossfoot.reports.narrator import Narrator, excerpt
from crossfoot.reports.report import Report
from crossfoot.review.drafts import Comparison
from crossfoot.review.tie_out import TieOut

_COLOURS = {Verdict.CONFLICTS: "red", Verdict.DOUBTFUL: "yellow"}


def show(report: Report, stream: TextIO) -> None:
    # Lines are `Text` and never strings, so that brackets in a filing are not read as rich's markup.
    console = Console(file=stream, soft_wrap=True, highlight=False)
    text = Text("\n").join(_lines(report))
    if console.is_terminal:
        console.print(text)
    else:
        print(text.plain, file=stream)


def _lines(report: Report) -> Iterator[Text]:
    narrator, comparison = report.narrator, report.comparison
    yield Text(report.summary, "bold")
    yield from map(Text, report.scope)
    if comparison is None:
        yield from _findings("conflicts", report.result.conflicts, narrator)
        yield from _findings("doubtful", report.result.doubts, narrator)
    else:
        yield from _since(comparison, narrator)
    for tie_out in report.tie_outs:
        yield from _tie_out(tie_out, narrator)
    yield from _title(narrator.say_from("unread", "title-pictures"), len(report.pictures))
    yield from (Text(f"- {narrator.picture(picture.subject)}") for picture in report.pictures)


def _since(comparison: Comparison, narrator: Narrator) -> Iterator[Text]:
    yield Text(changes.summary(comparison, narrator), "bold")
    for state, findings in (("new", comparison.new), ("standing", comparison.standing)):
        for verdict in _COLOURS:
            yield from _findings(f"{state}-{verdict}", [f for f in findings if f.verdict is verdict], narrator)
    for title, rows in changes.groups(comparison, narrator):
        yield from _changes(title, rows)


def _tie_out(tie_out: TieOut, narrator: Narrator) -> Iterator[Text]:
    """Each figure that differs has been listed as a conflict or a doubt, so only those that were restated are named."""
    yield Text()
    yield Text(companions.headline(tie_out, narrator), "bold")
    restated = narrator.say_from("tie-out", "restated")
    for tally in tie_out.tallies:
        if tally.matched:
            yield Text(f"- {companions.line(tally, narrator)}", "red" if tally.differ else "")
            yield from (Text(f"    {restated}  {companions.difference(tie, narrator)}") for tie in tally.restated)
    if unmatched := sum(not tally.matched for tally in tie_out.tables):
        yield Text(f"- {narrator.say_from('tie-out', 'unmatched', count=unmatched)}")


def _title(title: str, count: int) -> Iterator[Text]:
    if count:
        yield Text()
        yield Text(f"{title} ({count})", "bold underline")


def _findings(key: str, findings: Sequence[Finding], narrator: Narrator) -> Iterator[Text]:
    yield from _title(narrator.say(f"title-{key}"), len(findings))
    for number, finding in enumerate(findings, 1):
        colour, indent = _COLOURS[finding.verdict], " " * len(f"{number}. ")
        before, figure, after = excerpt(finding.subject)
        yield Text()
        yield Text.assemble((f"{number}. {narrator.where(finding.subject)}", "bold"), (f"  [{finding.rule}]", "dim"))
        yield Text.assemble(indent, before, (f">>{figure}<<", f"bold {colour}"), after)
        yield Text(indent + narrator.word(finding.check.message), colour)
        yield from (Text(indent + line) for line in narrator.details(finding))


def _changes(title: str, rows: Sequence[changes.Change]) -> Iterator[Text]:
    yield from _title(title, len(rows))
    for row in rows:
        figures = f"{row.was} → {row.now}" if row.now and row.now != row.was else row.was
        yield Text.assemble(f"- {row.where}  ", (figures, "bold"), f"  {row.remark}")
