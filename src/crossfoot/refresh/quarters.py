"""An interim report may give both its quarter and its year to date, and what was said of a year may become either."""

from crossfoot.drafts.rolling import Roll
from crossfoot.records.checks import Message
from crossfoot.refresh.amounts import Amounts
from crossfoot.refresh.dates import Dates
from crossfoot.refresh.edits import Changes, Note, applied
from crossfoot.refresh.redline import Redline
from crossfoot.refresh.renewal import table_after


def is_open(line: Redline, dates: Dates, roll: Roll, amounts: Amounts) -> bool:
    """Whether only the author can choose between the two. A lead-in follows a table of the year to date alone."""
    has_both = roll.changes_kind and 3 < roll.later.current.months < 12 and roll.has_quarters
    if not has_both or line.periods != roll.counterpart:
        return False
    named = (period for dated in dates.reported(line.sentence.text) for period in dated.periods)
    tied = (period for amount in line.tied.values() for period in amounts.periods(amount.found.tie))
    if not any(period.months for period in (*named, *tied)):
        return False
    block = table_after(line.sentence)
    tables = (table for table in roll.locator.later.tables if (table.document, table.block) == (0, block))
    lengths = {cell.period.months for table in tables for cell in table.cells.values() if cell.period}
    return lengths - {0} != {roll.later.current.months}


def offered(line: Redline) -> Changes:
    """One note in place of a sentence's edits, with the words that they come to."""
    sentence = line.sentence.place((0, len(line.sentence.text)))
    words = applied(sentence.text, line.edits.values(), sentence.start)
    return Changes([], [Note(sentence, Message("refresh.which-period", {"expected": words}))])
