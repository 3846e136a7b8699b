"""The list of corrections, for whoever edits the filing."""

from collections.abc import Iterable

from crossfoot.records.document import Place
from crossfoot.records.result import Finding
from crossfoot.records.slips import Slip
from crossfoot.reports.report import Report
from crossfoot.reports.workbook.sheet import Book, Column, Sheet
from crossfoot.review.decisions import Outcome, Standing, corrections, direction_word

_COLUMNS = [
    Column("page", 7),
    Column("place", 34),
    Column("was", 18),
    Column("should-be", 18),
    Column("why", 56),
    Column("passage", 56),
    Column("status", 30),
]


def write(book: Book, report: Report) -> None:
    """Write the mistakes that a reviewer confirmed, then the conflicts on which nobody has decided."""
    sheet, narrator = Sheet(book, book.say("corrections"), _COLUMNS), report.narrator
    confirmed = [finding for finding in report.raised if report.standing(finding).outcome is Outcome.MISTAKE]
    proposed = [finding for finding in report.result.conflicts if not report.standing(finding).current]
    for finding in (*_in_reading_order(confirmed), *_in_reading_order(proposed)):
        standing, check = report.standing(finding), finding.check
        first, *others = _corrections(finding, standing.correction or finding.expected or "")
        # Its other places may be figures that are right, such as the total over a wrong line, so one is a correction
        # only where it is known what it should say.
        known = [(place, text) for place, text in others if text not in ("", place.text)]
        unknown = [place for place, text in others if not text]
        for place, should_be in (first, *known):
            sheet.next_row()
            sheet.count("page", place.page)
            sheet.text("place", narrator.where(place))
            sheet.text("was", place.text)
            sheet.text("should-be", should_be, bold=True)
            notes = [decision.note for decision in standing.current]
            look = _to_look_at(book, unknown) if place is first[0] else []
            sheet.text("why", narrator.word(check.message), narrator.arithmetic(check), *notes, *look)
            sheet.passage("passage", place)
            sheet.text("status", _status(book, standing, should_be))
    sheet.finish()


def _corrections(finding: Finding, correction: str) -> list[tuple[Place, str]]:
    """Return what each place should say. Where only the direction is wrong, the figure is right and the word is not."""
    is_turned = not correction and finding.check.slip == Slip.DIRECTION.message
    word = direction_word(finding.subject) if is_turned else None
    return [(word, "")] if word else corrections(finding, correction)


def _to_look_at(book: Book, places: Iterable[Place]) -> list[str]:
    return book.narrator.listed([book.say("look-at", text=p.text, where=book.narrator.where(p)) for p in places])


def _status(book: Book, standing: Standing, should_be: str) -> str:
    """Say who stands behind a correction. What crossfoot expects is never put in a reviewer's name."""
    if not standing.current:
        return book.say("proposed")
    key = "accepted" if standing.correction else "confirmed-proposed" if should_be else "confirmed-open"
    return book.say(key, who=", ".join(dict.fromkeys(decision.who for decision in standing.current)))


def _in_reading_order(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: finding.subject.position)
