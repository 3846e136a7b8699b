"""The sheets that set the filing against another document: a companion, or the earlier draft."""

from crossfoot.records.document import Place
from crossfoot.reports import changes, companions
from crossfoot.reports.narrator import labels
from crossfoot.reports.workbook.sheet import Book, Column, Sheet
from crossfoot.review.drafts import Comparison
from crossfoot.review.tie_out import State, Tally, TieOut

_BAND = {"bold": True, "bg_color": "#E8EDF4"}
_INKS = {State.DIFFER: "#C62828", State.RESTATED: "#A56A00", State.AGREE: "#1B8748"}


def write_tie_out(book: Book, tie_out: TieOut) -> None:
    """Write a row of counts for each table, and under one that was found in the companion, a row for each figure."""
    narrator = book.narrator
    counts = [Column(name, 13) for name in tie_out.counts]
    details = [Column("status", 15), Column("figure", 18), Column("theirs", 18), Column("where-there", 56)]
    name = narrator.say_from("tie-out", "sheet", letter=companions.letter(tie_out.document))
    sheet = Sheet(book, name, [Column("place", 56), *counts, *details])
    sheet.worksheet.outline_settings(symbols_below=False)
    _counts(sheet, companions.title(tie_out, narrator), tie_out)
    for tally in sorted(tie_out.tallies, key=lambda tally: not tally.matched):
        _counts(sheet, companions.name(tally, narrator), tally)
        for tie in (*tally.differ, *tally.restated, *tally.agree):
            _figure(sheet, tie.place, tie.state, font_color=_INKS[tie.state])
            sheet.text("theirs", companions.theirs(tie))
            sheet.text("where-there", narrator.where(tie.theirs[0]))
        for place in tally.not_found if tally.matched and tally.place else ():
            _figure(sheet, place, "not_found")
    sheet.finish()


def _counts(sheet: Sheet, name: str, counted: TieOut | Tally) -> None:
    sheet.next_row()
    sheet.text("place", name, **_BAND)
    for key, count in counted.counts.items():
        sheet.number(sheet.index[key], count, "#,##0", align="left", **_BAND)


def _figure(sheet: Sheet, place: Place, state: str, **look: object) -> None:
    narrator = sheet.book.narrator
    sheet.next_row(level=1)
    sheet.text("place", labels(place) or narrator.where(place), indent=1)
    sheet.text("status", narrator.say_from("tie-out", state), **look)
    sheet.text("figure", place.text)


def write_changes(book: Book, comparison: Comparison) -> None:
    narrator = book.narrator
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
    for title, listed in changes.groups(comparison, narrator):
        rows += [(title, row.where, row.was, row.now, row.remark) for row in listed]
    for row in rows:
        sheet.next_row()
        for column, text in zip(columns, row, strict=True):
            sheet.text(column.key, text)
    sheet.finish()
