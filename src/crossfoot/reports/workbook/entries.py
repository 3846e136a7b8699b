"""The sheets that have a row for each thing on which a reviewer can decide."""

from crossfoot.records.checks import Basis, Verdict
from crossfoot.records.result import Finding
from crossfoot.reports import requests
from crossfoot.reports.report import Report
from crossfoot.reports.workbook import recomputation
from crossfoot.reports.workbook.sheet import Book, Column, Sheet
from crossfoot.review.decisions import Outcome
from crossfoot.review.unread import unread_parts

KEY_VERSION = "1"  # of the hidden column by which a filled-in workpaper is read back

_COLOURS = dict(zip(Verdict, ("#C62828", "#E0A100", "#1B8748", "#8A94A0"), strict=True))
_PLACE = [Column("page", 7), Column("place", 26), Column("figure", 16), Column("passage", 48), Column("finding", 40)]
_DECISION = [
    Column("decision", 16, entry=True),
    Column("correction", 15, entry=True),
    Column("who", 13, entry=True),
    Column("note", 26, entry=True),
    Column("when", 16),
    Column("other-decisions", 26),
    Column("key", 0),
]
_REQUEST = Column("request", 7)
_WORKING = [Column("evidence", 56), Column("stated", 17), Column("recomputed", 17), Column("difference", 14)]
_EVIDENCE_LINES = 6  # more would make the row taller than a screen; every operand has its own cell


def write_verdict(book: Book, report: Report, verdict: Verdict) -> None:
    narrator, unchecked = report.narrator, verdict is Verdict.UNCHECKED
    expected = [Column("expected", 16)] if verdict in (Verdict.CONFLICTS, Verdict.DOUBTFUL) else []
    columns = [*_PLACE, *expected, *_DECISION, Column("rule", 16), *([_REQUEST] if unchecked else _WORKING)]
    sheet = Sheet(book, narrator.say(f"title-{verdict}"), columns, _COLOURS[verdict])
    for finding in report.result.checks:
        if finding.verdict is not verdict:
            continue
        check = finding.check
        _entry(sheet, report, finding, *(narrator.reasoning(check) if unchecked else [narrator.support(check)]))
        sheet.text("rule", narrator.rule(finding.rule))
        if expected:
            sheet.text("expected", finding.expected or "", bold=True)
            sheet.text("evidence", *narrator.details(finding)[bool(finding.expected) :])
        elif not unchecked:
            sheet.text("evidence", *narrator.evidence(check, _EVIDENCE_LINES), *narrator.reasoning(check))
        if not unchecked:
            recomputation.write(sheet, check)
    _finish(sheet, report)


def write_requests(book: Book, report: Report) -> None:
    """Write the request list: what was not read, each request, and then the figures that tie to no table."""
    narrator = report.narrator
    sheet = Sheet(book, book.say("support"), [_REQUEST, Column("kind", 16), *_PLACE, *_DECISION])
    _unread(sheet, report)
    unreached = {table.id for table in report.tables}
    for request in report.requests:
        _entry(sheet, report, request.first, *requests.reasons(request, request.first, narrator)[1:])
        sheet.count("request", request.number)
        whole = request.first.id in unreached
        sheet.text("kind", requests.kind(request, narrator), book.say("kind-table") if whole else "")
        if request.table or not request.first.subject.text:
            sheet.text("place", requests.where(request, narrator))
    for finding in report.result.agreements:
        if finding.check.basis in (Basis.PROSE, Basis.SENTENCE):
            _entry(sheet, report, finding, narrator.support(finding.check))
            sheet.text("kind", book.say("kind-words"))
    _finish(sheet, report)


def _unread(sheet: Sheet, report: Report) -> None:
    filing, narrator = report.result.documents[0], report.narrator
    for page in filing.unread_pages:
        sheet.next_row()
        sheet.text("kind", sheet.book.say("kind-page"))
        sheet.count("page", page)
        sheet.text("finding", narrator.say("unread", pages=page))
    for part in unread_parts(filing):
        sheet.next_row()
        sheet.text("kind", sheet.book.say("not-read"))
        sheet.text("place", narrator.say_from("unread", part.kind, name=part.name))


def write_cells(book: Book, report: Report) -> None:
    """Write each table figure that no check is about. The request list has only a row for each table of them."""
    sheet = Sheet(book, book.say("cells"), [_REQUEST, *_PLACE, *_DECISION], _COLOURS[Verdict.UNCHECKED])
    for finding in report.cells:
        _entry(sheet, report, finding)
    _finish(sheet, report)


def write_unplaced(book: Book, report: Report) -> None:
    columns = [Column("page", 7), Column("figure", 16), Column("passage", 70), Column("other-decisions", 60)]
    sheet = Sheet(book, book.say("unplaced"), columns)
    for lost in report.unplaced:
        sheet.next_row()
        if place := lost.place:
            sheet.count("page", place.page)
            sheet.text("figure", place.text, bold=True)
            sheet.passage("passage", place)
        sheet.text("other-decisions", report.narrator.decision(lost.decision))
    sheet.finish()


def _entry(sheet: Sheet, report: Report, finding: Finding, *remarks: str) -> None:
    narrator, subject, standing = report.narrator, finding.subject, report.standing(finding)
    sheet.next_row()
    if "request" in sheet.index:
        sheet.count("request", report.request_numbers.get(finding.id))
    sheet.count("page", subject.page)
    sheet.text("place", narrator.where(subject), subject.headings[-1] if subject.page and subject.headings else "")
    sheet.text("figure", subject.text, bold=True)
    if subject.text:
        sheet.passage("passage", subject)
    sheet.text("finding", narrator.word(finding.check.message), *remarks)
    # Of those who agree, the row shows the last who gave a correction, so that it stands beside its author's name.
    shown = max(reversed(standing.current), key=lambda made: bool(made.correction)) if standing.outcome else None
    sheet.text("decision", narrator.say(shown.outcome) if shown else narrator.say("disputed") * standing.disputed)
    sheet.text("correction", shown.correction if shown else "")
    sheet.text("who", shown.who if shown else "")
    sheet.text("note", *(shown.note.splitlines() if shown else ()))
    if shown:
        sheet.moment("when", shown.when)
    sheet.text("other-decisions", *(narrator.decision(other) for other in standing.current if other is not shown))
    sheet.text("key", f"{KEY_VERSION} {finding.fingerprint} {finding.id}")


def _finish(sheet: Sheet, report: Report) -> None:
    at, choices = sheet.index["decision"], [report.narrator.say(outcome) for outcome in Outcome]
    sheet.worksheet.data_validation(1, at, max(1, sheet.row), at, {"validate": "list", "source": choices})
    sheet.worksheet.freeze_panes(1, sheet.index["figure"] + 1)
    sheet.worksheet.print_area(0, 0, sheet.row, sheet.index["when"])
    sheet.finish()
