"""The summary as a workbook: the totals with their charts, and a row for each filing."""

import io
from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal
from typing import Any

import xlsxwriter

from crossfoot.records.checks import Verdict
from crossfoot.reports.plain import plain
from crossfoot.reports.summary.model import Kind, Summary
from crossfoot.reports.version import version
from crossfoot.reports.workbook.sheet import INK, Book, Column, Sheet, inert

_RED = "#C62828"
_CHART_ROWS = 13  # that a chart covers
_COLUMNS = [
    Column("filing", 56),
    Column("standing", 20),
    *(Column(verdict, 11) for verdict in Verdict),
    Column("pages", 8),
    Column("seconds", 10),
    Column("format", 10),
    Column("language", 11),
    Column("remarks", 60),
    Column("result", 50),
    Column("sha256", 76),
]


class SummaryBook(Book):
    def say(self, key: str, **values: object) -> str:
        return self.narrator.say_from("summary", key, **values)


def render(summary: Summary) -> bytes:
    output = io.BytesIO()
    # Each row goes to a temporary file as it is finished, so ten thousand filings take no more memory than ten.
    with xlsxwriter.Workbook(output, {"constant_memory": True}) as workbook:
        book = SummaryBook(workbook, summary.narrator)
        _Overview(book).write(summary)
        _filings(book, summary)
        _kinds(book, summary)
    return output.getvalue()


class _Overview:
    def __init__(self, book: Book) -> None:
        self.book, self.row = book, 0
        self.sheet = book.workbook.add_worksheet(book.say("overview"))
        self.sheet.hide_gridlines(2)
        self.sheet.fit_to_pages(1, 0)
        self.sheet.set_row(0, 26)
        self.sheet.set_column(0, 0, 44)
        self.sheet.set_column(1, 3, 12)
        book.for_printing(self.sheet)

    def write(self, summary: Summary) -> None:
        say = self.book.say
        self._line(say("title", folder=summary.folder), bold=True, font_size=16, font_color=INK)
        self._line(f"crossfoot {version()} · {datetime.now().astimezone():%Y-%m-%d %H:%M %z}", font_color="#5A6472")
        for line in (summary.headline, *summary.cautions):
            self._line(line)
        standings = [(say(f"standing-{key}"), count, summary.share(count)) for key, count in summary.standings.items()]
        bands = [(band, count, summary.share(count)) for band, count in summary.bands.items()]
        self._table("plot-share", ("filings", "share"), standings, "bar")
        self._table("plot-bands", ("filings", "share"), bands, "column")
        self._kinds("plot-rules", summary.rules, summary)
        self._kinds("plot-slips", summary.slips, summary)

    def _line(self, text: str, **look: object) -> None:
        self.sheet.write_string(self.row, 0, inert(plain(text)), self.book.style(**look))
        self.row += 1

    def _kinds(self, title: str, kinds: Sequence[Kind], summary: Summary) -> None:
        if kinds:
            rows = [(*kind, summary.share(kind.filings)) for kind in kinds]
            self._table(title, ("conflicts", "filings", "share"), rows, "bar")

    def _table(self, title: str, heads: Sequence[str], rows: Sequence[Sequence[Any]], chart: str) -> None:
        """Each row is a name, counts and a share. The chart beside it shows the first count."""
        top, style = self.row + 1, self.book.style
        for at, key in enumerate((title, *heads)):
            head = style(bold=True, font_color="white", bg_color=INK, align="right" if at else "left")
            self.sheet.write_string(top, at, self.book.say(key), head)
        for row, (name, *counts, share) in enumerate(rows, top + 1):
            self.sheet.write_string(row, 0, name)
            self.sheet.write_row(row, 1, counts, style(num_format="#,##0"))
            self.sheet.write_number(row, len(heads), share, style(num_format="0.0%"))
        height = max(_CHART_ROWS, len(rows) + 3)
        self.sheet.insert_chart(top, 5, self._chart(title, chart, top + 1, rows, height))
        self.row = top + height

    def _chart(self, title: str, form: str, first: int, rows: Sequence[Sequence[Any]], height: int) -> Any:
        chart, name, last = self.book.workbook.add_chart({"type": form}), self.sheet.name, first + len(rows) - 1
        chart.add_series(
            {
                "categories": [name, first, 0, last, 0],
                "categories_data": [row[0] for row in rows],
                "values": [name, first, 1, last, 1],
                "values_data": [row[1] for row in rows],
                "fill": {"color": _RED},
                "data_labels": {"value": True},
                "gap": 50,
            }
        )
        chart.set_title({"name": self.book.say(title), "name_font": {"size": 11}})
        chart.set_legend({"none": True})
        chart.set_size({"width": 600, "height": 20 * height})
        counts, names = {"visible": False, "major_gridlines": {"visible": False}}, {"reverse": form == "bar"}
        chart.set_x_axis(counts if form == "bar" else names)
        chart.set_y_axis(names if form == "bar" else counts)
        return chart


def _filings(book: Book, summary: Summary) -> None:
    sheet = Sheet(book, book.say("filings"), _COLUMNS)
    for filing in (*summary.failed, *summary.checked):
        sheet.next_row()
        sheet.text("filing", filing.path)
        sheet.text("standing", book.say(f"standing-{filing.standing}"))
        for key in (*Verdict, "pages"):
            if (count := getattr(filing, key)) is not None:
                sheet.number(sheet.index[key], count, "#,##0", align="left")
        sheet.number(sheet.index["seconds"], Decimal(str(filing.seconds)), "0.0", align="left")
        sheet.text("remarks", *summary.remarks(filing))
        for key in ("format", "language", "result", "sha256"):
            sheet.text(key, getattr(filing, key) or "")
    sheet.finish()


def _kinds(book: Book, summary: Summary) -> None:
    """A row for each filing and rule, which suits a filter or a pivot table."""
    sheet = Sheet(book, book.say("kinds"), [Column("filing", 56), Column("rule", 40), Column("conflicts", 11)])
    for filing in summary.checked:
        for rule, count in sorted(filing.rules.items(), key=lambda pair: -pair[1]):
            sheet.next_row()
            sheet.text("filing", filing.path)
            sheet.text("rule", summary.narrator.rule(rule))
            sheet.number(sheet.index["conflicts"], count, "#,##0", align="left")
    sheet.finish()
