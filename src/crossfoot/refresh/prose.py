"""Go through a draft's sentences: which move to the new period, what is rewritten, and what is left with a note."""

from collections.abc import Iterator

from crossfoot.drafts.draft import Draft
from crossfoot.drafts.locating import PeriodMap, same_period
from crossfoot.drafts.memory import Memory
from crossfoot.drafts.outline import KeptSentence
from crossfoot.drafts.rolling import Roll
from crossfoot.language.figures import Hedge
from crossfoot.language.text import Span, fold, is_chinese
from crossfoot.language.times import find_times, has_year
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.prose import Sentence
from crossfoot.records.checks import Message
from crossfoot.records.document import Table
from crossfoot.refresh import series
from crossfoot.refresh.amounts import Amounts
from crossfoot.refresh.dates import Dated, Dates
from crossfoot.refresh.edits import Changes, Note
from crossfoot.refresh.figures import rewrite_figures
from crossfoot.refresh.moving import Mover
from crossfoot.refresh.redline import Redline

_TO_ITS_TABLE = 3  # blocks from a lead-in, past a caption and a line of units
_ABOUT_A_TABLE = ("refresh.cells-gone", "refresh.table-not-updated")


class Prose:
    def __init__(self, memory: Memory, draft: Draft, roll: Roll) -> None:
        self._roll, self._dates = roll, Dates(roll)
        self._amounts = Amounts(memory, draft, roll, self._periods_of)
        self._mover = Mover(roll, self._dates, self._amounts)
        pairs = (pair for pair in roll.locator.tables.values() if not pair.new.document)
        self._old_tables = {pair.new.block for pair in pairs if pair.is_unchanged}
        self._sentences = [sentence for sentence in draft.sentences if not sentence.filing.index]

    def changes(self) -> Iterator[Changes]:
        """Those of each sentence that the earlier draft had too. What was written since is the author's own."""
        earlier = {new.position(0): old for old, new in self._roll.locator.sentences.items()}
        for sentence, following in zip(self._sentences, [*self._sentences[1:], None], strict=False):
            old = earlier.get((0, sentence.block, (0, 0), sentence.start))
            if old and self._roll.periods_for(old.position(0)):
                yield self._of_sentence(old, sentence, following)

    def _of_sentence(self, old: KeptSentence, sentence: Sentence, following: Sentence | None) -> Changes:
        periods = self._periods_of(old)
        # The comparison of the last two years moves on to take its place, which leaves this one with nothing to say.
        spent = self._mover.interim_comparison(sentence.text) if periods == self._roll.counterpart else None
        skipped = range(*spent or (0, 0))
        line = self._redline(old, sentence, periods, skipped)
        if spent:
            line.note(spent, Message("refresh.interim-gone"))
        rewrite_figures(line)
        if periods is not same_period and not self._move(old, line, skipped):
            return Changes([], line.notes)
        _note_what_is_left(line)
        if line.has_turned or (periods is not same_period and line.edits):
            line.notes += _on_reasons(sentence, following, line.has_turned)
        return Changes(list(line.edits.values()), line.notes)

    def _redline(self, old: KeptSentence, sentence: Sentence, periods: PeriodMap, skipped: range) -> Redline:
        starts = {span[0]: old.position(start) for start, span in self._roll.locator.spans(old).items()}
        earlier = {
            (f.start, f.end): starts[f.start] for f in sentence.figures if f.start in starts and f.start not in skipped
        }
        return Redline(sentence, earlier, periods, self._amounts)

    def _move(self, old: KeptSentence, line: Redline, skipped: range) -> bool:
        """Move the dates, unless they would only stand over old amounts. Returns False if no edit may be made."""
        is_pending = _times(old.text) == _times(line.sentence.text)
        dates = [
            dated for dated in self._dates.reported(line.sentence.text) if is_pending and dated.span[0] not in skipped
        ]
        untied = self._untied(line)
        has_no_amount = not untied and not any(line.outcomes.values())
        is_bare = has_no_amount and self._reports(line.sentence, dates)
        if has_no_amount and not is_bare and not self._roll.interim_came and self._names_the_latest(dates):
            line.note(dates[0].span, Message("refresh.unconfirmed-move"))
        if is_bare and dates and self._leads_to_an_old_table(line.sentence):
            line.note(dates[0].span, Message("refresh.lead-in"))
            return False
        if is_pending and (line.tied or is_bare) and not self._mover.move(line, dates):
            return False
        untied = [span for span in untied if span in line.outcomes or span not in line.figures]
        if untied and (not dates or any(line.periods(p) != p for dated in dates for p in dated.periods)):
            figures = ", ".join(map(line.printed, untied))
            line.note((untied[0][0], untied[-1][1]), Message("refresh.never-tied", {"figures": figures}))
        return True

    def _leads_to_an_old_table(self, sentence: Sentence) -> bool:
        blocks = sentence.filing.document.blocks
        after = range(sentence.block + 1, min(sentence.block + _TO_ITS_TABLE + 1, len(blocks)))
        table = next((index for index in after if isinstance(blocks[index], Table)), None)
        return table in self._old_tables and not sentence.folded.endswith(("。", "."))

    def _untied(self, line: Redline) -> list[Span]:
        """The figures and counts that are still the earlier draft's, and that nothing can bring up to date."""
        folded, earlier = line.sentence.folded, self._roll.locator.earlier

        def is_stale(span: Span) -> bool:
            shown, hedge = earlier.shown(line.earlier[span]), line.figures[span].hedge
            is_rate_limit = hedge in (Hedge.ABOVE, Hedge.BELOW) and line.figures[span].unit.is_rate
            is_limit = is_rate_limit or pattern("drafts.limit").match(folded, span[1])
            return shown is not None and shown.text == line.printed(span) and not is_limit

        taken = [*line.figures, *find_times(line.sentence.text)]
        counts = (count.span() for count in pattern("drafts.count").finditer(folded))
        counts = (span for span in counts if not any(start < span[1] and span[0] < end for start, end in taken))
        return sorted(
            [*(span for span, outcome in line.outcomes.items() if outcome is None and is_stale(span)), *counts]
        )

    def _reports(self, sentence: Sentence, dates: list[Dated]) -> bool:
        """Whether a sentence with no amount is a title, or is dated as a report is. `In 2023 we…` may be history."""
        folded, years = sentence.folded, sorted({period.year for dated in dates for period in dated.periods})
        if says("drafts.interim_too", folded):
            return True
        # A list that skips a year says what happened in those years.
        if not years or years[-1] - years[0] >= len(years) or says("drafts.reason", folded):
            return False
        leads_in, is_title = folded.endswith(":"), not folded.endswith(("。", ".", ";"))
        if self._names_the_latest(dates):
            return is_title or says("drafts.reporting_date", folded)
        return (len(years) > 1 or leads_in) and says("drafts.reporting_date", folded)

    def _names_the_latest(self, dates: list[Dated]) -> bool:
        return any(period.end >= self._roll.earlier.current.end for dated in dates for period in dated.periods)

    def _periods_of(self, old: KeptSentence) -> PeriodMap:
        """A sentence moves with the tables if it, or its paragraph, is dated by a reported period or not at all."""
        roll = self._roll
        if not roll.moved or old not in roll.locator.sentences:
            return same_period
        if _times(old.text) != _times(roll.locator.sentences[old].text):
            return roll.periods_for(old.position(0)) or same_period
        dating = next((each.text for each in (old, *roll.locator.earlier.before(old)) if find_times(each.text)), "")
        if dates := self._dates.reported(dating):
            if _tells_an_event(dating, dates):
                return same_period
            others = (each.text for each in roll.locator.earlier.paragraph(old))
            is_alone = self._mover.interim_comparison(dating) and not any(
                map(self._mover.compares_the_last_years, others)
            )
            return roll.to_year_end if is_alone else roll.counterpart
        if any(map(has_year, _times(dating))):
            return same_period
        # `报告期` is a period, but `twelve months` may be any.
        tied = any(self._amounts.ties(old.position(figure.start)) for figure in old.figures)
        return roll.counterpart if tied or is_chinese(dating) else same_period


def _note_what_is_left(line: Redline) -> None:
    """A whole series is left for one reason, and gets one note."""
    left = {span: outcome for span, outcome in line.outcomes.items() if isinstance(outcome, Message)}
    for key in _ABOUT_A_TABLE:
        if spans := [span for span in left if left[span].key == key]:
            line.note((spans[0][0], spans[-1][1]), Message(key, {"printed": ", ".join(map(line.printed, spans))}))
    for span, message in left.items():
        if message.key not in _ABOUT_A_TABLE:
            line.note(span, message)


def _times(text: str) -> list[str]:
    return ["".join(text[start:end].split()) for start, end in find_times(text)]


def _tells_an_event(text: str, dates: list[Dated]) -> bool:
    """A closing date, or a series of periods, makes a sentence a report, whatever its verbs."""
    is_series = series.runs(text, [dated.span for dated in dates]) or any(len(dated.periods) > 1 for dated in dates)
    return says("drafts.event", fold(text)) and not is_series and not says("drafts.reporting_date", fold(text))


def _on_reasons(sentence: Sentence, following: Sentence | None, has_turned: bool) -> list[Note]:
    message = Message("refresh.reason-turned" if has_turned else "refresh.reason-rolled")
    if reason := pattern("drafts.reason").search(sentence.folded):
        return [Note(sentence.place((reason.start(), len(sentence.text))), message)]
    if following and says("drafts.explains", following.folded):
        return [Note(following.place((0, len(following.text))), message)]
    if not sentence.figures and (move := pattern("drafts.trend").search(sentence.folded)):
        return [Note(sentence.place(move.span()), Message("refresh.unconfirmed-move"))]
    return []
