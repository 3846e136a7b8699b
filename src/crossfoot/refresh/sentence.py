"""The edits and notes for one sentence."""

from collections import defaultdict
from decimal import Decimal

from crossfoot.drafts.locating import PeriodMap, same_period
from crossfoot.drafts.outline import KeptSentence, Position
from crossfoot.drafts.recomputing import is_move
from crossfoot.drafts.rolling import Roll
from crossfoot.language.directions import Direction, direction_of
from crossfoot.language.figures import Figure, reprint
from crossfoot.language.periods import Period
from crossfoot.language.text import Span, is_chinese
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.prose import Sentence
from crossfoot.records.checks import Message
from crossfoot.records.expression import value
from crossfoot.refresh import series
from crossfoot.refresh.amounts import Amount, Amounts, Outcome
from crossfoot.refresh.dates import Dated, Dates
from crossfoot.refresh.directions import turned
from crossfoot.refresh.edits import Changes, Edit, Kind, Note


class Rewrite:
    """`periods` are those that the sentence is to be about, and `dates` its dates that are still to be moved."""

    def __init__(
        self,
        old: KeptSentence,
        sentence: Sentence,
        roll: Roll,
        amounts: Amounts,
        periods: PeriodMap,
        dates: list[Dated],
    ) -> None:
        self._sentence, self._roll, self._amounts = sentence, roll, amounts
        self._periods, self._dates = periods, dates
        starts = {span[0]: old.position(start) for start, span in roll.locator.spans(old).items()}
        self._figures = {(figure.start, figure.end): figure for figure in sentence.figures}
        self._earlier: dict[Span, Position] = {span: starts[span[0]] for span in self._figures if span[0] in starts}
        self._outcomes: dict[Span, Outcome] = {span: amounts.outcome(at, periods) for span, at in self._earlier.items()}
        self._edits: dict[Span, Edit] = {}
        self._notes: list[Note] = []
        self.has_turned = False

    @property
    def has_rolled(self) -> bool:
        return self._periods is not same_period and bool(self._edits)

    def changes(self, calendar: Dates) -> Changes:
        self._rewrite_figures()
        self._turn_between_levels()
        tied = any(isinstance(outcome, Amount) for outcome in self._outcomes.values())
        if self._periods is not same_period and (tied or not self._figures) and not self._move_dates(calendar):
            return Changes([], self._notes)
        untied = [span for span, outcome in self._outcomes.items() if outcome is None]
        if untied and self._periods is not same_period and self._is_about_a_moved_period():
            figures = ", ".join(self._text(span) for span in untied)
            self._note((untied[0][0], untied[-1][1]), Message("refresh.never-tied", {"figures": figures}))
        for span, outcome in self._outcomes.items():
            if isinstance(outcome, Message):
                self._note(span, outcome)
        return Changes([edit for edit in self._edits.values() if edit.becomes != edit.place.text], self._notes)

    def _is_about_a_moved_period(self) -> bool:
        return not self._dates or any(self._periods(p) != p for dated in self._dates for p in dated.periods)

    def _text(self, span: Span) -> str:
        return self._edits[span].becomes if span in self._edits else self._sentence.text[slice(*span)]

    def _edit(self, span: Span, becomes: str, kind: Kind, why: Message) -> None:
        """An edit takes the place of any that lie within it."""
        if becomes != self._sentence.text[slice(*span)]:
            self._edits = {at: edit for at, edit in self._edits.items() if not span[0] <= at[0] < span[1]}
            self._edits[span] = Edit(self._sentence.place(span), becomes, kind, why)

    def _note(self, span: Span, message: Message) -> None:
        self._notes.append(Note(self._sentence.place(span), message))

    def _tied(self) -> dict[Span, Amount]:
        return {span: outcome for span, outcome in self._outcomes.items() if isinstance(outcome, Amount)}

    def _rewrite_figures(self) -> None:
        governed: dict[Span, list[Span]] = defaultdict(list)
        for span, amount in self._tied().items():
            if word := self._word_of(self._figures[span], amount):
                governed[word.span].append(span)
            elif self._turns(span) and not self._may_take_sign(amount):
                self._outcomes[span] = amount.left("reword")
            else:
                self._rewrite(span, amount.number)
        for word_span, spans in governed.items():
            self._rewrite_moves(word_span, spans)

    def _rewrite(self, span: Span, number: Decimal) -> None:
        if number != self._figures[span].number:
            self._edit(span, reprint(self._text(span), number), Kind.FIGURE, self._tied()[span].why)

    def _turns(self, span: Span) -> bool:
        return self._tied()[span].number * self._figures[span].number < 0

    def _word_of(self, figure: Figure, amount: Amount) -> Direction | None:
        """The word that gives a change its sign. `增长率为-3%` has its sign in the figure."""
        folded = self._sentence.folded
        word = direction_of(folded, (figure.start, figure.end))
        if not word or not word.sign or figure.number < 0 or folded.startswith("率", word.span[1]):
            return None
        return word if word.adjacent or is_move(amount.found.tie.formula) else None

    def _may_take_sign(self, amount: Amount) -> bool:
        """Chinese prose prints a minus. English says `loss` or `used`, which is for the author to word."""
        folded = self._sentence.folded
        return is_chinese(folded) and not says("drafts.signed_name", folded) and not amount.found.is_unsigned

    def _rewrite_moves(self, word: Span, spans: list[Span]) -> None:
        """Rewrite the changes that one word governs, and the word if they have all turned round."""
        turning = [span for span in spans if self._turns(span)]
        opposite = turned(self._sentence.text, word) if turning == spans else None
        signed = len(spans) > 1 and is_chinese(self._sentence.text) and "分别" in self._sentence.folded
        self.has_turned |= bool(turning)
        for span in spans:
            amount = self._tied()[span]
            if turning and not opposite and not signed:
                self._outcomes[span] = amount.left("reword")
            else:
                self._rewrite(span, abs(amount.number) if opposite else amount.number)
        if opposite:
            self._edit(*opposite, Kind.WORD, Message("refresh.turned"))

    def _turn_between_levels(self) -> None:
        """`rose to 5 from 4` has no change to carry its word, so the two levels decide."""
        folded = self._sentence.folded
        levels = {span: amount for span, amount in self._tied().items() if len(amount.found.now) == 2}
        for word in (*pattern("links.rise").finditer(folded), *pattern("links.fall").finditer(folded)):
            after = [span for span in self._figures if span[0] >= word.end()]
            if not after or after[0] not in levels or not pattern("drafts.towards").match(folded, word.end()):
                continue
            row = _row_of(levels[after[0]])
            pair = [amount for amount in levels.values() if _row_of(amount) == row]
            if len(pair) == 2 and _order_turned(*pair) and (opposite := turned(self._sentence.text, word.span())):
                self._edit(*opposite, Kind.WORD, Message("refresh.turned"))
                self.has_turned = True

    def _move_dates(self, calendar: Dates) -> bool:
        """Returns False, with a note, where some date cannot be written for the new period."""
        text, why = self._sentence.text, Message("refresh.redated", {"period": self._roll.later.current.message})
        listed = series.runs(text, [dated.span for dated in self._dates])
        dropped = {run[-1] for run in listed if self._roll.interim_went and self._ends_in_interim(run)}
        kept = [dated for dated in self._dates if dated.span not in dropped]
        olds = {period.end for dated in kept for period in dated.periods}
        collide = len({self._periods(period).end for dated in kept for period in dated.periods}) < len(olds)
        for dated in kept:
            words = calendar.redated(text, dated, tuple(map(self._periods, dated.periods)))
            if words is None or collide:
                self._note(dated.span, Message("refresh.date", {"printed": text[slice(*dated.span)]}))
                return False
            self._edit(dated.span, words, Kind.DATE, why)
        if self._roll.interim_went:
            self._drop_interim([run for run in listed if run[-1] in dropped])
        elif self._roll.interim_came:
            self._add_interim(calendar)
        return True

    def _ends_in_interim(self, run: list[Span]) -> bool:
        last = next(dated for dated in self._dates if dated.span == run[-1])
        return last.periods[-1].end == self._roll.earlier.current.end

    def _figure_series(self) -> list[list[Span]]:
        """The lists of figures that run through the periods, oldest first, up to the earlier draft's latest."""
        runs = series.runs(self._sentence.text, list(self._figures))
        ends = [[self._end_of(span) for span in run] for run in runs]
        latest = self._roll.earlier.current.end
        lengths = {len(own) for own in ends if own[-1] == latest and own.count(latest) == 1}
        return [run for run, own in zip(runs, ends, strict=True) if len(own) in lengths and own[-1] in (latest, None)]

    def _end_of(self, span: Span) -> int | None:
        ties = self._amounts.ties(self._earlier[span]) if span in self._earlier else []
        return max((period.end for tie in ties[:1] for period in self._amounts.periods(tie)), default=None)

    def _drop_interim(self, date_runs: list[list[Span]]) -> None:
        why = Message("refresh.series-shrinks")
        for kind, runs in ((Kind.DATE, date_runs), (Kind.FIGURE, self._figure_series())):
            for run in runs:
                self._edit(*series.shrunk(self._sentence.text, run, list(map(self._text, run))), kind, why)
                self._outcomes.pop(run[-1], None)
        for words in pattern("drafts.interim_too").finditer(self._sentence.folded):
            if words["interim"]:
                self._edit(words.span(), self._text(words.span("years")), Kind.DATE, why)

    def _add_interim(self, calendar: Dates) -> None:
        text, interim = self._sentence.text, self._roll.later.current
        runs = self._figure_series()
        added = [self._interim_member(run[-1]) for run in runs]
        date_runs = [run for run in series.runs(text, [d.span for d in self._dates]) if self._ends_in_interim(run)]
        lasts = [next(dated for dated in self._dates if dated.span == run[-1]) for run in date_runs]
        dates = [calendar.redated(text, last, (self._as_interim(last.periods[-1]),)) for last in lasts]
        if not any(added) and self._figures:
            return  # its table has no interim column
        if not all((*added, *dates)) or (self._dates and not date_runs):
            self._note(
                runs[0][-1] if runs else self._dates[-1].span, Message("refresh.series", {"period": interim.message})
            )
            return
        why = Message("refresh.series-grows", {"period": interim.message})
        for kind, lists, members in ((Kind.FIGURE, runs, added), (Kind.DATE, date_runs, dates)):
            for run, member in zip(lists, members, strict=True):
                self._edit(*series.grown(text, run, list(map(self._text, run)), member or ""), kind, why)
        for words in pattern("drafts.interim_too").finditer(self._sentence.folded):
            if not words["interim"]:
                self._edit(words.span(), self._text(words.span()) + "及一期", Kind.DATE, why)

    def _as_interim(self, period: Period) -> Period:
        current = self._roll.later.current
        return current if period.months else Period(current.end)

    def _interim_member(self, last: Span) -> str | None:
        """The series' last figure again, for the interim period. A change has no such member."""
        if last not in self._tied() or len({p.end for p in self._amounts.periods(self._tied()[last].found.tie)}) != 1:
            return None
        outcome = self._amounts.outcome(self._earlier[last], self._as_interim)
        return reprint(self._sentence.text[slice(*last)], outcome.number) if isinstance(outcome, Amount) else None


def _row_of(amount: Amount) -> tuple[object, ...]:
    cell = amount.found.now[1].place
    return cell.document, cell.block, cell.row_label


def _order_turned(first: Amount, second: Amount) -> bool:
    before = first.found.tie.stated.number * first.found.tie.stated.scale
    before -= second.found.tie.stated.number * second.found.tie.stated.scale
    return before * (value(first.found.expression) - value(second.found.expression)) < 0
