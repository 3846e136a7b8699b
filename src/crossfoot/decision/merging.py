"""Join the causes that are one mistake: a figure repeated, two figures swapped, one wrong word, one wrong unit."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from decimal import Decimal
from functools import partial
from operator import attrgetter

from crossfoot.decision.causes import Cause, gravity
from crossfoot.decision.solving import holds_with
from crossfoot.records.checks import Check, Verdict
from crossfoot.records.document import Place
from crossfoot.records.expression import value
from crossfoot.records.slips import Slip

_TELLING_DIGITS = 4  # with fewer, two figures may be wrong alike by chance
_FEWEST_RATES = 3  # of one row, which are then out for one reason
_FAR = Decimal("0.05")  # of a total
_UNIT_SLIPS = (Slip.UNIT.message, Slip.POINT.message)
_FOOTING, _DERIVED, _DATE = "footing", "derived-cell", "impossible-date"


def merge(causes: Sequence[Cause], holding: Sequence[Check]) -> list[Cause]:
    merged = sorted(causes, key=lambda cause: (gravity(cause.check), cause.check.subject.position))
    for key in (attrgetter("subject"), attrgetter("cause"), _swap, _direction):
        merged = _joined(merged, key)
    merged = _joined(_joined(_without_consequences(merged), _gap), _shifted_column)
    merged = _joined(_joined(merged, _rebased_row, _FEWEST_RATES), partial(_wrong_unit, _tied_tables(merged, holding)))
    return _joined(merged, _repetition)


def _joined(causes: Sequence[Cause], key: Callable[[Check], Hashable | None], fewest: int = 2) -> list[Cause]:
    """Return the causes, with each that shares its key with enough others taken into the first of them."""
    keys = [key(cause.check) for cause in causes]
    counts, first = Counter(keys), dict[Hashable, Cause]()
    for cause, own in zip(causes, keys, strict=True):
        found = first.setdefault(own if own and counts[own] >= fewest else cause, cause)
        if found is not cause:
            found.absorb(cause, is_wrong=True)
    return list(first.values())


def _digits(text: str | None) -> str:
    return "".join(filter(str.isdigit, text or ""))


def _passage(place: Place) -> Hashable:
    return place.document, place.block, place.context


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
    if check.rule == _DATE and (subject.cell or not check.evidence):
        return check.rule, *(_digits(place.text) for place in (subject, *check.evidence))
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


def _tied_tables(causes: Sequence[Cause], holding: Sequence[Check]) -> Counter[Hashable]:
    """Return, for each table that amounts elsewhere are set against, how many more agree with it than miss its unit."""
    slipped = Counter(_source(cause.check) for cause in causes if cause.check.slip in _UNIT_SLIPS)
    amounts = (check for check in holding if slipped.total() > 1 and check.stated and check.stated.scale >= 1)
    return Counter(map(_source, amounts)) - slipped


def _source(check: Check) -> Hashable | None:
    """Return the table that a figure is set against, if that is not its own."""
    tables = ((place.document, place.block) for place in check.evidence if place.cell)
    return next((table for table in tables if table != (check.subject.document, check.subject.block)), None)


def _wrong_unit(tied: Counter[Hashable], check: Check) -> Hashable | None:
    """Several figures are in another unit than one table's, and fewer agree with its amounts."""
    return table if check.slip in _UNIT_SLIPS and (table := _source(check)) not in tied else None
