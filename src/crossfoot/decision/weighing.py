"""Weighs three accounts of a figure's digits against each other.

The figure is right and repeats a candidate; or it is about a candidate and wrong; or it is about something else. Each
account has the matcher's chance, times how well it explains the digits.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from crossfoot.decision import thresholds
from crossfoot.decision.swaps import is_held, swapped
from crossfoot.language.vocabulary import says
from crossfoot.matching.arrays import Flags, Floats, Ints, added, best_sharing, highest, key_of, look_up
from crossfoot.matching.differences import ASPECTS, differences, of_either_interim
from crossfoot.matching.fits import Outcome
from crossfoot.matching.matcher import Matching
from crossfoot.records.checks import Aspect
from crossfoot.records.slips import Slip


class Totals(NamedTuple):
    """The weight of each account, by list."""

    right: Floats
    wrong: Floats
    off_by_one: Floats
    other: Floats


class Weights:
    """Its arrays have a row for each candidate, unless they say that they are by list."""

    def __init__(self, matching: Matching, chances: Floats, none: Floats) -> None:
        self.matching, self._none, self.differs = matching, none, differences(matching)
        # A figure on another basis, or of a whole by another name, may still equal a candidate and be ticked.
        self._is_barred: Flags = np.isin(
            self.differs, list(map(ASPECTS.index, (Aspect.ENTITY, Aspect.PERIOD, Aspect.UNIT)))
        )
        self.nearness: Floats = chances.sum(1)
        chances = self._as_dated(chances) if matching.asked.is_prose else chances
        self._chances = self._by_convention(chances)
        self.outcomes: Floats = self._chances * matching.fits.ratios
        self.same: Floats = chances[:, : Outcome.CLOSE].sum(1) - chances[:, Outcome.RESCALED] * ~self._is_scaled
        may_tick = ~self._is_barred & (matching.fits.width <= thresholds.COARSEST)
        is_unit_slip = self._is_scaled * self.outcomes[:, Outcome.RESCALED]
        self.right: Floats = (self.outcomes[:, : Outcome.OFF_BY_ONE].sum(1) - is_unit_slip) * may_tick
        self.off_by_one: Floats = self.outcomes[:, Outcome.OFF_BY_ONE] * ~self._is_barred

    def _as_dated(self, chances: Floats) -> Floats:
        """The matcher learns that dates get left behind. A sentence with one full date is held to that date."""
        matching, found = self.matching, self.matching.candidates
        has_one = np.array([len(claim.timing.named) == 1 for claim in matching.expected.claims], bool)
        is_plain = (has_one & matching.expected.is_plainly_dated)[found.figure]
        is_other = self.differs == ASPECTS.index(Aspect.PERIOD)
        dated = best_sharing(self._row_keys, self.nearness * ~is_other)
        rows, chances = np.flatnonzero(is_plain & is_other & (dated >= 0)), chances.copy()
        np.add.at(chances, dated[rows], chances[rows] * (1 - thresholds.MISREAD_DATE))
        chances[rows] *= thresholds.MISREAD_DATE
        return chances

    @cached_property
    def _row_keys(self) -> Ints:
        """A key that is the same for the candidates of one figure which differ only in their periods."""
        found, line = self.matching.candidates, self.matching.printed.line
        whole = np.where(found.later_whole < 0, -1, line[found.later_whole])
        return key_of(found.figure, line[found.later], whole, found.form)

    def _by_convention(self, chances: Floats) -> Floats:
        """The matcher learns what filings do. This adds what they may not: turn a profit's sign, or misstate a unit."""
        chances, either = chances.copy(), chances[:, Outcome.SAME] + chances[:, Outcome.TURNED]
        chances[:, Outcome.SAME] = np.where(self._is_signed | ~self.sign_matters, either, chances[:, Outcome.SAME])
        chances[:, Outcome.TURNED] = np.select(
            [self._is_signed, ~self.sign_matters], [0, either], chances[:, Outcome.TURNED]
        )
        asked, printed, found = self.matching.asked, self.matching.printed, self.matching.candidates
        is_declared = asked.has_own_unit[found.figure] & printed.has_own_unit[found.later]
        misread = np.where(is_declared, thresholds.MISREAD_DECLARED_UNIT, thresholds.MISREAD_UNIT)
        chances[:, Outcome.RESCALED] *= np.where(self._is_scaled, misread, 1)
        # A row of costs in brackets may print a rise in them as negative.
        is_plain = added(printed.row, (printed.value < 0) & ~printed.is_move)[printed.row[found.later]] == 0
        is_said = (asked.way[found.figure] != 0) & self.matching.fits.is_move & is_plain
        chances[:, Outcome.TURNED] *= np.where(is_said & asked.is_prose, thresholds.MISREAD_WAY, 1)
        # Two tables rightly differ by a little far more often than a sentence and its row do.
        chances[:, Outcome.CLOSE if asked.is_prose else Outcome.NEAR :] *= thresholds.RIGHTLY_NEAR
        return chances

    @cached_property
    def _is_signed(self) -> Flags:
        """Whether a sentence and its row are both a profit or a net flow, so that a loss cannot pass for an income."""
        asked, printed, found = self.matching.asked, self.matching.printed, self.matching.candidates
        signed = asked.of_topics("is_signed")[found.figure] & printed.of_topics("is_signed")[found.later]
        is_level = ~self.matching.fits.is_move & ~asked.is_move[found.figure] & (found.later_whole < 0)
        is_signed: Flags = signed & is_level & asked.is_prose
        return is_signed

    @cached_property
    def sign_matters(self) -> Flags:
        """A table brackets what it deducts, and prose says in words what is negative, so those signs are only style."""
        asked, printed, found = self.matching.asked, self.matching.printed, self.matching.candidates
        is_styled = (asked.is_bracketed | (asked.sign < 0))[found.figure]
        is_styled |= (printed.is_bracketed | (printed.sign < 0))[found.later] | printed.is_bracketed[
            found.later_whole
        ] & (found.later_whole >= 0)
        matters: Flags = self._is_signed | (self.matching.fits.is_move & asked.is_prose) | ~is_styled
        return matters

    @cached_property
    def _is_scaled(self) -> Flags:
        """Whether both sides declare a unit of money, so that the same digits at another scale are no tie."""
        asked, printed, found = self.matching.asked, self.matching.printed, self.matching.candidates
        is_scaled: Flags = asked.declares_money[found.figure] & printed.declares_money[found.later]
        return is_scaled

    def may_turn(self, row: int) -> bool:
        """Whether a candidate's sign may rightly be the opposite of the figure's."""
        return bool(self._chances[row, Outcome.TURNED] >= self._chances[row, Outcome.SAME])

    @cached_property
    def slips(self) -> dict[Slip | None, Floats]:
        """The weight of the figure being about each candidate and wrong, in each way. None is a stale figure."""
        asked, figure = self.matching.asked, self.matching.candidates.figure
        fits, rate = self.matching.fits, thresholds.SLIPS
        ratios, (digit, transposed) = fits.ratios, fits.typos()
        stale = thresholds.STALE * ratios[:, Outcome.NEAR] + thresholds.NUDGED * ratios[:, Outcome.CLOSE]
        stale *= np.where(self._misses_with_others, thresholds.STALE_TOGETHER, 1)
        shown = {
            Slip.DIGIT: digit,
            Slip.TRANSPOSED: transposed,
            Slip.UNIT: ratios[:, Outcome.RESCALED] * self._is_scaled,
        }
        shown |= {slip: ratio for slip, (ratio, _) in self.misplaced.items()}
        shown |= {Slip.SWAP: swapped(self.matching, self.same, self.outcomes)} if asked.is_prose else {}
        fits_otherwise = ratios[:, Outcome.RESCALED] * ~self._is_scaled + ratios[:, Outcome.OFF_BY_ONE]
        missed = self.same * (ratios[:, : Outcome.RESCALED].sum(1) + fits_otherwise == 0)
        unless_taken = np.where(self._is_taken, thresholds.TAKEN, 1)
        weights: dict[Slip | None, Floats] = {
            slip: rate[slip] * ratio * missed * (1 if slip is Slip.SWAP else unless_taken)
            for slip, ratio in shown.items()
        }
        turned = rate[Slip.SIGN] * ratios[:, Outcome.TURNED] * self._chances[:, Outcome.SAME] * self.sign_matters
        # Filings do not agree on which way a negative amount moves.
        turned *= ~(fits.is_move & fits.has_negative)
        turned *= np.where(fits.is_move & asked.is_prose & ~asked.gives_a_way[figure], thresholds.UNSAID_WAY, 1)
        return {None: (stale + thresholds.FAR_OFF) * missed * unless_taken, Slip.SIGN: turned} | weights

    @cached_property
    def shows_a_slip(self) -> Flags:
        """Whether a slip of the hand explains a miss better than a stale figure or another period does."""
        left_behind = self.slips[None] + self.slips[Slip.PERIOD] + self.slips[Slip.DENOMINATOR]
        shows: Flags = 2 * left_behind < np.sum(list(self.slips.values()), 0)
        return shows

    @cached_property
    def _misses_with_others(self) -> Flags:
        """Whether several figures of a sentence just miss one row, or several of a column just miss one table."""
        asked, printed, found = self.matching.asked, self.matching.printed, self.matching.candidates
        misses = (self.matching.fits.ratios[:, Outcome.NEAR] > 0) & (self.same >= thresholds.POSSIBLE)
        own, other = (asked.row, printed.row) if asked.is_prose else (asked.column, printed.table)
        key = key_of(own[found.figure], other[found.later])
        _, first = np.unique(key_of(key, found.figure)[misses], return_index=True)
        keys, counts = np.unique(key[misses][first], return_counts=True)
        together: Flags = look_up(keys, counts, key, 0) > 1
        return together

    def is_out_of_order(self, rows: Ints) -> Flags:
        """Whether some candidates are of another period than is due, and the sentence prints the due one elsewhere."""
        matching = self.matching
        if not matching.asked.is_prose:
            return np.zeros(len(rows), bool)
        due = best_sharing(self._row_keys, self.nearness * matching.is_due)[rows]
        is_other = (due >= 0) & ~matching.is_due[rows] & ~matching.fits.ratios[due, : Outcome.OFF_BY_ONE].any(1)
        is_other[is_other] = is_held(matching, due[is_other])
        return np.asarray(is_other, bool)

    @cached_property
    def _is_taken(self) -> Flags:
        """Whether another figure of the same sentence or row plainly is the candidate."""
        found = self.matching.candidates
        keys = key_of(self.matching.asked.row[found.figure], found.later, found.earlier, found.later_whole, found.form)
        rows = best_sharing(keys, self.right * (self.right > thresholds.TICK))
        taken: Flags = (rows >= 0) & (found.figure[rows] != found.figure)
        return taken

    @cached_property
    def misplaced(self) -> dict[Slip, tuple[Floats, Ints]]:
        """For each slip that misplaces a right figure: how well it fits elsewhere, and that candidate's row."""
        matching, found = self.matching, self.matching.candidates
        ratios = matching.fits.ratios
        ratio = ratios[:, Outcome.SAME] + ratios[:, Outcome.TURNED] * ~self._is_signed
        rows = {
            Slip.PERIOD: best_sharing(self._row_keys, ratio),
            Slip.DENOMINATOR: best_sharing(
                key_of(found.figure, found.later, found.earlier, found.form, found.later_whole < 0), ratio
            ),
        }
        return {slip: (np.where(row < 0, 0, ratio[row]), row) for slip, row in rows.items()}

    @cached_property
    def wrong(self) -> Floats:
        """No figure is faulted by a candidate that is shown to differ from it in any aspect."""
        fits = self.matching.fits
        # A scale that had to be assumed was chosen to bring the two near, so their nearness says less.
        trust = np.where(fits.is_loose & (fits.factor != 1), thresholds.ASSUMED_SCALE, 1)
        trust = trust * np.where(self._fits_a_period_it_may_mean, thresholds.OPEN_PERIOD, 1)
        trust = trust * np.where(self._is_of_a_transfer, thresholds.TRANSFER, 1)
        total: Floats = np.sum(list(self.slips.values()), 0) * (self.differs == 0) * trust
        return total

    @property
    def _is_of_a_transfer(self) -> Flags:
        """Whether a sentence tells of shares changing hands, and no header says as of when the table lists them."""
        matching, found = self.matching, self.matching.candidates
        if not matching.asked.is_prose:
            return np.zeros(len(found), bool)
        tells = np.array([says("aspects.transfer", one.passage.sentence.folded) for one in matching.expected.claims])
        is_open: Flags = tells[found.figure] & ~matching.printed.is_dated[found.later]
        return is_open

    @cached_property
    def _fits_a_period_it_may_mean(self) -> Flags:
        """Whether a figure is its row's for another reading of its times, as a quarter is of the year to date."""
        matching, (ratio, row) = self.matching, self.misplaced[Slip.PERIOD]
        if not matching.asked.is_prose:
            return np.zeros(len(row), bool)
        period = matching.printed.period[matching.candidates.later]
        is_read = matching.expected.fits("nearest", matching.candidates.figure, period[row], 1)
        earlier = matching.candidates.earlier
        is_named = matching.expected.fits("named", matching.candidates.figure, matching.printed.period[earlier[row]])
        is_other_base = is_named & (earlier[row] != earlier)
        is_read |= of_either_interim(matching)
        is_open = np.where(period[row] == period, is_other_base, is_read | (period[row] >> 4 == period >> 4))
        may_mean: Flags = (ratio > 0) & is_open & (self.differs[row] == 0) & ~self._is_taken[row]
        return may_mean

    @cached_property
    def totals(self) -> Totals:
        other = np.maximum(self.outcomes.sum(1) - self.right - self.off_by_one, 0)
        totals = Totals(*(added(self.matching.list, one) for one in (self.right, self.wrong, self.off_by_one, other)))
        return totals._replace(other=totals.other + self._none)

    @cached_property
    def odds(self) -> Floats:
        """By list, that the figure is wrong."""
        right, wrong, off_by_one, other = self.totals
        return wrong / (right + off_by_one + other)

    @cached_property
    def named_alike(self) -> Floats:
        """From 0 to 1, how much of each side's name the other side's labels and titles hold."""
        return (self.matching.of_pair("own concept in titles") + self.matching.of_pair("other concept in titles")) / 2

    @cached_property
    def chance(self) -> Floats:
        """That a candidate, or another of its list with the same value, is the same fact."""
        fits, lists = self.matching.fits, self.matching.list
        order = np.lexsort((np.abs(fits.value), lists))
        size, half = np.abs(fits.value)[order], fits.half[order]
        starts = np.append(True, (np.diff(lists[order]) != 0) | (np.diff(size) > 0.9999 * (half[1:] + half[:-1])))
        group = np.empty(len(order), np.int64)
        group[order] = np.cumsum(starts)
        return added(group, self.same * ~self._is_barred)[group]

    def best(self, weights: Floats) -> Ints:
        """By list, the row of the candidate with the most weight."""
        lists = self.matching.list
        rows = np.flatnonzero(weights >= highest(lists, weights, len(self._none))[lists])
        return rows[np.unique(lists[rows], return_index=True)[1]]
