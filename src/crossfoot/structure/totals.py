"""Work out which lines of a table are the sums of which others, from the arithmetic and the labels together.

Totals that stand above their parts are found first, from the bottom up. Then the table is read from the top, and each
total takes the place of its parts, so that the next one sees only what is not yet counted.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, takewhile
from math import log2

from crossfoot.observations.model import Role
from crossfoot.structure.labels import Rank
from crossfoot.structure.lines import Frame, Line
from crossfoot.structure.parts import PartSearch
from crossfoot.structure.sums import Sum, best_of, weigh
from crossfoot.structure.thresholds import CLEAR, LONGEST_UNLABELLED, MOST_LINES, MOST_WEIGHED

_OUT_OF_ORDER = 3.0  # the cost, in bits, of parts that are not simply the lines next to their total


def find_sums(frame: Frame) -> list[Sum]:
    """Return the sums of a frame, with those that only a label vouches for, which have no score above nought."""
    found: dict[frozenset[int], Sum] = {}
    figured = [line for line in frame.lines if (any(line.values) or line.unread) and line.role is not Role.GROWTH]
    # Prices and averages stand apart from the amounts if they are printed to other places.
    places = {max(line.halves) for line in figured if line.adds_up and not line.is_rate}
    prices = [line for line in figured if not (line.is_rate or line.adds_up or max(line.halves) in places)]
    amounts = [line for line in figured if not line.is_marked and line not in prices]
    for lines in (amounts, prices, [line for line in figured if line.is_rate]):
        _keep(found, _read(frame, lines, 0.0))
        # Lines with one name: a product under each of revenue, cost and profit, or a year under each segment.
        alike: dict[str, list[Line]] = defaultdict(list)
        for line in lines:
            alike[line.name or line.label[-4:]].append(line)
        for group in (group for group in alike.values() if 2 < len(group) < len(lines)):
            sums = _read(frame, group, _OUT_OF_ORDER)
            _keep(found, [new for new in sums if new.score > 0 and len(new.terms) > 1 and new.members not in found])
        _keep(found, list(_scattered(frame, lines, [known for known in found.values() if known.score > 0])))
    kept: list[Sum] = []
    for one in sorted(found.values(), key=lambda known: (known.cost, len(known.terms))):
        # A sum that takes in the whole of another, total and parts, holds largely because that one does.
        if not any(len(other.terms) > 1 and other.score > 0 and other.members < one.members for other in kept):
            kept.append(one)
    return kept


def _keep(found: dict[frozenset[int], Sum], sums: Iterable[Sum]) -> None:
    for new in sums:
        if new.members not in found or _merit(new) > _merit(found[new.members]):
            found[new.members] = new
    explained = {known.total for known in found.values() if _is_clear(known)}
    for members in [key for key, known in found.items() if known.score <= 0 and known.total in explained]:
        del found[members]


def _read(frame: Frame, lines: Sequence[Line], cost: float) -> list[Sum]:
    heads = list(_above_their_parts(frame, lines, cost))
    sums = list(heads)
    ending: dict[Line, list[Sum]] = defaultdict(list)
    for head in heads:
        ending[head.terms[-1][1]].append(head)
    counted: set[Line] = set()
    above: list[Line] = []
    for at, line in enumerate(lines):
        found = _below_its_parts(frame, lines, at, above, counted, cost) if above else None
        rivals = [head for head in ending[line] if found and head.members == found.members]
        if found and all(_merit(found) > _merit(head) for head in rivals):
            sums.append(found)
            if (first := found.terms[0][1]) in above:
                del above[above.index(first) :]
        else:
            rivals = []
        counted.update(part for head in ending[line] if head not in rivals for _, part in head.terms)
        above.append(line)
    return sums


def _above_their_parts(frame: Frame, lines: Sequence[Line], cost: float) -> Iterator[Sum]:
    below: list[Line] = []
    for line in reversed(lines):
        leads = line.rank is Rank.TOTAL and line.opens
        items = takewhile(lambda other: other.rank < Rank.TOTAL or other.is_part, reversed(below))
        if near := _nearest(line, reversed(below) if leads else items):
            search = PartSearch(frame, line, near, cost)
            found = search.as_labelled()
            if (leads or near[0].is_part > line.is_part) and not _is_clear(found):
                found = best_of([found, search.by_sections()])
            found = search.varied(found) if found and found.failed and found.score > 0 else found
            if found and _is_plausible(frame, found) and (len(found.terms) > 1 or found.terms[0][1].rank < Rank.TOTAL):
                yield found
                del below[below.index(found.terms[-1][1]) :]
        below.append(line)


def _below_its_parts(
    frame: Frame, lines: Sequence[Line], at: int, above: list[Line], counted: set[Line], cost: float
) -> Sum | None:
    line = lines[at]
    near = _nearest(line, (other for other in reversed(above) if other not in counted)) or above[::-1]
    search = PartSearch(frame, line, near, cost)
    found = search.as_labelled()
    if line.rank and not _is_clear(found):
        earlier = list(lines[max(0, at - LONGEST_UNLABELLED) : at][::-1])
        views = [_nearest(line, reversed(above)), earlier, [one for one in earlier if one.rank is Rank.TOTAL]]
        found = best_of([found, *(_out_of_order(frame, line, view, near, cost) for view in views)])
    if not _is_clear(found) and (line.rank or (found and found.score > 0)):
        found = search.varied(best_of([found, search.by_sections()]))
    if line.rank is Rank.TOTAL and not (found and _is_plausible(frame, found)):
        # A subtotal that is wrong must not hide the items that the total is made of.
        items = [other for other in reversed(lines[:at]) if other.rank < Rank.TOTAL][:LONGEST_UNLABELLED]
        found = best_of([found, _out_of_order(frame, line, items, near, cost)])
    if found and _is_plausible(frame, found):
        return found
    return _by_label(frame, line, near) if line.rank is Rank.TOTAL and not cost else None


def _out_of_order(frame: Frame, total: Line, view: list[Line], near: list[Line], cost: float) -> Sum | None:
    return None if view == near[: len(view)] else PartSearch(frame, total, view, cost + _OUT_OF_ORDER).as_labelled()


def _nearest(total: Line, lines: Iterable[Line]) -> list[Line]:
    """Return the lines that may be parts. Only one that is called a total may have any number."""
    return list(lines if total.rank is Rank.TOTAL else islice(lines, LONGEST_UNLABELLED * (1 + total.rank)))


def _by_label(frame: Frame, total: Line, near: list[Line]) -> Sum | None:
    """Return the sum that the label alone asserts: the lines back to the start of the section or the total before."""
    items = list(takewhile(lambda line: line.rank < Rank.TOTAL, near))
    section = items[: next((at + 1 for at, line in enumerate(items) if line.opens), None)]
    terms = tuple((1, line) for line in reversed(section) if not line.is_part)
    return weigh(frame, total, terms, 0.0) if terms else None


def _is_plausible(frame: Frame, found: Sum) -> bool:
    """Tell whether to believe a sum. Two columns, or two items, are often equal without one being a total."""
    total, part = found.total, found.terms[0][1]
    repeats = bool(total.rank or part.is_part) if frame.down else total.rank > part.rank and total.name != part.name
    return found.score > 0 and (len(found.terms) > 1 or repeats) and (frame.down or not _mixes_periods(found))


def _mixes_periods(found: Sum) -> bool:
    """Tell whether columns add only by chance: the balances of several dates, or periods outside the longest one."""
    lines = (found.total, *found.parts)
    dated = (next((fact.column.period for fact in line.facts if fact), None) for line in lines)
    periods = sorted(filter(None, dated), key=lambda period: -period.months)
    if len(periods) < len(lines) or len(set(periods)) == 1 or any(line.role is not Role.LEVEL for line in lines):
        return False
    whole, *parts = periods
    if whole.months > parts[0].months and parts[-1].months:
        return any(not 0 <= whole.end - part.end <= whole.months - part.months for part in parts)
    return not whole.months and len(parts) > 2 and len({line.name for line in lines}) < len(parts)


def _merit(found: Sum) -> tuple[bool, bool, float]:
    """Return a key that orders the ways of writing a sum of the same lines."""
    return found.score > 0, not found.failed, -found.cost


def _is_clear(found: Sum | None) -> bool:
    return found is not None and not found.failed and found.score > CLEAR


def _scattered(frame: Frame, lines: Sequence[Line], known: Sequence[Sum]) -> Iterator[Sum]:
    """Yield the lines that are the sum or the difference of two others anywhere in the table, such as a change."""
    reached = {index for found in known for index in found.members}
    totals = {found.total for found in known if not found.failed}
    for line in lines if 2 < len(lines) <= MOST_LINES else ():
        if line not in totals and (line.rank or line.index not in reached):
            cost = 2 * log2(len(lines)) + (2 if line.role is Role.CHANGE else 8 if line.rank else 13)
            pairs = {pair for lane in line.probes(frame)[:2] for pair in _pairs(line, lines, lane)}
            guesses = [
                weigh(frame, line, ((1, frame.lines[a]), (sign, frame.lines[b])), cost)
                for a, sign, b in sorted(pairs)[: 2 * MOST_WEIGHED]
                if not any({line.index, a, b} <= found.members for found in known)
            ]
            if best := best_of(one for one in guesses if _is_plausible(frame, one)):
                yield best


def _pairs(total: Line, lines: Sequence[Line], lane: int) -> Iterator[tuple[int, int, int]]:
    others = sorted((line.values[lane], line.index) for line in lines if line is not total and line.values[lane])
    stated, slack = total.values[lane], 3 * total.halves[lane]
    for value, first in others:
        for sign in (1, -1):
            wanted = sign * (stated - value)
            at = bisect_left(others, (wanted - slack, 0))
            for other, second in others[at : at + 2]:
                if other < wanted + slack and first != second and (sign < 0 or first < second):
                    yield first, sign, second
