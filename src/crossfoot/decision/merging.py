"""Join the causes that are one mistake: a figure repeated, two figures swapped, one wrong word, one wrong unit."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from decimal import Decimal

from crossfoot.decision.causes import Cause, gravity
from crossfoot.decision.solving import figures_of, holds_with
from crossfoot.records.checks import Check, Verdict
from crossfoot.records.document import Place
from crossfoot.records.expression import value
from crossfoot.records.slips import Slip

_TELLING_DIGITS = 4  # with fewer, two figures may be wrong alike by chance
_FAR = Decimal("0.05")  # of a total
_FOOTING, _DERIVED, _DATE = "footing", "derived-cell", "impossible-date"


def merge(causes: Sequence[Cause], holding: Sequence[Check]) -> list[Cause]:
    merged = sorted(causes, key=lambda cause: (gravity(cause.check), cause.check.subject.position))
    for key in (_subject, _cause, _swap, _direction):
        merged = _joined(merged, key)
    merged = _joined(_without_consequences(merged), _gap)
    merged = _spoilt_lines(_spoilt_lines(merged, _shifted_column, 2), _rebased_row, 3)
    return _joined(_wrong_units(merged, holding), _repetition)


def _joined(causes: Iterable[Cause], key: Callable[[Check], Hashable | None]) -> list[Cause]:
    first: dict[Hashable, Cause] = {}
    for cause in causes:
        found = first.setdefault(key(cause.check) or cause, cause)
        if found is not cause:
            found.absorb(cause, is_wrong=True)
    return list(first.values())


def _digits(text: str | None) -> str:
    return "".join(filter(str.isdigit, text or ""))


def _passage(place: Place) -> Hashable:
    return place.document, place.block, place.context


def _subject(check: Check) -> Hashable:
    return check.subject


def _cause(check: Check) -> Hashable | None:
    return check.cause


def _swap(check: Check) -> Hashable | None:
    printed, expected = _digits(check.subject.text), _digits(check.expected)
    if not expected or printed == expected:
        return None
    return _passage(check.subject), frozenset((printed, expected))


def _direction(check: Check) -> Hashable | None:
    """`rose by 5 million, or 3%` has one wrong word."""
    if check.slip != Slip.DIRECTION.message or check.subject.cell:
        return None
    return _passage(check.subject), frozenset(check.evidence)


def _gap(check: Check) -> Hashable | None:
    """A row that does not add up leaves the same gap in the total below it, and in the net figure beside it."""
    if check.rule != _FOOTING or check.stated is None or check.expression is None:
        return None
    gap = abs(value(check.stated) - value(check.expression))
    return check.subject.document, check.subject.block, gap


def _spoilt_lines(causes: list[Cause], line_of: Callable[[Check], Hashable | None], fewest: int) -> list[Cause]:
    counts = Counter(line_of(cause.check) for cause in causes)
    return _joined(causes, lambda check: line_of(check) if counts[line_of(check)] >= fewest else None)


def _shifted_column(check: Check) -> Hashable | None:
    """Totals of one column are far out, and no slip shows in any: its figures stand in the wrong rows."""
    subject, stated = check.subject, check.stated
    if check.rule != _FOOTING or check.slip or not subject.cell or stated is None or check.expression is None:
        return None
    far = abs(value(stated) - value(check.expression)) > _FAR * abs(value(stated))
    return (subject.document, subject.block, subject.cell[1]) if far and stated.place == subject else None


def _rebased_row(check: Check) -> Hashable | None:
    """All the rates of one row are out: they were worked on other figures than those printed."""
    subject = check.subject
    return (subject.document, subject.block, subject.cell[0]) if check.rule == _DERIVED and subject.cell else None


def _repetition(check: Check) -> Hashable | None:
    subject = check.subject
    telling = check.expected and len(_digits(subject.text).strip("0")) >= _TELLING_DIGITS
    if telling:
        return subject.text, check.expected
    if check.rule == _DATE and not check.evidence:
        return check.rule, _digits(subject.text)
    if subject.cell and check.expected and check.evidence:
        used = tuple(place.text for place in check.evidence)
        return subject.text, check.expected, check.rule, subject.row_label, used
    return subject.text, check.expected, check.rule, subject.context, subject.offset, subject.column_label


def _without_consequences(causes: list[Cause]) -> list[Cause]:
    """A check that fails only because of several other mistakes, or a word that rests on a wrong figure."""
    conflicts = [cause for cause in causes if cause.check.verdict is Verdict.CONFLICTS]
    blamed = {place: cause for cause in conflicts for place in cause.corrections}
    gone: set[Cause] = set()
    for cause in causes:
        check = cause.check
        sources = [source for place in check.evidence if (source := blamed.get(place)) and source is not cause]
        if not sources or cause.wrong_too or sources[0] in gone:
            continue
        corrections = {place: number for source in sources for place, number in source.corrections.items()}
        if holds_with(check, corrections) or (not _digits(check.subject.text) and check.expression is None):
            sources[0].absorb(cause, is_wrong=False)
            gone.add(cause)
    return [cause for cause in causes if cause not in gone]


def _wrong_units(causes: list[Cause], holding: Sequence[Check]) -> list[Cause]:
    """Several figures are out by the same factor against one table, and nothing outside agrees with its amounts."""
    slips = {cause: _unit_slips(cause.check) for cause in causes}
    counts = Counter(key for keys in slips.values() for key in keys)
    tables = {table for (table, _), count in counts.items() if count > 1}
    if not tables:
        return causes
    tied = Counter(table for check in holding if not _is_rate(check) for table in _tables_across(check))
    shared: dict[int, Hashable] = {}
    for cause, keys in slips.items():
        likely = [key for key in keys if counts[key] > max(1, tied[key[0]])]
        if likely:
            key = max(likely, key=lambda key: counts[key] - tied[key[0]])
            cause.check = replace(cause.check)  # an identity of its own, to look the key up by
            shared[id(cause.check)] = key
    return _joined(causes, lambda check: shared.get(id(check)))


def _is_rate(check: Check) -> bool:
    return check.stated is None or check.stated.scale < 1


def _tables_across(check: Check) -> list[tuple[int, int]]:
    """The tables of a check that reaches beyond one block."""
    places = [operand.place for operand in figures_of(check)]
    if len({(place.document, place.block) for place in places}) < 2:
        return []
    return list(dict.fromkeys((place.document, place.block) for place in places if place.cell))


def _unit_slips(check: Check) -> list[tuple[tuple[int, int], int]]:
    """Each table of the check, with the power of ten by which it would be out."""
    if check.slip not in (Slip.UNIT.message, Slip.POINT.message) or check.stated is None or check.expression is None:
        return []
    try:
        power = round(abs(value(check.stated) / value(check.expression)).log10())
    except (ArithmeticError, ValueError):
        return []
    own = (check.stated.place.document, check.stated.place.block)
    return [(table, power if table == own else -power) for table in _tables_across(check)]
