"""Where a sign or a unit is only a matter of style, and where it must be right."""

from functools import cached_property

import numpy as np

from crossfoot.decision import thresholds
from crossfoot.language.vocabulary import says
from crossfoot.matching.arrays import Flags, Floats, Ints, added, key_of, look_up
from crossfoot.matching.fits import Outcome
from crossfoot.matching.matcher import Matching


class Conventions:
    """Its arrays have a row for each candidate."""

    def __init__(self, matching: Matching, chances: Floats) -> None:
        self._asked, self._printed, self._chances = matching.asked, matching.printed, chances
        self._found, self._fits = matching.candidates, matching.fits

    def applied(self) -> Floats:
        """The matcher learns what filings do. This adds what they may not: turn a profit's sign, or misstate a unit."""
        chances, either = self._chances.copy(), self._chances[:, : Outcome.RESCALED].sum(1)
        chances[:, Outcome.SAME] = np.where(self.is_signed | ~self.sign_matters, either, chances[:, Outcome.SAME])
        chances[:, Outcome.TURNED] = np.select(
            [self.is_signed, ~self.sign_matters], [0, either], chances[:, Outcome.TURNED]
        )
        asked, printed, found = self._asked, self._printed, self._found
        is_declared = asked.has_own_unit[found.figure] & (
            printed.has_own_unit[found.later] | self._is_borne_out(printed.table[found.later], ~self._fits.is_loose)
        )
        misread = np.where(is_declared, thresholds.MISREAD_DECLARED_UNIT, thresholds.MISREAD_UNIT)
        chances[:, Outcome.RESCALED] *= np.where(self.is_scaled, misread, 1)
        chances[:, Outcome.TURNED] *= np.where(self.way_is_plain, thresholds.MISREAD_WAY, 1)
        return chances

    @property
    def scale_is_guessed(self) -> Flags:
        """Whether an assumed scale is no habit of the filing, as leaving out "million" in its prose may be."""
        fits, later = self._fits, self._found.later
        source = np.where(self._printed.has_scale[later], -1, self._printed.table[later])
        habit = key_of(self._asked.kind[self._found.figure], source, np.rint(np.log10(fits.factor)))
        is_guessed: Flags = fits.is_loose & (fits.factor != 1) & ~self._is_borne_out(habit, fits.is_loose)
        return is_guessed

    def _is_borne_out(self, keys: Ints, among: Flags) -> Flags:
        """Whether several amounts plainly are candidates with the same key, which shows their scale to be right."""
        fit = (self._chances * self._fits.ratios)[:, : Outcome.RESCALED].sum(1)
        rows = np.flatnonzero(among & self._fits.keeps_unit & (fit >= thresholds.TICK_AGAINST_WORDS))
        rows = rows[np.unique(key_of(keys[rows], self._found.figure[rows]), return_index=True)[1]]
        borne_out: Flags = look_up(*np.unique(keys[rows], return_counts=True), keys, 0) >= thresholds.HABIT
        return borne_out

    @cached_property
    def is_signed(self) -> Flags:
        """Whether a sentence and its row are both a profit or a net flow, so that a loss cannot pass for an income."""
        asked, printed, found = self._asked, self._printed, self._found
        names = (
            f"{asked.lines[at].topic.label.lower()} {lead}" for at, lead in zip(asked.line, asked.leads, strict=True)
        )
        own = asked.of_topics("is_signed") | np.array([says("aspects.positive", name) for name in names], bool)
        signed = own[found.figure] & printed.of_topics("is_signed")[found.later]
        is_level = ~self._fits.is_move & ~asked.is_move[found.figure] & (found.later_whole < 0)
        is_signed: Flags = signed & is_level & asked.is_prose
        return is_signed

    @cached_property
    def way_is_open(self) -> Flags:
        """Whether a move is of a row with negative amounts. Filings do not agree on which way those move.

        The exceptions are a cost that is bracketed in each period, and a balance's effect on cash, unless it is the
        cash that is said to move. A move that another sentence gives with a word such as "improved" has no known way.
        """
        printed, later = self._printed, self._found.later
        has_negative = added(printed.row, (printed.value < 0) & ~printed.is_move)[printed.row[later]] > 0
        is_cost = np.array([says("aspects.cost", one.topic.label.lower()) for one in printed.lines], bool)[printed.line]
        is_cost = self._fits.are_negative & (printed.is_bracketed & is_cost)[later]
        is_unsaid = (printed.is_move & ~printed.gives_a_way)[later] & printed.is_prose
        is_of_cash = np.array([says("aspects.cash_moved", lead) for lead in self._asked.leads])[self._found.figure]
        is_unclear = np.where(
            printed.cash_effect[later], is_of_cash, (self._fits.has_negative | has_negative) & ~is_cost
        )
        is_open: Flags = self._fits.is_move & (is_unclear | is_unsaid)
        return is_open

    @cached_property
    def way_is_plain(self) -> Flags:
        """Whether a sentence says that something rose or fell, and its row can be read only one way."""
        is_said = (self._asked.way[self._found.figure] != 0) & self._fits.is_move & self._asked.is_prose
        plain: Flags = is_said & ~self.way_is_open
        return plain

    @cached_property
    def sign_matters(self) -> Flags:
        """A table brackets what it deducts, and prose says in words what is negative, so those signs are only style."""
        asked, printed, found = self._asked, self._printed, self._found
        is_styled = (asked.is_bracketed | (asked.sign < 0))[found.figure]
        is_styled |= (printed.is_bracketed | (printed.sign < 0))[found.later]
        is_styled |= printed.is_bracketed[found.later_whole] & (found.later_whole >= 0)
        matters: Flags = self.is_signed | (self._fits.is_move & asked.is_prose) | ~is_styled
        return matters

    @cached_property
    def is_scaled(self) -> Flags:
        """Whether both sides declare a unit of money, so that the same digits at another scale are no tie."""
        asked, printed, found = self._asked, self._printed, self._found
        is_scaled: Flags = asked.declares_money[found.figure] & printed.declares_money[found.later]
        return is_scaled

    @property
    def needs_an_odd_unit(self) -> Flags:
        """Whether an amount in 万元 or millions meets a cell only in a unit that the filing's tables seldom declare."""
        asked, printed, found = self._asked, self._printed, self._found
        fits, (units, counts) = self._fits, np.unique(printed.scale[printed.declares_money], return_counts=True)
        is_bent = (fits.is_loose | (fits.ratios[:, Outcome.RESCALED] > 0)) & (fits.factor != 1)
        usual = np.append(units[counts >= thresholds.USUAL_UNIT * counts.sum()], 1)
        is_usual = np.isclose((printed.scale[found.later] * fits.factor)[:, None], usual).any(1) | (not len(units))
        needs: Flags = is_bent & ~is_usual & (asked.declares_money & (asked.scale > 1))[found.figure] & asked.is_prose
        return needs
