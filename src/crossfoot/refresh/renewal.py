"""Whether a sentence that no table rewrites is said again of the new period, so that its dates move on."""

from crossfoot.drafts.outline import KeptSentence
from crossfoot.drafts.rolling import Roll
from crossfoot.drafts.words import times_with_years
from crossfoot.language.periods import Period
from crossfoot.language.text import fold, is_chinese
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.prose import Sentence
from crossfoot.records.checks import Message
from crossfoot.records.document import Table
from crossfoot.refresh import reporting
from crossfoot.refresh.dates import Dated
from crossfoot.refresh.days import MONTHS
from crossfoot.refresh.moving import Mover
from crossfoot.refresh.redline import Redline

NOT_PASTED = "refresh.table-not-updated"
_TO_ITS_VERB = 20  # characters from a date that opens a sentence
_TO_ITS_TABLE = 3  # blocks from a lead-in, past a caption and a line of units


class Renewal:
    def __init__(self, roll: Roll, mover: Mover) -> None:
        self._roll, self._mover = roll, mover
        pairs = (pair for pair in roll.locator.tables.values() if not pair.new.document)
        self._old_tables = {pair.new.block for pair in pairs if pair.is_unchanged}
        dated = (table.block for table in roll.locator.later.tables if not table.document and table.latest)
        self._first_table = min(dated, default=0)
        self._with_interim = {
            table.block
            for table in roll.locator.later.tables
            if not table.document
            and any(cell.period and cell.period.end == roll.later.current.end for cell in table.cells.values())
        }
        # A quarter's middle month closes no period, so only a table by the month has a row for it.
        middle = MONTHS[(roll.later.current.end - 1) % 12][:3]
        self._by_the_month = {
            table.block
            for table in roll.locator.later.tables
            if not table.document and any(row.label.startswith(middle) for row in table.rows.values())
        }

    def leads_to_an_old_table(self, sentence: Sentence) -> bool:
        return table_after(sentence) in self._old_tables

    def reports(self, line: Redline, dates: list[Dated], has_no_amount: bool) -> bool:
        """Whether an untied sentence is a title, or is dated as a report is. `In 2023 we…` may be history."""
        folded, years = line.sentence.folded, sorted({period.year for dated in dates for period in dated.periods})
        if any(isinstance(one, Message) and one.key == NOT_PASTED for one in line.outcomes.values()):
            return False
        # What is said of the years, such as that they were audited, need not hold for an interim period that comes.
        if self._roll.interim_came:
            return has_no_amount and table_after(line.sentence) in self._with_interim
        if line.periods == self._roll.by_quarters:
            return True
        if self._roll.changes_kind and self._stays_in_the_other_kind(line, dates, has_no_amount):
            return False
        if self._mover.has_a_comparative(line) and (not years or years[-1] - years[0] < len(years)):
            return True
        if says("drafts.interim_too", folded):
            return has_no_amount
        # A list that skips a year says what happened in those years.
        if not years or years[-1] - years[0] >= len(years):
            return False
        return says("drafts.nil_comparative", folded) or self._is_worded_as_a_report(line, dates, has_no_amount)

    def is_of_the_last_quarter(self, old: KeptSentence, dates: list[Dated]) -> bool:
        """Each kind of report says what did not happen in its last quarter, and has tables of that by the month."""
        current, folded = self._roll.earlier.current, fold(old.text)
        is_quarter = [dated.periods for dated in dates] == [(Period(current.end, 3),)]
        if not self._roll.changes_kind or not is_quarter or old.figures:
            return False
        block = self._roll.locator.sentences[old].block
        if not self._by_the_month.isdisjoint(range(block + 1, block + _TO_ITS_TABLE + 1)):
            return True
        words = pattern("drafts.standing").search(folded)
        # Further on, a `not` belongs to what is told of an event.
        is_said = bool(words and times_with_years(old.text) and words.start() < dates[0].span[1] + _TO_ITS_VERB)
        return is_said and current.months > 3

    def _stays_in_the_other_kind(self, line: Redline, dates: list[Dated], has_no_amount: bool) -> bool:
        """What happened in a quarter is not said of the year, nor what happened in a year of the next half.

        An interim report may repeat an amount of the year's end too, its cover counts the shares on another day, and
        nobody has audited it.
        """
        is_on_the_cover = not has_no_amount and line.sentence.block < self._first_table
        if is_on_the_cover or says("drafts.audit", line.sentence.folded):
            return True
        lengths = {period.months for dated in dates for period in dated.periods}
        if self._roll.earlier.current.months < 12 or 3 in lengths:
            # The first three months are the year to date as well, unless they are called a quarter.
            is_to_date = self._roll.earlier.current.months == 3 and "quarter" not in line.sentence.folded
            return 3 in lengths and not is_to_date
        if has_no_amount:
            is_told = line.sentence.folded.endswith(reporting.STOPS)
            return lengths == {12} and is_told and not says("drafts.points_to_a_table", line.sentence.folded)
        return len(dates) == 1 or (lengths == {12} and not self._mover.has_a_comparative(line))

    def _is_worded_as_a_report(self, line: Redline, dates: list[Dated], has_no_amount: bool) -> bool:
        folded, years = line.sentence.folded, {period.year for dated in dates for period in dated.periods}
        is_report, leads_in = says("drafts.reporting_date", folded), folded.endswith(":")
        if has_no_amount and reporting.tells_of_a_years_event(line.sentence, dates):
            return False
        if not self.is_of_the_latest(line.sentence, dates):
            return has_no_amount and is_report and (len(years) > 1 or leads_in) and not says("drafts.reason", folded)
        if len(years) > 1 and (reporting.is_series(line.sentence.text, dates) or says("drafts.comparing", folded)):
            return True
        if not has_no_amount:
            is_measured = reporting.recurs(line.sentence.text, line.sentence.figures) or reporting.is_measured(line)
            return is_measured or any(says(f"drafts.{key}", folded) for key in ("passing_date", "sensitivity"))
        is_title = not folded.endswith(reporting.STOPS) and not says("drafts.reason", folded)
        is_title = is_title or says("drafts.points_to_a_table", folded)
        is_cited = self._roll.earlier.current.months < 12 and says("drafts.annual_report", folded)
        return is_report or is_title or is_cited or (len(dates) == 1 and says("drafts.standing", folded))

    def names_the_latest(self, dates: list[Dated]) -> bool:
        return any(period.end >= self._roll.earlier.current.end for dated in dates for period in dated.periods)

    def is_of_the_latest(self, sentence: Sentence, dates: list[Dated]) -> bool:
        """So is a sentence that compares with the year before, and what an interim filing gives of its last year."""
        calendar, ends = self._roll.earlier, {period.end for dated in dates for period in dated.periods}
        if len(dates) == 1 and pattern("drafts.before_base").search(sentence.folded, 0, dates[0].span[0]):
            return max(ends) >= calendar.current.end - 12
        # A Chinese prospectus reports on its last whole year as it does on the interim period. A 10-Q only cites it.
        may_be_last_years = is_chinese(sentence.folded) or says("drafts.annual_report", sentence.folded)
        return (may_be_last_years and calendar.last_years(1)[0].end in ends) or self.names_the_latest(dates)


def table_after(sentence: Sentence) -> int | None:
    """The block of the table that a sentence leads in to."""
    blocks = sentence.filing.document.blocks
    after = range(sentence.block + 1, min(sentence.block + _TO_ITS_TABLE + 1, len(blocks)))
    tables = (index for index in after if isinstance(blocks[index], Table))
    return None if sentence.folded.endswith(("。", ".")) else next(tables, None)
