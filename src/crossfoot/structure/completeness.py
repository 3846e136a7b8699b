"""Tell a list that must add up to its total from a summary or a selection, which may leave lines out."""

from collections.abc import Sequence
from functools import cached_property

from crossfoot.language.indicators import bare_label
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import says
from crossfoot.structure.labels import Rank
from crossfoot.structure.lines import Frame
from crossfoot.structure.page_breaks import may_have_begun_earlier, texts_around
from crossfoot.structure.reconciling import exceeds
from crossfoot.structure.sums import Footing, Sum
from crossfoot.structure.thresholds import FAR_FETCHED, FAR_SHORT, MANY_PARTS, SUMMARY_LINES


class Completeness:
    """What a table's caption and its other sums say about whether it prints every line."""

    def __init__(self, frame: Frame, sums: Sequence[Sum]) -> None:
        self._frame, self._sums = frame, sums

    def is_plain_list(self, found: Sum, footing: Footing) -> bool:
        """Tell whether a whole table is one list that ends in a bare `Total`, which must foot with no other proof."""
        frame = self._frame
        is_whole = sum(any(line.values) for line in frame.lines) - 1 == len(found.terms) > 1
        if not frame.down or not is_whole or not _is_bare_total(found) or any(sign < 0 for sign, _ in found.terms):
            return False
        # Where the parts fall far short, much of the list stands on the pages before.
        is_the_end = -footing.gap > FAR_SHORT * found.total.values[footing.lane] > 0
        in_part = self._is_selection or not frame.grid.rows[0].has_figures or may_have_begun_earlier(frame.grid)
        return not is_the_end and not frame.lanes[footing.lane].is_rate and (not in_part or exceeds(found, footing))

    def is_copy(self, found: Sum) -> bool:
        """Tell whether one line only repeats another, as total profit does operating profit with nothing between."""
        if len(found.terms) > 1 or found.total.rank < Rank.TOTAL:
            return len(found.terms) == 1
        if not self._frame.down:
            return found.failed > 1
        return not _is_bare_total(found) and (bool(found.parts[0].rank) or not self._frame.grid.is_statement)

    def may_name_only_some(self, found: Sum, footing: Footing) -> bool:
        """Tell whether the parts may be only some, as after 其中, though in other periods they happen to be all."""
        return self.is_copy(found) or (found.heads_its_parts and not exceeds(found, footing))

    def may_lack_lines(self, found: Sum, footing: Footing) -> bool:
        """Tell whether this may be a summary, without small lines that in the other periods happen to be nil."""
        frame, total = self._frame, found.total
        # The parent's share is the whole only where there is no minority.
        labels = fold("\n".join(frame.lines[index].label for index in found.members))
        lacks_minority = says("footing.parents_share", labels) and not says("footing.minority", labels)
        if not frame.down or _is_bare_total(found):
            is_selection = self._is_selection and not _long_lanes(found) and not exceeds(found, footing)
            return is_selection if frame.down else lacks_minority
        if self.is_full_statement(found):
            return False
        is_loose = self._has_loose_lines and not (total.rank is Rank.TOTAL and exceeds(found, footing))
        return self.is_summary(found) or is_loose or (lacks_minority and len(found.terms) < MANY_PARTS)

    def is_summary(self, found: Sum) -> bool:
        """Tell whether a short table gives a statement's result or total, with only the main lines that lead to it."""
        return len(self._frame.lines) < SUMMARY_LINES and says("footing.many_parts", bare_label(found.total.label))

    def is_full_statement(self, found: Sum) -> bool:
        """Tell whether a sum is in a statement that two long sums show to be printed in full."""
        is_shown = _long_lanes(found) > 1 or (
            _long_lanes(found) == 1 and any(_long_lanes(one) > 1 for one in self._sums)
        )
        return self._frame.grid.is_statement and is_shown and bool(found.total.rank) and found.cost <= FAR_FETCHED

    @cached_property
    def _is_selection(self) -> bool:
        grid = self._frame.grid
        titled = says("footing.selection", fold(grid.caption or " ".join(grid.headings[-1:])))
        return titled or any(says("footing.said_to_be_partial", fold(text)) for text in texts_around(grid))

    @cached_property
    def _has_loose_lines(self) -> bool:
        """Whether some total is not reached by the lines above it, or many lines are in no sum."""
        unreached = (found for found in self._sums if found.score <= 0 and len(found.terms) > 1 < len(found.footings))
        if any(all(not footing.holds and footing.gap < 0 for footing in found.footings) for found in unreached):
            return True
        amounts = [line for line in self._frame.lines if line.adds_up and not line.is_rate and any(line.values)]
        reached = {index for found in self._sums if found.score > 0 for index in found.members}
        return sum(line.index not in reached and not line.is_part for line in amounts) * 3 > len(amounts)


def _is_bare_total(found: Sum) -> bool:
    return says("footing.bare_total", bare_label(found.total.label))


def _long_lanes(found: Sum) -> int:
    return sum(footing.holds and footing.parts >= MANY_PARTS for footing in found.footings)
