"""The workpaper's first sheet: the page for whoever signs, and under it the files, and how to fill the rest in."""

from collections.abc import Sequence
from datetime import datetime

from crossfoot.records.checks import Verdict
from crossfoot.reports.plain import plain
from crossfoot.reports.report import Report
from crossfoot.reports.sign_off import Mistake, SignOff
from crossfoot.reports.version import version
from crossfoot.reports.workbook.sheet import INK, Book, inert, wrapped_lines

_WIDTHS = (29, 40, 17, 14, 13, 13)
_LAST = len(_WIDTHS) - 1
_LINE = 13.5  # points
_GREY, _RED, _RULE = "#5A6472", "#C62828", "#D5DAE1"


class _Page:
    def __init__(self, book: Book) -> None:
        self.book, self.row = book, 0
        self.sheet = book.workbook.add_worksheet(book.say("summary"))
        self.sheet.hide_gridlines(2)
        self.sheet.fit_to_pages(1, 1)
        book.for_printing(self.sheet)
        for at, width in enumerate(_WIDTHS):
            self.sheet.set_column(at, at, width)

    def line(self, *cells: str | int, size: int = 10, **look: object) -> None:
        """Write a row. A last cell of text runs on to the edge of the page."""
        lines = 1
        for at, cell in enumerate(cells):
            style = self.book.style(font_size=size, text_wrap=True, align="left", **look)
            if isinstance(cell, int):
                self.sheet.write_number(
                    self.row, at, cell, self.book.style(font_size=size, align="left", num_format="#,##0")
                )
                continue
            last = _LAST if at == len(cells) - 1 else at
            if last > at:
                self.sheet.merge_range(self.row, at, self.row, last, "", style)
            self.sheet.write_string(self.row, at, inert(plain(cell)), style)
            lines = max(lines, wrapped_lines(cell, sum(_WIDTHS[at : last + 1]) * 11 / size))
        self.sheet.set_row(self.row, _LINE * lines * size / 10 + 3)
        self.row += 1

    def head(self, *cells: str) -> None:
        self.gap()
        self.line(*cells, bold=True, font_color="white", bg_color=INK)

    def gap(self, points: int = 7) -> None:
        self.sheet.set_row(self.row, points)
        self.row += 1


def write(book: Book, report: Report) -> None:
    page, sign_off = _Page(book), SignOff(report)
    page.line(f"{book.say('title')} · {report.narrator.name(0)}", size=15, bold=True, font_color=INK)
    page.line(sign_off.conclusion, size=12, bold=True, font_color=_RED if sign_off.is_alarming else INK)
    _counts(page, report)
    _mistakes(page, sign_off)
    for title, lines in sign_off.sections:
        page.head(title)
        for line in lines:
            page.line(*filter(None, line), bottom=1, bottom_color=_RULE)
    page.gap(36)
    page.line(*map(sign_off.say, ("prepared", "reviewed", "date")), top=1, font_color=_GREY)
    page.gap()
    made = f"{datetime.now().astimezone():%Y-%m-%d %H:%M %z}"
    _facts(page, [*_file(book, report, 0), (book.say("version"), version()), (book.say("made"), made)])
    page.sheet.print_area(0, 0, page.row - 1, _LAST)
    page.gap(24)
    _facts(page, [fact for index in range(1, len(report.result.documents)) for fact in _file(book, report, index)])
    _facts(page, [(book.say("warning"), line) for line in (*filter(None, [report.not_read]), *report.warnings)])
    _facts(page, [(sign_off.say("settings"), line) for line in report.scope])
    page.line(book.say("how-to"), font_color=_GREY)


def _counts(page: _Page, report: Report) -> None:
    say, narrator, result = page.book.say, report.narrator, report.result
    page.head(*map(say, ("verdict", "count", "decided", "open")))
    groups = [(narrator.say(f"title-{v}"), [f for f in result.checks if f.verdict is v]) for v in Verdict]
    groups += [
        (say("cells"), report.cells),
        (narrator.say_from("support", "pictures"), report.pictures),
        (say("left"), report.left),
        (say("unreached"), report.tables),
    ]
    for name, findings in groups:
        decided = sum(report.standing(finding).outcome is not None for finding in findings)
        page.line(name, len(findings), decided, len(findings) - decided)


def _mistakes(page: _Page, sign_off: SignOff) -> None:
    if not sign_off.largest:
        return
    page.head(sign_off.say("mistakes"))
    page.line(*map(sign_off.say, Mistake._fields), font_color=_GREY)
    for mistake in sign_off.largest:
        page.line(*mistake, bottom=1, bottom_color=_RULE)
    if sign_off.rest:
        page.line(sign_off.rest)


def _file(book: Book, report: Report, index: int) -> list[tuple[str, str]]:
    source = report.result.documents[index]
    pages = [(book.say("pages"), str(source.pages))] if source.pages else []
    return [
        (book.say("companion" if index else "filing"), report.narrator.name(index)),
        ("SHA-256", source.sha256),
        *pages,
    ]


def _facts(page: _Page, facts: Sequence[tuple[str, str]]) -> None:
    for fact in facts:
        page.line(*fact, size=9, font_color=_GREY, quote_prefix=True)
