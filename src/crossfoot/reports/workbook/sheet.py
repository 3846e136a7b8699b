"""A worksheet with a header row, in which a document's text is only ever text."""

import math
from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple

import xlsxwriter

from crossfoot.records.document import Place
from crossfoot.reports.narrator import Narrator, columns, excerpt
from crossfoot.reports.plain import plain

CELL_LIMIT = 32_000  # Excel refuses a longer text
A4 = 9  # Excel's number for the paper
LINE, TALLEST = 15, 409  # points; Excel allows no taller row
INK, ENTRY = "#1F3552", "#FFF9E5"


class Column(NamedTuple):
    key: str  # its header is `workpaper.<key>` in the catalogue
    width: float
    entry: bool = False  # a reviewer types here


class Book:
    def __init__(self, workbook: xlsxwriter.Workbook, narrator: Narrator) -> None:
        self.workbook, self.narrator = workbook, narrator
        self._styles: dict[tuple[tuple[str, object], ...], Any] = {}

    def style(self, **properties: object) -> Any:
        key = tuple(properties.items())
        if key not in self._styles:
            self._styles[key] = self.workbook.add_format({"valign": "top", **properties})
        return self._styles[key]

    def for_printing(self, worksheet: Any) -> None:
        """A page on paper has no tab to say whether it lists conflicts or ticks."""
        worksheet.set_header("&L&B&A")
        worksheet.set_footer("&L&F&R&P / &N")
        worksheet.set_margins(left=0.4, right=0.4)
        if self.narrator.language == "zh":
            worksheet.set_paper(A4)

    def say(self, key: str, **values: object) -> str:
        return self.narrator.say_from("workpaper", key, **values)


class Sheet:
    """Cells are addressed by their column's key, in the row that `next_row` began."""

    def __init__(self, book: Book, name: str, heads: Sequence[Column], colour: str = INK) -> None:
        self.book, self.row = book, 0
        self.index = {column.key: at for at, column in enumerate(heads)}
        self._entries = {at for at, column in enumerate(heads) if column.entry}
        self._widths, self._lines, self._level = [column.width for column in heads], 1, 0
        self.worksheet = book.workbook.add_worksheet(name)
        self.worksheet.set_tab_color(colour)
        self.worksheet.freeze_panes(1, 0)
        self.worksheet.set_landscape()
        self.worksheet.fit_to_pages(1, 0)
        self.worksheet.repeat_rows(0)
        book.for_printing(self.worksheet)
        for at, column in enumerate(heads):
            self.head(at, book.say(column.key), column.width)

    def head(self, at: int, title: str, width: float) -> None:
        self.width = at + 1
        self.worksheet.set_column(at, at, width or None, None, {"hidden": not width})
        style = self.book.style(bold=True, font_color="white", bg_color=INK, text_wrap=True)
        self.worksheet.write_string(0, at, title, style)

    def next_row(self, level: int = 0) -> None:
        """A row of a deeper level can be folded away under the row above."""
        self.row, self._lines, self._level = self.row + 1, 1, level
        if level:
            self.worksheet.set_row(self.row, None, None, {"level": level})

    def text(self, key: str, *lines: str, **look: object) -> None:
        at = self.index[key]
        text = inert("\n".join(map(plain, filter(None, lines))))
        if at in self._entries:  # as text, so that a correction such as 4.50% stays as it is typed
            look |= {"bg_color": ENTRY, "num_format": "@", "border": 1, "border_color": "#E3DCC2"}
        if text.startswith(("=", "+", "-", "@")):
            look["quote_prefix"] = True
        style = self.book.style(text_wrap=key != "key", **look)
        if text:
            self.worksheet.write_string(self.row, at, text, style)
            self._make_room(text, self._widths[at])
        elif at in self._entries:
            self.worksheet.write_blank(self.row, at, None, style)

    def _make_room(self, text: str, width: float) -> None:
        """LibreOffice may leave a row one line high, and show only the start of what is wrapped in it."""
        if width and (lines := wrapped_lines(text, width)) > self._lines:
            self._lines = lines
            self.worksheet.set_row(self.row, min(TALLEST, LINE * lines + 3), None, {"level": self._level})

    def passage(self, key: str, place: Place) -> None:
        before, figure, after = excerpt(place, 120)
        self.text(key, before + self.book.say("marked", figure=figure) + after)

    def number(self, at: int, number: Decimal | int, pattern: str = "0", **look: object) -> None:
        self.worksheet.write_number(self.row, at, float(number), self.book.style(num_format=pattern, **look))

    def count(self, key: str, count: int | None) -> None:
        """Write a page or a serial number, if there is one."""
        if count:
            self.number(self.index[key], count, align="left")

    def formula(self, at: int, formula: str, result: Decimal, pattern: str) -> None:
        """The result is stored too, for programs that show a workbook without recomputing it."""
        self.worksheet.write_formula(self.row, at, "=" + formula, self.book.style(num_format=pattern), float(result))

    def moment(self, key: str, when: datetime) -> None:
        style = self.book.style(num_format="yyyy-mm-dd hh:mm", align="left")
        self.worksheet.write_datetime(self.row, self.index[key], when.astimezone().replace(tzinfo=None), style)

    def finish(self) -> None:
        self.worksheet.autofilter(0, 0, self.row, self.width - 1)


def wrapped_lines(text: str, width: float) -> int:
    """Return how many lines a text takes in a column of this width. A tenth is lost at the ends of lines."""
    return sum(max(1, math.ceil(columns(line) / (0.9 * width))) for line in text.split("\n"))


def inert(text: str) -> str:
    """XlsxWriter copies a text that begins with `<r>` and ends with `</r>` into the file as raw XML."""
    text = text[:CELL_LIMIT]
    return f"{text} " if text.endswith("</r>") else text
