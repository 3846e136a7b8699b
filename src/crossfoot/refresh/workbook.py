"""The edits as a list, for a draft in which they cannot be tracked: place, was, becomes, why."""

import io

import xlsxwriter

from crossfoot.language.wording import catalogue
from crossfoot.records.document import Place
from crossfoot.refresh.edits import Refresh
from crossfoot.reports.narrator import Narrator
from crossfoot.reports.workbook.sheet import Book, Column, Sheet

_PLACE, _PASSAGE, _WHY = Column("place", 28), Column("passage", 70), Column("why", 50)
_LEFT_COLOUR = "#E0A100"


class _Book(Book):
    def say(self, key: str, **values: object) -> str:
        if f"refresh.{key}" in catalogue():
            return self.narrator.say_from("refresh", key, **values)
        return super().say(key, **values)


def render(refresh: Refresh, language: str) -> bytes:
    output, narrator = io.BytesIO(), Narrator(refresh.documents, language)
    with xlsxwriter.Workbook(output, {"in_memory": True}) as workbook:
        book = _Book(workbook, narrator)
        edits = Sheet(book, book.say("edits"), [_PLACE, Column("was", 22), Column("becomes", 22), _WHY, _PASSAGE])
        for edit in refresh.edits:
            _row(edits, edit.place, narrator.word(edit.why))
            edits.text("was", edit.place.text)
            edits.text("becomes", edit.becomes, bold=True)
        edits.finish()
        left = Sheet(book, book.say("left"), [_PLACE, _WHY, _PASSAGE], _LEFT_COLOUR)
        for note in refresh.notes:
            _row(left, note.place, narrator.word(note.message))
        left.finish()
    return output.getvalue()


def _row(sheet: Sheet, place: Place, why: str) -> None:
    sheet.next_row()
    sheet.text("place", sheet.book.narrator.where(place))
    sheet.text("why", why)
    sheet.passage("passage", place)
