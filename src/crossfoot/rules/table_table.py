"""`table-table`: the same fact in two tables, at any scale, in the filing or in a companion.

One table gets updated and its twin does not: a segment note totals 4,479 where the income statement gives net sales of
4,816. However many cells differ, the tables are on different bases only where their words say so, or a printed figure
makes up the difference. A difference from a companion is passed only where a note on restatement accounts for it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from math import inf
from typing import NamedTuple

from crossfoot.decision import thresholds
from crossfoot.decision.judging import Judgement, judge
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import says
from crossfoot.observations.cell_units import side_by_side
from crossfoot.observations.companions import Companion
from crossfoot.observations.model import Fact
from crossfoot.observations.restatements import Restatements
from crossfoot.records.checks import Basis, Blanks, Check, Message, Verdict
from crossfoot.records.expression import apply, value
from crossfoot.records.fit import fit
from crossfoot.records.slips import Slip, significant_digits
from crossfoot.rules.asserting import check_of
from crossfoot.rules.citing import left_behind, name_of, where
from crossfoot.rules.judged import FAILING
from crossfoot.rules.material import Material

RULE = "table-table"
_TYPOS = (Slip.DIGIT, Slip.TRANSPOSED)


class Twins(NamedTuple):
    own: Fact
    other: Fact
    judgement: Judgement


def find_checks(material: Material) -> Iterator[Check]:
    twins = _twins(judge(material.sides.tables_against()))
    ticks = [one for one in twins if one.judgement.verdict is Verdict.AGREES]
    copies = Counter(one.own for one in ticks)
    yield from _best_ticks(ticks)
    failing = [one for one in twins if one.judgement.verdict in FAILING]
    # Two figures that each have copies are two facts, unless only their units differ: a wrong heading is copied too.
    failing = [one for one in failing if not (copies[one.own] and copies[one.other]) or one.judgement.slip is Slip.UNIT]
    failing = [one for one in failing if not _is_deducted(one)]
    yield from _by_column([one for one in _each_once(failing, copies) if not _is_reconciled(one)], ticks)
    for companion in material.companions:
        yield from _against_companion(material, companion)


def _twins(judgements: list[Judgement]) -> list[Twins]:
    pairs = ((one.link.figure, one.link.facts[0], one) for one in judgements)
    return [Twins(own, other, one) for own, other, one in pairs if isinstance(own, Fact) and isinstance(other, Fact)]


def _authority(fact: Fact) -> tuple[bool, bool]:
    return fact.grid.is_statement, fact.grid.basis is Basis.STATEMENTS


def _best_ticks(ticks: Sequence[Twins]) -> Iterator[Check]:
    """A cell is shown against the most authoritative of its copies."""
    best = {one.own: one for one in sorted(ticks, key=lambda one: (_authority(one.other), one.judgement.chance))}
    return map(_check, best.values())


def _is_deducted(twins: Twins) -> bool:
    """Whether one table takes off, in every period, an item that the other prints as it is. A gain has one sign."""
    lines = twins.judgement.link.own_line, twins.judgement.link.line
    if twins.judgement.slip is not Slip.SIGN or any(says("aspects.netted", fold(one.topic.label)) for one in lines):
        return False
    own, other = ({fact.number > 0 for fact in line.facts if fact.number} for line in lines)
    return own.isdisjoint(other)


def _each_once(failing: Sequence[Twins], copies: Counter[Fact]) -> list[Twins]:
    """Of two cells that differ, the subject is the one with fewer copies, less authority, or a breakdown."""

    def standing(fact: Fact) -> tuple[int, tuple[bool, bool], bool, int]:
        return copies[fact], _authority(fact), not fact.row.is_total, fact.grid.block

    pairs: dict[frozenset[Fact], list[Twins]] = defaultdict(list)
    for one in failing:
        pairs[frozenset(one[:2])].append(one)
    chosen: dict[Fact, Twins] = {}
    for both in sorted(pairs.values(), key=lambda both: min(one.judgement.odds for one in both) * len(both)):
        one = min(both, key=lambda one: standing(one.own)[one.judgement.slip is Slip.UNIT :])  # however many copies
        # Each table is matched against the other, and a conflict needs both to find it.
        is_sure = len(both) > 1 and any(each.judgement.verdict is Verdict.CONFLICTS for each in both)
        is_sure |= one.judgement.odds >= thresholds.ONE_SIDED
        # Two facts that differ by one round item look one digit apart, so the words must make them one.
        is_sure &= one.judgement.slip is not Slip.DIGIT or any(
            two.judgement.chance >= thresholds.LIKELY for two in both
        )
        verdict = one.judgement.link.fit.verdict if is_sure else Verdict.DOUBTFUL
        # Lists with no date, as of holdings or projects, may be of different times.
        verdict = verdict if one.own.period and one.other.period else Verdict.DOUBTFUL
        if verdict is Verdict.CONFLICTS or one.own not in chosen:
            chosen[one.own] = one._replace(judgement=one.judgement._replace(verdict=verdict))
    return list(chosen.values())


def _is_reconciled(twins: Twins) -> bool:
    """Whether either table prints the difference, as it does where one row takes in two of the other's.

    A slip of the hand leaves a round difference, which some far row prints by chance.
    """
    link = twins.judgement.link
    gap = apply("abs", apply("-", link.expression, link.stated))
    if twins.judgement.slip in (Slip.PERIOD, Slip.UNIT) or not value(gap):
        return False
    reach = thresholds.ROWS_BESIDE if twins.judgement.slip in _TYPOS else inf
    beside = (
        fact
        for end in twins[:2]
        for fact in (*end.grid.down(end.column), *end.grid.across(end.row))
        if abs(fact.row.index - end.row.index) <= reach and fact.unit.is_rate == end.unit.is_rate
    )
    periods = twins.own.period, twins.other.period
    telling = (fact for fact in beside if fact not in twins[:2] and fact.period in periods)
    sizes = (replace(fact.operand, number=abs(fact.number)) for fact in telling if not fact.nil)
    return any(abs(size.number) >= thresholds.LEAST_GAP and fit(size, gap).holds for size in sizes)


def _by_column(failing: Sequence[Twins], ticks: Sequence[Twins]) -> Iterator[Check]:
    """The cells of one period that differ between two tables are one finding, unless each shows a slip of its own."""
    columns: dict[tuple[int, int, object], list[Twins]] = defaultdict(list)
    for one in failing:
        # A wrong unit, or figures that stand one period along, spoil more than one column.
        is_wide = one.judgement.slip in (Slip.UNIT, Slip.PERIOD)
        first, second = sorted(fact.grid.block for fact in one[:2])
        columns[first, second, one.judgement.slip if is_wide else one.own.period].append(one)
    tied = {one.own.column for one in ticks if significant_digits(one.own.number) > 2}
    agreeing = Counter((one.own.grid, one.other.grid) for one in ticks)
    for key, column in columns.items():
        if header := None if column[0].own.column in tied else _header_left_behind(column):
            yield header
        elif len(column) == 1 and not _stands_alone(lone := column[0], agreeing[lone.own.grid, lone.other.grid]):
            yield _check(lone._replace(judgement=lone.judgement._replace(verdict=Verdict.DOUBTFUL)))
        else:
            together = len(column) > 2 or all(one.judgement.slip not in _TYPOS for one in column)
            yield from (replace(_check(one), cause=str(key) * together or None) for one in column)


def _stands_alone(twins: Twins, agreeing: int) -> bool:
    """Whether one cell may conflict with no others to bear it out.

    Two rows that are nearly the same thing often agree in every period but one. So it takes a slip of the hand, a
    total, or rows of one name. A cell that equals its own row's in another period may only not have changed, and a rate
    that is set at one year's end is used for the next.
    """
    own, other, judgement = twins
    if judgement.slip in (*_TYPOS, Slip.UNIT, Slip.SIGN):
        return True
    if judgement.meant and judgement.slip is Slip.PERIOD:
        then = judgement.link.own_line.at(judgement.meant.facts[0].period)
        if agreeing < thresholds.FEWEST_AGREEING or own.unit.is_rate or (then and then.number == own.number):
            return False
    is_total = any(fact.row.is_total or not fact.row.label for fact in (own, other))
    return is_total or judgement.link.own_line.topic.concept.key == judgement.link.line.topic.concept.key


def _header_left_behind(failing: Sequence[Twins]) -> Check | None:
    """Where a column holds the latest period's figures under an earlier date, the header is what is wrong."""
    if not all(one.judgement.meant and one.own.period for one in failing):
        return None
    own = max((one.own for one in failing), key=lambda fact: fact.period.end if fact.period else 0)
    column = [one for one in failing if one.own.column is own.column]
    meant = [one.judgement.meant.facts[0] for one in column if one.judgement.meant]
    shifted = {number for one in column for number in _shifted_alike(one)}
    if len(shifted) < 2:
        return None
    grid, check = own.grid, _check(max(column, key=lambda one: one.judgement.odds))
    # So many digits that all fit one period along leave no doubt that the rows are the same.
    is_sure = sum(map(significant_digits, shifted)) >= thresholds.DIGITS_OF_A_SHIFT
    check = replace(check, verdict=Verdict.CONFLICTS) if is_sure else check
    headers = (row[own.column.index] for row in grid.table.rows[: own.row.index])
    dates = (grid.filing.cell_place(grid.block, cell, (grid.caption, "", own.column.label)) for cell in headers)
    found = (left_behind(check, date, [one.own for one in column], meant) for date in dates)
    return next(filter(None, found), None)


def _shifted_alike(twins: Twins) -> Iterator[Decimal]:
    """The figures of a row that are the other row's as far along as this one is."""
    link, meant = twins.judgement.link, twins.judgement.meant
    ends = [one.period.end for one in (twins.own, *(meant.facts if meant else ())) if one.period]
    for fact in link.own_line.facts if len(ends) == 2 else ():
        other = link.line.at(fact.period.earlier(ends[0] - ends[1])) if fact.period else None
        if fact is twins.own or (other and fit(fact.operand, other.operand).holds):
            yield fact.number


def _against_companion(material: Material, companion: Companion) -> Iterator[Check]:
    """Every row that differs is a finding of its own, since each is to be put right from the companion."""
    twins = _twins(judge(material.sides.tables_against(companion.lines)))
    ticks = [one for one in twins if one.judgement.verdict is Verdict.AGREES]
    yield from _best_ticks(ticks)
    if not ticks and not companion.is_issuers:
        return  # nothing shows that it is about this company at all
    ticked, restatements = {one.own for one in ticks}, Restatements(material.grids, material.sentences)
    failing = [one for one in twins if one.judgement.verdict in FAILING and one.own not in ticked]
    for one in {one.own: one for one in sorted(failing, key=lambda one: one.judgement.odds)}.values():
        check = _check(one)
        if restatements.account_for(one.own, one.other):
            message = Message("statements.restated", check.message.values)
            check = replace(check, verdict=Verdict.UNCHECKED, message=message, expected=None, slip=None, restated=True)
        yield check


def _check(twins: Twins) -> Check:
    own, other, judgement = twins
    values: Blanks = {"name": name_of(own), "stated": own.place.text, "other": other.place.text, "where": where(other)}
    key = "repeats" if judgement.verdict is Verdict.AGREES else "differs"
    check = check_of(RULE, judgement)
    if judgement.slip is Slip.UNIT:
        ratio = own.operand.scale / other.operand.scale
        key, values["times"] = "wrong_unit" if ratio != 1 else key, f"{max(ratio, 1 / ratio).normalize():,f}"
    elif judgement.meant and (period := judgement.meant.facts[0].period):
        key, values["period"] = "shifted", period.message
    values |= {} if key == "wrong_unit" else side_by_side(own, other)
    return replace(check, message=Message(f"statements.{key}", values))
