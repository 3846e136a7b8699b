"""The aspect in which a figure and a candidate differ, where their own words show one. No chance overrules these."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from crossfoot.language.text import fold
from crossfoot.language.units import Kind
from crossfoot.language.vocabulary import says
from crossfoot.matching.arrays import Flags, Ints
from crossfoot.matching.index import KINDS, SCOPES, Index, periods_match
from crossfoot.matching.matcher import Matching
from crossfoot.matching.other_periods import barring_periods, unsure_periods
from crossfoot.observations.claims import Claim
from crossfoot.observations.filing import Scope
from crossfoot.observations.lines import is_of_revenue, segments_of
from crossfoot.observations.topics import Measure, Topic
from crossfoot.records.checks import Aspect

ASPECTS = (None, *Aspect)
_LEAST_FOUND = 0.5  # of a name, for the other side to count as having it
_SHARES = ("股", "份")
_SETTING_APART = (Measure.ADJUSTED | Measure.CONSTANT | Measure.RESTATED | Measure.FAVOURABLE).value


class Differences(NamedTuple):
    """No candidate that differs can fault a figure. Equal digits may outweigh any difference that does not bar it."""

    aspect: Ints  # its place in `ASPECTS`, or 0
    is_barred: Flags


def differences(matching: Matching) -> Differences:
    barring = {
        Aspect.ENTITY: _other_entity(matching),
        Aspect.PERIOD: barring_periods(matching),
        Aspect.UNIT: _other_currency(matching) | _goods_for_money(matching),
        Aspect.BASIS: _set_for_achieved(matching),
        Aspect.CONCEPT: _revenue_for_cost(matching) | _is_a_criterion(matching),
    }
    shown = {
        Aspect.ENTITY: _other_company(matching),
        Aspect.PERIOD: unsure_periods(matching),
        Aspect.UNIT: _foreign_currency(matching),
        Aspect.BASIS: _other_basis(matching) | _whole_on_another_basis(matching) | _other_assumption(matching),
        Aspect.CONCEPT: _other_whole(matching) | _other_account(matching) | _cost_for_a_segments_revenue(matching),
        Aspect.DIMENSIONS: _narrowed_apart(matching) | _under_a_segment(matching),
    }
    aspect = np.select([*barring.values(), *shown.values()], list(map(ASPECTS.index, [*barring, *shown])), 0)
    return Differences(aspect, np.any(list(barring.values()), 0))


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
        (matching.of_pair(f"{side} entity size") > 0) & (matching.of_pair(f"{side} entity anywhere") < _LEAST_FOUND)
        for side in ("own", "other")
    )
    is_scoped = np.array([isinstance(fact, Claim) and fact.is_scoped for fact in asked.facts], bool)
    differs: Flags = (own & is_plain) | (other & matching.is_apart) | (is_scoped[found.figure] & is_groups)
    differs |= asked.of_topics("is_anothers")[found.figure] & is_groups & (matching.of_pair("own entity anywhere") < 1)
    if not asked.is_prose:
        parent = SCOPES.index(Scope.PARENT)
        differs |= (asked.scope[found.figure] == parent) != (printed.scope[found.later] == parent)
    return differs


def _other_company(matching: Matching) -> Flags:
    """Each side names a company, and neither has all of the other's name. Two subsidiaries may differ by one word."""
    own, other = (
        (matching.of_pair(f"{side} entity size") > 0) & (matching.of_pair(f"{side} entity in titles") < 0.999)
        for side in ("own", "other")
    )
    differs: Flags = own & other & (matching.of_pair("other entity anywhere") < 0.999)
    return differs


def _other_currency(matching: Matching) -> Flags:
    found = matching.candidates
    own, other = matching.asked.unit_name[found.figure], matching.printed.unit_name[found.later]
    differs: Flags = np.char.isupper(own) & np.char.isupper(other) & (own != other)
    return differs


def _goods_for_money(matching: Matching) -> Flags:
    """A sentence counts tonnes or square metres, and the cell is an amount in the statements. Shares may be at par."""
    asked, printed, found = matching.asked, matching.printed, matching.candidates
    is_goods = (asked.kind == KINDS.index(Kind.QUANTITY)) & ~np.isin(asked.unit_name, _SHARES) & asked.is_prose
    is_money = (printed.kind == KINDS.index(Kind.MONEY)) & printed.is_audited & printed.of_topics("is_known")
    differs: Flags = is_goods[found.figure] & is_money[found.later]
    return differs


def _foreign_currency(matching: Matching) -> Flags:
    """A sentence names a currency that few of the filing's do, and the table names none."""
    asked, found = matching.asked, matching.candidates
    names = Counter(asked.unit_name[asked.kind == KINDS.index(Kind.MONEY)].tolist())
    foreign = [name for name, count in names.items() if name not in ("", "CNY") and 4 * count < names.total()]
    differs: Flags = np.isin(asked.unit_name, foreign)[found.figure] & (matching.printed.unit_name[found.later] == "")
    return differs


def _other_whole(matching: Matching) -> Flags:
    """A share names its whole, and the candidate's has little of that name."""
    named, found = (matching.of_whole(f"own concept {feature}") for feature in ("size", "anywhere"))
    differs: Flags = (matching.candidates.later_whole >= 0) & (named > 0) & (found < _LEAST_FOUND)
    return differs


def _whole_on_another_basis(matching: Matching) -> Flags:
    """A share is of an adjusted whole, and the candidate's whole is not."""
    asked, printed, found = matching.asked, matching.printed, matching.candidates
    whole = asked.whole_by_line[asked.line[found.figure]]
    own, other = asked.measure_by_topic[whole], printed.measure_by_topic[printed.line[found.later_whole]]
    differs: Flags = (whole >= 0) & (found.later_whole >= 0) & (own & ~other & _SETTING_APART > 0)
    return differs


def _other_account(matching: Matching) -> Flags:
    """Each side is an account that the word list knows, and neither has all of the other's name."""
    asked, printed, found = matching.asked, matching.printed, matching.candidates
    are_known = asked.of_topics("is_known")[found.figure] & printed.of_topics("is_known")[found.later]
    # A margin has one name, and is worked from rows with others.
    is_margin = np.array([says("aspects.of_revenue", fold(line.topic.label)) for line in asked.lines])[asked.line]
    own, other = (matching.of_pair(f"{side} concept in titles") < 1 for side in ("own", "other"))
    differs: Flags = are_known & own & other & ~(is_margin[found.figure] & (found.later_whole >= 0))
    return differs


def _narrowed_apart(matching: Matching) -> Flags:
    """Each of two sentences follows its figure with words that the other has nowhere."""
    own, other = (matching.of_pair(f"{side} group left over") > 0 for side in ("own", "other"))
    differs: Flags = own & other & matching.printed.is_prose
    return differs


def _under_a_segment(matching: Matching) -> Flags:
    """A sentence stands under a segment's name, which the row has nowhere about it."""
    asked, printed, found = matching.asked, matching.printed, matching.candidates
    segments = segments_of(printed.lines) if asked.is_prose and not printed.is_prose else set()
    differs = np.zeros(len(found), bool)
    for slot in ("heading", "outer"):
        is_segment = np.array([getattr(line.topic, slot).key in segments for line in asked.lines])[asked.line]
        differs |= is_segment[found.figure] & (matching.of_pair(f"own {slot} anywhere") < _LEAST_FOUND)
    return differs


def _cost_for_a_segments_revenue(matching: Matching) -> Flags:
    """A sentence is of a segment's costs, and the row that bears the segment's name stands under revenue."""
    asked, printed, found = matching.asked, matching.printed, matching.candidates
    if not asked.is_prose:
        return np.zeros(len(found), bool)
    is_cost = np.array([says("aspects.cost", line.topic.label.lower()) for line in asked.lines])[asked.line]
    is_revenue = np.array([is_of_revenue(line.topic) for line in printed.lines])[printed.line]
    differs: Flags = is_cost[found.figure] & is_revenue[found.later] & (found.later_whole < 0)
    return differs


def _revenue_for_cost(matching: Matching) -> Flags:
    """The name on one side is of revenue, and that on the other is of its cost."""
    asked, printed, found = matching.asked, matching.printed, matching.candidates
    own, other = (_sides(side, "aspects.of_sales", "aspects.of_their_cost", _label) for side in (asked, printed))
    differs: Flags = own[found.figure] * other[found.later] < 0
    return differs


def _other_assumption(matching: Matching) -> Flags:
    """One rate measures a pension obligation at the year's end, and the other the year's cost, from its start."""
    asked, printed, found = matching.asked, matching.printed, matching.candidates
    own, other = (_sides(side, "aspects.for_obligation", "aspects.for_cost", _titles) for side in (asked, printed))
    differs: Flags = (own[found.figure] * other[found.later] < 0) & asked.is_rate[found.figure]
    return differs


def _sides(index: Index, one: str, other: str, words_of: Callable[[Topic], str]) -> Ints:
    """For each figure, 1 or -1 where its words are those of only one of two opposed entries of the word list."""
    words = [words_of(line.topic) for line in index.lines]
    sides = {text: says(one, text) - says(other, text) for text in set(words)}
    return np.array([sides[text] for text in words], np.int64)[index.line]


def _label(topic: Topic) -> str:
    return topic.label.lower()


def _titles(topic: Topic) -> str:
    return " ".join((*topic.group.pieces, *topic.title.pieces))


def _is_a_criterion(matching: Matching) -> Flags:
    """A bound that only picks things out is no candidate's."""
    is_one = [isinstance(fact, Claim) and fact.is_a_criterion for fact in matching.asked.facts]
    return np.array(is_one, bool)[matching.candidates.figure]


def _set_for_achieved(matching: Matching) -> Flags:
    """A rate that the law sets may equal the one that was achieved, and is another fact."""
    asked, printed, found = matching.asked, matching.printed, matching.candidates
    differs: Flags = np.array([isinstance(one, Claim) and one.is_statutory for one in asked.facts], bool)[found.figure]
    for row in np.flatnonzero(differs).tolist():
        other = printed.printed[found.later[row]]
        words = other.place.context if isinstance(other, Claim) else f"{other.row.label} {other.column.label}"
        differs[row] = not says("aspects.statutory_row", fold(words))
    return differs


def _is_supposed(matching: Matching) -> Flags:
    """A forecast or a supposition is no row's, and another sentence's only where that has the very same words."""
    asked, printed, found = matching.asked, matching.printed, matching.candidates
    supposed: Flags = np.array([isinstance(f, Claim) and f.is_supposed for f in asked.facts], bool)[found.figure]
    if printed.is_prose:
        supposed &= (asked.wording[found.figure] != printed.wording[found.later]).any(1)
    return supposed


def _other_basis(matching: Matching) -> Flags:
    asked, printed, found = matching.asked, matching.printed, matching.candidates
    own, other = asked.measure_by_topic[asked.line[found.figure]], printed.measure_by_topic[printed.line[found.later]]
    is_per_share = (own & ~other & Measure.PER_SHARE.value > 0) & (printed.scale[found.later] > 1) & asked.is_prose
    # An account is stated net unless it says otherwise. Any other name may well be of a gross amount.
    is_known = asked.of_topics("is_known")[found.figure], printed.of_topics("is_known")[found.later]
    is_net = np.where(own & Measure.GROSS.value, is_known[1], is_known[0]) | ((own | other) & Measure.NET.value > 0)
    is_gross = ((own ^ other) & Measure.GROSS.value > 0) & is_net
    differs: Flags = ((own ^ other) & _SETTING_APART > 0) | is_gross | is_per_share | _is_supposed(matching)
    return differs
