"""The workpaper: the record of what was checked, with room for the reviewer's decisions."""

import io
from collections.abc import Sequence
from datetime import datetime

import xlsxwriter

from crossfoot.records.checks import Basis, Verdict
from crossfoot.records.result import Finding
from crossfoot.reports import changes
from crossfoot.reports.plain import plain
from crossfoot.reports.report import Report
from crossfoot.reports.version import version
from crossfoot.reports.workbook import recomputation
from crossfoot.reports.workbook.sheet import INK, Book, Column, Sheet, inert
from crossfoot.review.decisions import Outcome, corrections
from crossfoot.review.drafts import Comparison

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
_WORKING = [Column("evidence", 56), Column("stated", 17), Column("recomputed", 17), Column("difference", 14)]
_EVIDENCE_LINES = 6  # more would make the row taller than a screen; every operand has its own cell


def render(report: Report) -> bytes:
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as workbook:
        book = Book(workbook, report.narrator)
        _summary(book, report)
        for verdict in Verdict:
            _verdict_sheet(book, report, verdict)
        _corrections(book, report)
        _outside_support(book, report)
        if report.comparison:
            _changes(book, report, report.comparison)
    return output.getvalue()


def _summary(book: Book, report: Report) -> None:
    say, narrator = book.say, report.narrator
    sheet = book.workbook.add_worksheet(say("summary"))
    sheet.hide_gridlines(2)
    sheet.fit_to_pages(1, 0)
    book.for_printing(sheet)
    sheet.set_column(0, 0, 26)
    sheet.set_column(1, 4, 20)
    sheet.write_string(0, 0, say("title"), book.style(bold=True, font_size=16, font_color=INK))
    facts = []
    for index, source in enumerate(report.result.documents):
        facts += [(say("companion" if index else "filing"), narrator.name(index)), ("SHA-256", source.sha256)]
        facts += [(say("pages"), str(source.pages))] if source.pages else []
    facts += [(say("version"), version()), (say("made"), f"{datetime.now().astimezone():%Y-%m-%d %H:%M %z}")]
    facts += [(say("not-read"), warning) for warning in report.warnings]
    if report.comparison:
        facts.append((say("changes"), changes.summary(report.comparison, narrator)))
    for row, (name, text) in enumerate(facts, 2):
        sheet.write_string(row, 0, name, book.style(bold=True))
        sheet.write_string(row, 1, inert(plain(text)), book.style(quote_prefix=True))
    row = len(facts) + 3
    for at, key in enumerate(("verdict", "count", "decided", "open")):
        head = book.style(bold=True, font_color="white", bg_color=INK, align="right" if at else "left")
        sheet.write_string(row, at, say(key), head)
    groups = [(narrator.say(f"title-{v}"), [f for f in report.result.checks if f.verdict is v]) for v in Verdict]
    for name, findings in (*groups, (say("unreached"), report.tables)):
        row += 1
        decided = sum(report.standing(finding).outcome is not None for finding in findings)
        sheet.write_string(row, 0, name)
        sheet.write_row(row, 1, (len(findings), decided, len(findings) - decided), book.style(num_format="#,##0"))
    sheet.merge_range(row + 2, 0, row + 6, 4, say("how-to"), book.style(text_wrap=True, font_color="#5A6472"))


def _verdict_sheet(book: Book, report: Report, verdict: Verdict) -> None:
    narrator = report.narrator
    expected = [Column("expected", 16)] if verdict in (Verdict.CONFLICTS, Verdict.DOUBTFUL) else []
    working = [] if verdict is Verdict.UNCHECKED else _WORKING
    columns = [*_PLACE, *expected, *_DECISION, Column("rule", 16), *working]
    sheet = Sheet(book, narrator.say(f"title-{verdict}"), columns, _COLOURS[verdict])
    for finding in report.result.checks:
        if finding.verdict is not verdict:
            continue
        _entry(sheet, report, finding)
        sheet.text("rule", narrator.rule(finding.rule))
        if expected:
            sheet.text("expected", finding.expected or "", bold=True)
            sheet.text("evidence", *narrator.details(finding)[bool(finding.expected) :])
        elif working:
            sheet.text("evidence", *narrator.evidence(finding.check, _EVIDENCE_LINES))
        if working:
            recomputation.write(sheet, finding.check)
    _finish_entries(sheet, report)


def _entry(sheet: Sheet, report: Report, finding: Finding) -> None:
    narrator, subject, standing = report.narrator, finding.subject, report.standing(finding)
    sheet.next_row()
    if subject.page:
        sheet.number(sheet.index["page"], subject.page, align="left")
    sheet.text("place", narrator.where(subject), subject.headings[-1] if subject.page and subject.headings else "")
    sheet.text("figure", subject.text, bold=True)
    sheet.passage("passage", subject)
    sheet.text("finding", narrator.word(finding.check.message), narrator.support(finding.check))
    shown = standing.current[-1] if standing.outcome else None
    sheet.text("decision", narrator.say(shown.outcome) if shown else narrator.say("disputed") * standing.disputed)
    sheet.text("correction", standing.correction)
    sheet.text("who", shown.who if shown else "")
    sheet.text("note", *(shown.note.splitlines() if shown else ()))
    if shown:
        sheet.moment("when", shown.when)
    sheet.text("other-decisions", *(narrator.decision(other) for other in standing.current if other is not shown))
    sheet.text("key", f"{KEY_VERSION} {finding.fingerprint} {finding.id}")


def _finish_entries(sheet: Sheet, report: Report) -> None:
    at, choices = sheet.index["decision"], [report.narrator.say(outcome) for outcome in Outcome]
    sheet.worksheet.data_validation(1, at, max(1, sheet.row), at, {"validate": "list", "source": choices})
    sheet.worksheet.freeze_panes(1, sheet.index["figure"] + 1)
    sheet.worksheet.print_area(0, 0, sheet.row, sheet.index["when"])
    sheet.finish()


def _corrections(book: Book, report: Report) -> None:
    """What a reviewer accepted, then the conflicts on which nobody has decided, marked as only proposed."""
    columns = [Column("page", 7), Column("place", 34), Column("was", 18), Column("should-be", 18), Column("why", 56)]
    sheet = Sheet(book, book.say("corrections"), [*columns, Column("passage", 56), Column("status", 30)])
    narrator = report.narrator
    accepted = [finding for finding in report.raised if report.standing(finding).outcome is Outcome.MISTAKE]
    proposed = [finding for finding in report.result.conflicts if not report.standing(finding).current]
    for finding in (*_in_reading_order(accepted), *_in_reading_order(proposed)):
        standing, check = report.standing(finding), finding.check
        correction = standing.correction if standing.current else finding.expected or ""
        for place, should_be in corrections(finding, correction):
            sheet.next_row()
            if place.page:
                sheet.number(sheet.index["page"], place.page, align="left")
            sheet.text("place", narrator.where(place))
            sheet.text("was", place.text)
            sheet.text("should-be", should_be, bold=True)
            notes = [decision.note for decision in standing.current]
            sheet.text("why", narrator.word(check.message), narrator.arithmetic(check), *notes)
            sheet.passage("passage", place)
            who = ", ".join(dict.fromkeys(decision.who for decision in standing.current))
            sheet.text("status", book.say("accepted", who=who) if standing.current else book.say("proposed"))
    sheet.finish()


def _in_reading_order(findings: Sequence[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: finding.subject.position)


def _outside_support(book: Book, report: Report) -> None:
    """Pages that were not read, tables that no rule reached, and figures that tie to no table."""
    sheet = Sheet(book, book.say("support"), [Column("kind", 14), *_PLACE, *_DECISION])
    for page in report.result.documents[0].unread_pages:
        sheet.next_row()
        sheet.text("kind", book.say("kind-page"))
        sheet.number(sheet.index["page"], page, align="left")
        sheet.text("finding", report.narrator.say("unread", pages=page))
    words_only = [f for f in report.result.agreements if f.check.basis in (Basis.PROSE, Basis.SENTENCE)]
    for kind, findings in (("table", report.tables), ("figure", report.result.unchecked), ("words", words_only)):
        for finding in findings:
            _entry(sheet, report, finding)
            sheet.text("kind", book.say(f"kind-{kind}"))
            if kind == "table":
                sheet.text("place", report.narrator.table(finding.subject))
    _finish_entries(sheet, report)


def _changes(book: Book, report: Report, comparison: Comparison) -> None:
    narrator = report.narrator
    columns = [Column("kind", 20), Column("place", 44), Column("was", 18), Column("now", 18), Column("finding", 70)]
    sheet = Sheet(book, book.say("changes"), columns)
    rows = [
        (
            narrator.say(f"title-{state}-{f.verdict}"),
            narrator.where(f.subject),
            "",
            f.subject.text,
            narrator.word(f.check.message),
        )
        for state, findings in (("new", comparison.new), ("standing", comparison.standing))
        for f in findings
    ]
    for state, listed in (("mended", changes.mended), ("changed", changes.changed)):
        title = narrator.say(f"title-{state}")
        rows += [(title, row.where, row.was, row.now, row.remark) for row in listed(comparison, narrator)]
    for row in rows:
        sheet.next_row()
        for column, text in zip(columns, row, strict=True):
            sheet.text(column.key, text)
    sheet.finish()
