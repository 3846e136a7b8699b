"""Where a sign or a unit is only a matter of style, and where it must be right."""

from functools import cached_property

import numpy as np

from crossfoot.decision import thresholds
from crossfoot.language.vocabulary import says
from crossfoot.matching.arrays import Flags, Floats, added
from crossfoot.matching.fits import Outcome
from crossfoot.matching.matcher import Matching


class Conventions:
    """Its arrays have a row for each candidate."""

    def __init__(self, matching: Matching) -> None:
        self._asked, self._printed = matching.asked, matching.printed
        self._found, self._fits = matching.candidates, matching.fits

    def applied(self, chances: Floats) -> Floats:
        """The matcher learns what filings do. This adds what they may not: turn a profit's sign, or misstate a unit."""
        chances, either = chances.copy(), chances[:, Outcome.SAME] + chances[:, Outcome.TURNED]
        chances[:, Outcome.SAME] = np.where(self.is_signed | ~self.sign_matters, either, chances[:, Outcome.SAME])
        chances[:, Outcome.TURNED] = np.select(
            [self.is_signed, ~self.sign_matters], [0, either], chances[:, Outcome.TURNED]
        )
        asked, printed, found = self._asked, self._printed, self._found
        is_declared = asked.has_own_unit[found.figure] & printed.has_own_unit[found.later]
        misread = np.where(is_declared, thresholds.MISREAD_DECLARED_UNIT, thresholds.MISREAD_UNIT)
        chances[:, Outcome.RESCALED] *= np.where(self.is_scaled, misread, 1)
        chances[:, Outcome.TURNED] *= np.where(self.way_is_plain, thresholds.MISREAD_WAY, 1)
        return chances

    @cached_property
    def is_signed(self) -> Flags:
        """Whether a sentence and its row are both a profit or a net flow, so that a loss cannot pass for an income."""
        asked, printed, found = self._asked, self._printed, self._found
        is_said = [says("aspects.positive", one.topic.label.lower()) for one in asked.lines]
        own = asked.of_topics("is_signed") | np.array(is_said, bool)[asked.line]
        signed = own[found.figure] & printed.of_topics("is_signed")[found.later]
        is_level = ~self._fits.is_move & ~asked.is_move[found.figure] & (found.later_whole < 0)
        is_signed: Flags = signed & is_level & asked.is_prose
        return is_signed

    @cached_property
    def way_is_plain(self) -> Flags:
        """Whether a sentence says that something rose or fell, and its row can be read only one way.

        Filings do not agree on which way a negative amount moves, unless it is a cost that is bracketed in each period.
        """
        asked, printed, found = self._asked, self._printed, self._found
        is_plain = added(printed.row, (printed.value < 0) & ~printed.is_move)[printed.row[found.later]] == 0
        is_cost = np.array([says("aspects.cost", one.topic.label.lower()) for one in printed.lines], bool)[printed.line]
        is_cost = self._fits.are_negative & (printed.is_bracketed & is_cost)[found.later]
        is_said = (asked.way[found.figure] != 0) & self._fits.is_move & asked.is_prose
        plain: Flags = is_said & (is_plain | is_cost)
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
