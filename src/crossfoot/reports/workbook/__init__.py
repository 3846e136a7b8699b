"""The workpaper: the record of what was checked, with room for the reviewer's decisions."""

import io

import xlsxwriter

from crossfoot.records.checks import Verdict
from crossfoot.reports.report import Report
from crossfoot.reports.workbook import comparisons, corrections, entries, front
from crossfoot.reports.workbook.entries import KEY_VERSION
from crossfoot.reports.workbook.sheet import Book

__all__ = ["KEY_VERSION", "render"]


def render(report: Report) -> bytes:
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as workbook:
        book = Book(workbook, report.narrator)
        front.write(book, report)
        for verdict in Verdict:
            entries.write_verdict(book, report, verdict)
        corrections.write(book, report)
        entries.write_requests(book, report)
        if report.cells:
            entries.write_cells(book, report)
        for tie_out in report.tie_outs:
            comparisons.write_tie_out(book, tie_out)
        if report.comparison:
            comparisons.write_changes(book, report.comparison)
        if report.unplaced:
            entries.write_unplaced(book, report)
    return output.getvalue()
