"""Leads as a workbook: a row for each source, with the company and the event marked in its sentence."""

import io
from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any

import xlsxwriter

from crossfoot.events.leads import Answer, Lead, Screening
from crossfoot.reports.leads.wording import Wording, pieces
from crossfoot.reports.plain import plain
from crossfoot.reports.workbook.sheet import INK, LINE, TALLEST, inert

_COLUMNS = {"number": 7, "company": 34, "event": 16, "ties": 44, "remarks": 22, "score": 8, "where": 16, "sentence": 80}
_COLUMNS |= {"date": 18, "link": 40}


def render(screening: Screening, wording: Wording) -> bytes:
    output, leads = io.BytesIO(), screening.leads()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as workbook:
        _write_leads(_Sheet(workbook, wording, "leads", _COLUMNS), leads, wording)
        if screening.parties:
            parties = _Sheet(workbook, wording, "parties", {"company": 48, "ties": 90})
            for party in screening.parties:
                parties.add([plain(party.name), "\n".join(wording.ties(party))])
        notes = _Sheet(workbook, wording, "notes", {"notes": 120})
        for line in (*wording.summary(screening, leads), *screening.warnings, wording.say("caution")):
            notes.add([plain(line)])
    return output.getvalue()


class _Sheet:
    def __init__(self, workbook: Any, wording: Wording, name: str, columns: dict[str, int]) -> None:
        self._sheet, self._widths, self._row = workbook.add_worksheet(wording.say(name)), list(columns.values()), 0
        self._cell = workbook.add_format({"valign": "top", "align": "left", "text_wrap": True, "quote_prefix": True})
        self._score = workbook.add_format({"valign": "top", "align": "left", "num_format": "0.00"})
        marks = {"company": {"bold": True}, "event": {"bold": True, "font_color": "#C0262D"}, "": {}}
        self._marks = {mark: workbook.add_format(look) for mark, look in marks.items()}
        self._sheet.freeze_panes(1, 0)
        self._sheet.repeat_rows(0)
        self._sheet.set_landscape()
        self._sheet.fit_to_pages(1, 0)
        head = workbook.add_format({"bold": True, "font_color": "white", "bg_color": INK})
        for at, (key, width) in enumerate(columns.items()):
            self._sheet.set_column(at, at, width)
            self._sheet.write_string(0, at, wording.say(key), head)

    def add(self, values: Sequence[str | float]) -> None:
        """Writes a row, as tall as its longest cell needs where each character is two columns wide."""
        self._row, lines = self._row + 1, 1
        for at, value in enumerate(values):
            if isinstance(value, str):
                self._sheet.write_string(self._row, at, inert(value), self._cell)
                lines = max(lines, sum(2 * len(line) // self._widths[at] + 1 for line in value.split("\n")))
            else:
                self._sheet.write_number(self._row, at, value, self._score if isinstance(value, float) else self._cell)
        self._sheet.set_row(self._row, min(TALLEST, LINE * lines + 3))
        self._sheet.autofilter(0, 0, self._row, len(values) - 1)

    def hide(self, column: int) -> None:
        self._sheet.set_column(column, column, self._widths[column], None, {"hidden": True})

    def mark_sentence(self, answer: Answer, column: int) -> None:
        """Marks the company and the event in this cell of the last row."""
        runs = [part for piece, mark in pieces(answer) for part in (self._marks[mark], inert(piece))]
        if len(runs) > 2:
            self._sheet.write_rich_string(self._row, column, *runs, self._cell)


def _write_leads(sheet: _Sheet, leads: Sequence[Lead], wording: Wording) -> None:
    for number, lead in enumerate(leads, 1):
        for answer in lead.sources:
            about = plain(lead.company), plain(lead.event), "\n".join(wording.ties(answer.watched))
            source = wording.remarks(answer), round(answer.score, 2), plain(answer.where), plain(answer.sentence)
            sheet.add([number, *about, *source, plain(answer.date or ""), plain(answer.link or "")])
            sheet.mark_sentence(answer, list(_COLUMNS).index("sentence"))
    # An empty column would push the sentence off the screen.
    answers = [answer for lead in leads for answer in lead.sources]
    optional: dict[str, Callable[[Answer], object]] = {
        "ties": lambda answer: wording.ties(answer.watched),
        "remarks": wording.remarks,
        "date": attrgetter("date"),
        "link": attrgetter("link"),
    }
    for key, value_of in optional.items():
        if not any(map(value_of, answers)):
            sheet.hide(list(_COLUMNS).index(key))
