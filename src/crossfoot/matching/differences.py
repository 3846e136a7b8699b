"""The aspect in which a figure and a candidate differ, where their own words show one. No chance overrules these."""

import numpy as np

from crossfoot.matching.arrays import Flags, Ints
from crossfoot.matching.index import SCOPES, periods_match
from crossfoot.matching.matcher import Matching
from crossfoot.observations.claims import Claim
from crossfoot.observations.filing import Scope
from crossfoot.observations.topics import Measure
from crossfoot.records.checks import Aspect

ASPECTS = (None, *Aspect)
_SETTING_APART = (Measure.GROSS | Measure.ADJUSTED | Measure.RESTATED).value


def differences(matching: Matching) -> Ints:
    """For each candidate, the place in `ASPECTS` of the aspect that is shown to differ, or 0."""
    shown = {
        Aspect.ENTITY: _other_entity(matching),
        Aspect.PERIOD: _other_period(matching),
        Aspect.UNIT: _other_currency(matching),
        Aspect.BASIS: _other_basis(matching),
    }
    return np.select(list(shown.values()), list(map(ASPECTS.index, shown)), 0)


def leftovers(matching: Matching) -> Ints:
    """The same for the aspect that words left over on either side, or a period that is only implied, point to."""
    asked, printed, found = matching.asked, matching.printed, matching.candidates

    def left(slot: str) -> Flags:
        return (matching.of_pair(f"own {slot} left over") > 0) | (matching.of_pair(f"other {slot} left over") > 0)

    is_unlike = matching.of_pair("other concept anywhere") < 1
    hinted = {
        Aspect.CONCEPT: is_unlike | (matching.of_pair("own concept anywhere") < 0.3),
        Aspect.PERIOD: ~periods_match(asked.period[found.figure], printed.period[found.later]),
        Aspect.ENTITY: asked.scope[found.figure] != printed.scope[found.later],
        Aspect.DIMENSIONS: left("concept") | left("dimensions") | left("group"),
    }
    return np.select(list(hinted.values()), list(map(ASPECTS.index, hinted)), 0)


def _other_entity(matching: Matching) -> Flags:
    """One side names a company, a place or the parent, and the other is plainly the whole group's."""
    asked, printed, found = matching.asked, matching.printed, matching.candidates
    group = SCOPES.index(Scope.GROUP)
    is_groups = printed.scope[found.later] == group
    is_plain = is_groups & (matching.of_pair("other dimensions size") == 0) & printed.of_topics("is_known")[found.later]
    own, other = (
        (matching.of_pair(f"{side} entity size") > 0) & (matching.of_pair(f"{side} entity anywhere") < 0.5)
        for side in ("own", "other")
    )
    is_scoped = np.array([isinstance(fact, Claim) and fact.is_scoped for fact in asked.facts], bool)
    differs: Flags = (own & is_plain) | (other & matching.is_apart) | (is_scoped[found.figure] & is_groups)
    return differs


def _other_period(matching: Matching) -> Flags:
    asked, printed, found = matching.asked, matching.printed, matching.candidates
    figure, period = found.figure, printed.period[found.later]
    if not asked.is_prose:
        unlike: Flags = (
            (asked.period[figure] >> 4 != period >> 4) & asked.is_dated[figure] & printed.is_dated[found.later]
        )
        return unlike
    fits, earlier = matching.expected.fits, printed.period[found.earlier]
    said = fits("stated", figure, period) | fits("nearest", figure, period) | fits("named", figure, period)
    is_said = np.array([claim.timing.is_sure for claim in matching.expected.claims], bool)[figure]
    has_base = np.array([claim.timing.earlier_is_dated for claim in matching.expected.claims], bool)[figure]
    other_base = has_base & (found.earlier >= 0) & ~fits("earlier", figure, earlier) & ~fits("named", figure, earlier)
    differs: Flags = printed.is_dated[found.later] & ((is_said & ~said) | other_base)
    return differs


def _other_currency(matching: Matching) -> Flags:
    found = matching.candidates
    own, other = matching.asked.unit_name[found.figure], matching.printed.unit_name[found.later]
    differs: Flags = np.char.isupper(own) & np.char.isupper(other) & (own != other)
    return differs


def _other_basis(matching: Matching) -> Flags:
    asked, printed, found = matching.asked, matching.printed, matching.candidates
    own, other = asked.measure_by_topic[asked.line[found.figure]], printed.measure_by_topic[printed.line[found.later]]
    differs: Flags = (own ^ other) & _SETTING_APART > 0
    return differs
