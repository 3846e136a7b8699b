"""Where the words of a figure show that a candidate is of another period, or leave its period open."""

import numpy as np

from crossfoot.language.directions import Since
from crossfoot.matching.arrays import Flags, key_of
from crossfoot.matching.index import UNDATED
from crossfoot.matching.matcher import Matching
from crossfoot.observations.lines import is_an_index

_FEWEST_IN_A_FORM = 3  # values; two may be a copy that was updated


def barring_periods(matching: Matching) -> Flags:
    """Whether a candidate can neither fault its figure nor tick it."""
    is_open = of_either_interim(matching) & matching.printed.is_prose
    return _other_period(matching) | _seen_from_another_date(matching) | is_open


def unsure_periods(matching: Matching) -> Flags:
    """Whether a candidate cannot fault its figure, though equal digits may still tie the two."""
    return _unsure_period(matching) | _is_a_form(matching)


def _unsure_period(matching: Matching) -> Flags:
    """A cell or a move's base is of another time than the words say, or a time or a member of its list was not read."""
    found, claims = matching.candidates, matching.expected.claims
    if not claims:
        return np.zeros(len(found), bool)
    fits, figure, period = matching.expected.fits, found.figure, matching.printed.period[found.later]
    is_other = np.array([claim.timing.earlier_is_said for claim in claims])[figure] & (found.earlier >= 0)
    is_other &= ~fits("earlier", figure, matching.printed.period[found.earlier])
    is_dated = matching.expected.is_plainly_dated[figure] & (period != UNDATED) & ~matching.asked.is_move[figure]
    is_other |= is_dated & ~fits("stated", figure, period)
    unsure: Flags = is_other | np.array([one.is_in_a_broken_list or one.has_an_unread_time for one in claims])[figure]
    return unsure


def _is_a_form(matching: Matching) -> Flags:
    """The same words stand with several values, as they do after each step in the history of a company's capital."""
    asked, printed, found = matching.asked, matching.printed, matching.candidates
    if not printed.is_prose:
        return np.zeros(len(found), bool)
    own, other = key_of(*asked.wording.T), key_of(*printed.wording.T)
    _, distinct = np.unique(key_of(own, asked.value.view(np.int64)), return_index=True)
    keys, counts = np.unique(own[distinct], return_counts=True)
    forms = keys[counts >= _FEWEST_IN_A_FORM]
    is_form = np.isin(own, forms)[found.figure] | np.isin(other, forms)[found.later]
    differs: Flags = is_form & (asked.sentence[found.figure] != printed.sentence[found.later])
    return differs


def _other_period(matching: Matching) -> Flags:
    asked, printed, found = matching.asked, matching.printed, matching.candidates
    figure, period = found.figure, printed.period[found.later]
    if not asked.is_prose:
        is_dated = asked.is_dated[figure] & printed.is_dated[found.later]
        unlike: Flags = is_dated & (asked.period[figure] >> 4 != period >> 4)
        return unlike
    fits, claims, earlier = matching.expected.fits, matching.expected.claims, printed.period[found.earlier]
    said = fits("stated", figure, period) | fits("nearest", figure, period)
    said |= fits("named", figure, period) & ~matching.expected.is_plainly_dated[figure]
    is_said = np.array([claim.timing.is_sure for claim in claims], bool)[figure]
    has_base = np.array([claim.timing.earlier_is_dated for claim in claims], bool)[figure]
    other_base = has_base & (found.earlier >= 0) & ~fits("earlier", figure, earlier) & ~fits("named", figure, earlier)
    is_flattened = np.array([claim.passage.is_flattened for claim in claims], bool)[figure]
    is_quarterly = np.array([claim.timing.since is Since.LAST_QUARTER for claim in claims], bool)[figure]
    other_base |= is_quarterly & (found.earlier >= 0) & ((period >> 4) - (earlier >> 4) > 3)
    other_base |= np.array([one.is_move and one.has_an_unread_time for one in claims], bool)[figure] & (
        found.earlier >= 0
    )
    is_summed = np.array([claim.is_over_periods for claim in claims], bool)[figure]
    differs: Flags = (printed.is_dated[found.later] & ((is_said & ~said) | other_base | is_summed)) | is_flattened
    return differs


def _seen_from_another_date(matching: Matching) -> Flags:
    """What falls due in a later year, has no date at all, or is indexed to 100, is as of each document's own date."""
    ends = [side.printed[0].filing.calendar.current.end for side in (matching.asked, matching.printed)]
    period = matching.printed.period[matching.candidates.later]
    is_indexed = np.array([matching.is_apart and is_an_index(line.facts) for line in matching.printed.lines], bool)
    is_open = (
        (period == UNDATED) | (period >> 4 > min(ends)) | is_indexed[matching.printed.line[matching.candidates.later]]
    )
    differs: Flags = is_open & (ends[0] != ends[1] and min(ends) > 12)
    return differs


def of_either_interim(matching: Matching) -> Flags:
    """Whether the figure's 一期 may be either of two, as it may in a filing that was brought up to a later quarter."""
    asked, periods = matching.asked, (fact.period for fact in matching.printed.facts if fact.period)
    rivals = asked.printed[0].filing.calendar.rival_interims(periods)
    is_open = np.isin(asked.period >> 4, [period.end for period in rivals]) & ~asked.is_dated
    return is_open[matching.candidates.figure]
