"""Refresh one sentence: whether it moves to the new period, what is rewritten, and what is left with a note."""

from collections.abc import Set
from itertools import pairwise

from crossfoot.drafts.draft import Draft
from crossfoot.drafts.locating import PeriodMap, same_period
from crossfoot.drafts.memory import Memory
from crossfoot.drafts.outline import KeptSentence, Position
from crossfoot.drafts.rolling import Roll
from crossfoot.drafts.words import periods_named, times_with_years
from crossfoot.language.text import Span, is_chinese
from crossfoot.language.times import find_times, read_time
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.prose import Sentence
from crossfoot.records.checks import Message
from crossfoot.refresh import moving, quarters, reporting
from crossfoot.refresh.amounts import Amounts
from crossfoot.refresh.dates import Dates
from crossfoot.refresh.edits import Changes, Note
from crossfoot.refresh.explanations import on_a_trend, on_bare_directions, on_reasons
from crossfoot.refresh.figures import rewrite_figures
from crossfoot.refresh.own_dates import OwnDates
from crossfoot.refresh.redline import Redline
from crossfoot.refresh.renewal import NOT_PASTED, Renewal

_ABOUT_A_TABLE = ("refresh.cells-gone", NOT_PASTED)


class Rewriter:
    def __init__(self, memory: Memory, draft: Draft, roll: Roll, spared: Set[Position]) -> None:
        self._roll, self._dates, self._spared = roll, Dates(roll), spared
        self._amounts = Amounts(memory, draft, roll, self._periods_of)
        self._mover = moving.Mover(roll, self._dates, self._amounts)
        self._own_dates = OwnDates(roll, self._dates)
        self._renewal = Renewal(roll, self._mover)
        self._following = dict(pairwise(sentence for sentence in draft.sentences if not sentence.filing.index))

    def changes(self, old: KeptSentence, sentence: Sentence, settled: Set[int], recurs: bool) -> Changes:
        """`settled` are the offsets of what is dealt with elsewhere. It `recurs` if earlier years are told alike."""
        periods = self._periods_of(old)
        # The comparison of the last two years moves on to take its place, which leaves this one with nothing to say.
        spent = self._mover.interim_comparison(sentence.text) if periods == self._roll.counterpart else None
        skipped = {*settled, *range(*spent or (0, 0))}
        line = self.redline(old, sentence, periods, skipped)
        if periods is not same_period and (note := self._history(old, line)):
            return Changes([], [note])
        if spent:
            line.note(spent, Message("refresh.interim-gone"))
        rewrite_figures(line)
        if periods is not same_period and not self._move(old, line, recurs):
            return Changes([], line.notes)
        is_our_choice = line.edits and times_in(old.text) == times_in(sentence.text)
        if is_our_choice and quarters.is_open(line, self._dates, self._roll, self._amounts):
            return quarters.offered(line)
        _note_what_is_left(line)
        if line.has_turned or (periods is not same_period and line.edits):
            line.notes += on_reasons(line, self._following.get(sentence))
        line.notes += on_a_trend(line) or on_bare_directions(line, self._amounts)
        if self._roll.moved:
            self._own_dates.move(line, times_in(old.text))
            if periods is same_period and not line.edits:
                self._note_a_standing(old, line)
        return Changes([edit for span, edit in line.edits.items() if settled.isdisjoint(range(*span))], line.notes)

    def _note_a_standing(self, old: KeptSentence, line: Redline) -> None:
        """An amount under no closing date may still say how things stood when the earlier draft was written."""
        amounts = [span for span in self._untied(line) if span in line.figures and reporting.is_amount(line, span)]
        told = (each.text for each in (old, *self._roll.locator.earlier.before(old)))
        dating = next((text for text in told if times_with_years(text)), old.text)
        if amounts and reporting.tells_how_things_stand(dating, self._roll.earlier):
            figures = ", ".join(map(line.printed, amounts))
            line.note((amounts[0][0], amounts[-1][1]), Message("refresh.standing", {"figures": figures}))

    def _history(self, old: KeptSentence, line: Redline) -> Note | None:
        """A note for a sentence that is part of a chronicle, and would be untrue of the next period.

        It tells of an event under its paragraph's date, or of one earlier year with reasons or amounts of its own.
        """
        sentence, times = line.sentence, times_in(old.text)
        if is_chinese(sentence.folded) or not sentence.figures or times != times_in(sentence.text):
            return None
        dates = self._dates.reported(sentence.text)
        if len(times) == sum(len(dated.periods) for dated in dates) == 1:
            is_earlier = dates[0].periods[0].months and not self._renewal.is_of_the_latest(sentence, dates)
            is_tabled = any(self._amounts.periods(one.found.tie) for one in line.tied.values())
            is_own = self._untied(line) or says("drafts.reason", sentence.folded)
            # An interim filing gives the year before only as a comparative, which the next one replaces.
            is_history = is_earlier and is_own and not (is_tabled and self._roll.earlier.current.months < 12)
        else:
            is_history = not times and says("drafts.event", sentence.folded)
        return Note(sentence.place((0, len(sentence.text))), Message("refresh.history")) if is_history else None

    def redline(self, old: KeptSentence, sentence: Sentence, periods: PeriodMap, skipped: Set[int]) -> Redline:
        starts = {span[0]: old.position(start) for start, span in self._roll.locator.spans(old).items()}
        spans = ((f.start, f.end) for f in sentence.figures if f.start in starts and f.start not in skipped)
        earlier = {span: starts[span[0]] for span in spans if sentence.place(span).position not in self._spared}
        return Redline(sentence, earlier, periods, self._amounts, skipped)

    def _move(self, old: KeptSentence, line: Redline, recurs: bool) -> bool:
        """Move the dates, unless they would only stand over old amounts. Returns False if no edit may be made."""
        is_pending = times_in(old.text) == times_in(line.sentence.text)
        reported = self._dates.reported(line.sentence.text) if is_pending else []
        dates = [dated for dated in reported if dated.span[0] not in line.skipped]
        untied = self._untied(line)
        has_no_amount = not untied and not any(line.outcomes.values())
        # A figure that is the same in every period, such as a rate or a model's number, says nothing of its date.
        is_led = any(self._amounts.periods(one.found.tie) or any(one.found.changed) for one in line.tied.values())
        moves = is_led or recurs or self._renewal.reports(line, dates, has_no_amount)
        if has_no_amount and not moves and not self._roll.interim_came and self._renewal.names_the_latest(dates):
            line.note(dates[0].span, Message("refresh.unconfirmed-move"))
        due = [dated for dated in dates or self._dates.relative(line.sentence.text) if moving.moves(dated, line)]
        if moves and not is_led and due and self._renewal.leads_to_an_old_table(line.sentence):
            line.note(due[0].span, Message("refresh.lead-in"))
            return False
        if is_pending and moves and not self._mover.move(line, dates):
            return False
        untied = [span for span in untied if span in line.outcomes or span not in line.figures]
        is_redated = any(dated.span[1] == end for dated in dates for _, end in line.edits)
        if is_redated:
            untied = sorted([*untied, *(span for span, one in line.tied.items() if self._amounts.is_timeless(one))])
        if untied := [span for span in untied if self._is_of_a_moved_period(old, line, span)]:
            figures = ", ".join(map(line.printed, untied))
            key = "redated-untied" if is_redated else "never-tied"
            line.note((untied[0][0], untied[-1][1]), Message(f"refresh.{key}", {"figures": figures}))
        return True

    def _is_of_a_moved_period(self, old: KeptSentence, line: Redline, span: Span) -> bool:
        """Where only the interim period moves, the figures of the whole years are as good as they were."""
        if period := self._mover.listed_period(line, span):
            return line.periods(period) != period
        dating = self._dating(old)
        if self._roll.changes_kind and self._roll.later.current in periods_named(dating, self._roll.earlier):
            return True  # an interim report may call its year to date by the year's name
        dates = self._dates.reported(dating) or self._dates.relative(dating)
        if not dates and is_chinese(dating) and not line.tied:
            # `本期` is a period, but `15个工作日` is none.
            named = (period for words in times_in(dating) for period in read_time(words, self._roll.earlier))
            return any(line.periods(period) != period for period in named)
        if dating == line.sentence.text and is_chinese(dating):
            dates = reporting.own_dates(line.sentence, span, dates)
        return not dates or any(moving.moves(dated, line) for dated in dates)

    def _dating(self, old: KeptSentence) -> str:
        """The sentence itself if it names a time, or else the last one of its paragraph that does."""
        return next((one.text for one in (old, *self._roll.locator.earlier.before(old)) if find_times(one.text)), "")

    def _untied(self, line: Redline) -> list[Span]:
        """The figures and counts that are still the earlier draft's, and that nothing can bring up to date."""
        folded = line.sentence.folded

        def is_stale(span: Span) -> bool:
            is_rate_limit = reporting.is_bound(line.figures[span]) and line.figures[span].unit.is_rate
            is_limit = is_rate_limit or pattern("drafts.limit").match(folded, span[1])
            return line.is_as_it_was(span) and not is_limit

        taken = [*line.figures, *find_times(line.sentence.text)]
        counts = (
            count.span() for count in pattern("drafts.count").finditer(folded) if count.start() not in line.skipped
        )
        counts = (span for span in counts if not any(start < span[1] and span[0] < end for start, end in taken))
        return sorted(
            [*(span for span, outcome in line.outcomes.items() if outcome is None and is_stale(span)), *counts]
        )

    def _periods_of(self, old: KeptSentence) -> PeriodMap:
        """A sentence moves with the tables if it, or its paragraph, is dated by a reported period or not at all."""
        roll = self._roll
        if not roll.moved or old not in roll.locator.sentences:
            return same_period
        if times_in(old.text) != times_in(roll.locator.sentences[old].text):
            return roll.periods_for(old.position(0)) or same_period
        dating = self._dating(old)
        if dates := self._dates.reported(dating):
            if reporting.tells_an_event(dating, dates):
                return same_period
            if self._renewal.is_of_the_last_quarter(old, dates):
                return roll.by_quarters
            others = (each.text for each in roll.locator.earlier.paragraph(old))
            is_alone = self._mover.interim_comparison(dating) and not any(
                map(self._mover.compares_the_last_years, others)
            )
            return roll.to_year_end if is_alone else roll.counterpart
        if times_with_years(dating):
            return same_period
        # `报告期` is a period, but `twelve months` may be any.
        tied = any(self._amounts.ties(old.position(figure.start)) for figure in old.figures)
        return (
            roll.counterpart if tied or is_chinese(dating) or reporting.recurs(old.text, old.figures) else same_period
        )


def _note_what_is_left(line: Redline) -> None:
    """A whole series is left for one reason, and gets one note."""
    left = {span: outcome for span, outcome in line.outcomes.items() if isinstance(outcome, Message)}
    for key in _ABOUT_A_TABLE:
        if spans := [span for span in left if left[span].key == key]:
            line.note((spans[0][0], spans[-1][1]), Message(key, {"printed": ", ".join(map(line.printed, spans))}))
    for span, message in left.items():
        if message.key not in _ABOUT_A_TABLE:
            line.note(span, message)


def times_in(text: str) -> list[str]:
    """The words of each time, without their spaces."""
    return ["".join(text[start:end].split()) for start, end in find_times(text)]
