"""Weighs three accounts of a figure's digits against each other.

The figure is right and repeats a candidate; or it is about a candidate and wrong; or it is about something else. Each
account has the matcher's chance, times how well it explains the digits.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from crossfoot.decision import thresholds
from crossfoot.decision.conventions import Conventions
from crossfoot.decision.discounts import discounts
from crossfoot.decision.swaps import is_held, swapped
from crossfoot.matching.arrays import Flags, Floats, Ints, added, best_sharing, highest, key_of, look_up
from crossfoot.matching.differences import ASPECTS, differences
from crossfoot.matching.fits import Outcome
from crossfoot.matching.matcher import Matching
from crossfoot.observations.claims import Claim
from crossfoot.records.checks import Aspect
from crossfoot.records.slips import Slip

MISPLACED = (Slip.SWAP, Slip.PERIOD, Slip.DENOMINATOR)


class Totals(NamedTuple):
    """The weight of each account, by list."""

    right: Floats
    wrong: Floats
    off_by_one: Floats
    other: Floats


class Weights:
    """Its arrays have a row for each candidate, unless they say that they are by list."""

    def __init__(self, matching: Matching, chances: Floats, none: Floats) -> None:
        self.matching, self._none = matching, none
        self.differs, self._is_barred = differences(matching)
        self.nearness: Floats = chances.sum(1)
        chances = self._as_named(self._as_dated(chances)) if matching.asked.is_prose else chances
        self._style = Conventions(matching, chances)
        self._chances = self._style.applied()
        # Two tables rightly differ by a little far more often than a sentence and its row do.
        self._chances[:, Outcome.CLOSE if matching.asked.is_prose else Outcome.NEAR :] *= thresholds.RIGHTLY_NEAR
        self.outcomes: Floats = self._chances * matching.fits.ratios
        self.same: Floats = chances[:, : Outcome.CLOSE].sum(1) - chances[:, Outcome.RESCALED] * ~self._style.is_scaled
        may_tick = ~self._is_barred & (matching.fits.width <= thresholds.COARSEST) & ~self._style.needs_an_odd_unit
        may_tick &= ~self.is_overruled
        is_unit_slip = self._style.is_scaled * self.outcomes[:, Outcome.RESCALED]
        is_wrong_way = self._style.way_is_plain * self.outcomes[:, Outcome.TURNED]
        self.right: Floats = (self.outcomes[:, : Outcome.OFF_BY_ONE].sum(1) - is_unit_slip - is_wrong_way) * may_tick
        self.off_by_one: Floats = self.outcomes[:, Outcome.OFF_BY_ONE] * ~self._is_barred

    def _as_dated(self, chances: Floats) -> Floats:
        """The matcher learns that dates get left behind. A sentence with one full date is held to that date."""
        matching, found = self.matching, self.matching.candidates
        has_one = np.array([len(claim.timing.named) == 1 for claim in matching.expected.claims], bool)
        is_plain = (has_one & matching.expected.is_plainly_dated)[found.figure]
        is_other = self._is_barred & (self.differs == ASPECTS.index(Aspect.PERIOD))
        dated = best_sharing(self._row_keys, self.nearness * ~is_other)
        rows, chances = np.flatnonzero(is_plain & is_other & (dated >= 0)), chances.copy()
        np.add.at(chances, dated[rows], chances[rows] * (1 - thresholds.MISREAD_DATE))
        chances[rows] *= thresholds.MISREAD_DATE
        return chances

    def _as_named(self, chances: Floats) -> Floats:
        """In a short text, two sentences that give the issuer's own figure one name and date are about one fact.

        The matcher learns from long filings, where such a pair is often of two things that only their headings part.
        """
        matching, found = self.matching, self.matching.candidates
        if len(matching.asked) >= thresholds.FEW_FIGURES or not matching.printed.is_prose:
            return chances
        sides = (side.printed for side in (matching.asked, matching.printed))
        own, other = (np.array([isinstance(one, Claim) and one.names_the_issuer for one in side]) for side in sides)
        slots = (f"{side} {slot} left over" for side in ("own", "other") for slot in ("concept", "dimensions", "group"))
        is_alike = (sum(map(matching.of_pair, slots)) == 0) & (self.named_alike >= thresholds.NAMED_ALIKE)
        is_alike &= own[found.figure] & other[found.later] & (self.differs == 0)
        is_alike &= matching.is_due & matching.expected.is_plainly_dated[found.figure]
        chances[is_alike, Outcome.SAME] += chances[is_alike, Outcome.CLOSE :].sum(1)
        chances[is_alike, Outcome.CLOSE :] = 0
        return chances

    @property
    def _is_plain(self) -> Flags:
        """Whether a sentence's candidate is far the likeliest, and the two names bear it out."""
        is_sure = (self.chance >= thresholds.PLAIN) & (self.named_alike >= thresholds.NAMED_ALIKE)
        is_narrowed = self.matching.of_pair("own group left over") > 0
        return np.asarray(is_sure & ~is_narrowed & (self.matching.job == "prose-table"), bool)

    @cached_property
    def is_overruled(self) -> Flags:
        """Whether a candidate is remote, and the words surely name another row, which the figure misses.

        Digits that fit it then show that the figure was copied from the wrong row, or is loosely named.
        """
        matching, lines = self.matching, self.matching.printed.line[self.matching.candidates.later]
        sure = self.best(self.same)[matching.list]
        is_missed = (self.differs[sure] == 0) & ~matching.fits.ratios[sure, : Outcome.CLOSE].any(1)
        is_remote = (self.nearness < thresholds.OVERRULED) & (lines != lines[sure])
        return np.asarray(
            self._is_plain[sure] & (self.chance[sure] >= thresholds.CERTAIN) & is_missed & is_remote, bool
        )

    @cached_property
    def _row_keys(self) -> Ints:
        """A key that is the same for the candidates of one figure which differ only in their periods."""
        found, line = self.matching.candidates, self.matching.printed.line
        whole = np.where(found.later_whole < 0, -1, line[found.later_whole])
        return key_of(found.figure, line[found.later], whole, found.form)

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
            Slip.UNIT: ratios[:, Outcome.RESCALED] * self._style.is_scaled,
        }
        shown |= {slip: ratio for slip, (ratio, _) in self.misplaced.items()}
        shown |= {Slip.SWAP: swapped(self.matching, self.same, self.outcomes)} if asked.is_prose else {}
        fits_otherwise = ratios[:, Outcome.RESCALED] * ~self._style.is_scaled + ratios[:, Outcome.OFF_BY_ONE]
        missed = self.same * (ratios[:, : Outcome.RESCALED].sum(1) + fits_otherwise == 0)
        unless_taken = np.where(self._is_taken, thresholds.TAKEN, 1)
        weights: dict[Slip | None, Floats] = {
            slip: rate[slip] * ratio * missed * (1 if slip is Slip.SWAP else unless_taken)
            for slip, ratio in shown.items()
        }
        turned = rate[Slip.SIGN] * ratios[:, Outcome.TURNED] * self._chances[:, Outcome.SAME] * self._style.sign_matters
        turned *= ~self._style.way_is_open
        turned *= np.where(fits.is_move & asked.is_prose & ~asked.gives_a_way[figure], thresholds.UNSAID_WAY, 1)
        is_trusted = len(asked) < thresholds.FEW_FIGURES or asked.printed[0].filing.language == "zh"
        is_thrown = fits.is_move & asked.is_move[figure] & self._is_plain & is_trusted
        far_off = np.where(is_thrown, thresholds.FAR_OFF_MOVE, thresholds.FAR_OFF)
        return {None: (stale + far_off) * missed * unless_taken, Slip.SIGN: turned} | weights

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
        ratio = ratios[:, Outcome.SAME] + ratios[:, Outcome.TURNED] * ~self._style.is_signed
        rows = {
            Slip.PERIOD: best_sharing(self._row_keys, ratio),
            Slip.DENOMINATOR: best_sharing(
                key_of(found.figure, found.later, found.earlier, found.form, found.later_whole < 0), ratio
            ),
        }
        return {slip: (np.where(row < 0, 0, ratio[row]), row) for slip, row in rows.items()}

    @cached_property
    def _may_fault(self) -> Floats:
        excused = discounts(self.matching, self.differs, self.misplaced[Slip.PERIOD][1], self._is_taken)
        # A scale that had to be assumed was chosen to bring the two near, so their nearness says less.
        return excused * np.where(self._style.scale_is_guessed, thresholds.ASSUMED_SCALE, 1)

    @cached_property
    def wrong(self) -> Floats:
        return np.asarray(np.sum(list(self.slips.values()), 0) * self._may_fault)

    @cached_property
    def fault(self) -> Floats:
        """The weight of being wrong, as far as we trust the match for each kind of mistake."""
        job, unnamed = thresholds.JOBS[self.matching.job], 1 - self.named_alike
        # However telling the digits, words that point to another fact, such as a part of this one, have the last say.
        is_open = (self.chance >= thresholds.UNLIKELY) & (self.same >= thresholds.NOT_A_PART * self.nearness)
        chance = np.minimum(self.chance, 1) * is_open
        trusts = {one: one.weight * chance**one.steepness * one.unnamed**unnamed for one in job[:3]}
        kinds = {None: job.stale} | dict.fromkeys(MISPLACED, job.misplaced)
        trusted = {slip: weight * trusts[kinds.get(slip, job.shown)] for slip, weight in self.slips.items()}
        if Slip.SWAP in trusted:
            # A sentence about two like things has each one's value beside the other, so the words must choose.
            trusted[Slip.SWAP] *= chance >= thresholds.POSSIBLE
        return np.asarray(sum(trusted.values()) * self._may_fault)

    @cached_property
    def totals(self) -> Totals:
        other = np.maximum(self.outcomes.sum(1) - self.right - self.off_by_one, 0)
        totals = Totals(*(added(self.matching.list, one) for one in (self.right, self.wrong, self.off_by_one, other)))
        return totals._replace(other=totals.other + self._none)

    @cached_property
    def odds(self) -> Floats:
        """By list, that the figure is wrong."""
        return self.odds_of(self.wrong)

    def odds_of(self, weights: Floats) -> Floats:
        """By list, the odds that some weights give against all accounts in which the figure is not wrong."""
        right, _, off_by_one, other = self.totals
        return added(self.matching.list, weights) / (right + off_by_one + other)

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
