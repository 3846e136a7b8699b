"""Signs whose meaning one cell cannot tell: `3,276-`, `3,276 DR`, `8,412 CR` and `▲12%`.

A dash after a figure may be a slip, a credit may be either sign, and a triangle is a minus in Japan and a rise on a
slide. So the cells of a table, or of the whole filing, are looked at together.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from crossfoot.language.text import fold
from crossfoot.language.vocabulary import pattern

Columns = Sequence[Sequence[str]]
"""The texts of a table's cells, column by column."""

_AMOUNT = r"(?P<amount>[^\d(-]{0,4}\d(?:[\d,.'‚]*\d)?%?)"
_UNMARKED = re.compile(_AMOUNT)
# `2023-` is an open range.
_MINUS_AFTER = re.compile(rf"(?!(?:19|20)\d\d ?-|\d{{4}}\.\d ?-){_AMOUNT} ?-")
_LEDGER = re.compile(rf"{_AMOUNT}(?P<mark> ?\(?(?P<side>cr|dr|借|贷)\.?\)?)")
_NEGATIVE = re.compile(r"[$£€¥]? ?(?:-|\() ?[$£€¥]? ?\d[\d,.]*\)?%?\)?")
_UP = re.compile(r"(?P<mark>[△▲]) ?(?P<amount>[^\d(-]{0,4}\d.*)")
_DOWN = re.compile(r"[▽▼] ?[^\d(-]{0,4}\d")
_HINT = re.compile(r"[△▲]|(?:[-−–－]|(?:[CcDd][Rr]\.?|[借贷貸])[)）]?)$(?<!^.)", re.MULTILINE)


class Signs(NamedTuple):
    """How a table writes a figure of each sign, with `{}` for the figure."""

    positive: str = "{}"
    negative: str = "-{}"


def may_have_signs(lines: str) -> bool:
    """Return False, quickly, for the usual table. Each cell is a line."""
    return _HINT.search(lines) is not None


def signs_of(table: Columns, filing: Sequence[Columns]) -> Signs | None:
    """Return the table's own way of signing figures, or None where it has the usual one."""
    cells = _folded([table])
    if any(map(_LEDGER.fullmatch, cells)):
        return _ledger_signs(table)
    if (after := _count(_MINUS_AFTER, cells)) and _minus_follows(after, cells, filing):
        return Signs(negative="{}-")
    rise = next(filter(None, map(_UP.fullmatch, cells)), None)
    return Signs(positive=rise["mark"] + "{}") if rise and _triangles_point_up(filing) else None


def _folded(tables: Sequence[Columns]) -> list[str]:
    return [fold(cell) for table in tables for column in table for cell in column]


def _count(form: re.Pattern[str], cells: Sequence[str]) -> int:
    return sum(form.fullmatch(cell) is not None for cell in cells)


def _minus_follows(in_table: int, cells: Sequence[str], filing: Sequence[Columns]) -> bool:
    """Among figures that are signed in the usual way, a dash after one is a slip of the hand."""
    if in_table > 1 and not _count(_NEGATIVE, cells):
        return True
    everything = _folded(filing)
    return _count(_MINUS_AFTER, everything) > _count(_NEGATIVE, everything)


def _ledger_signs(table: Columns) -> Signs | None:
    """Figures with no mark are positive. Where all have one, so is the side of the first, be it revenue or an asset."""
    marks: dict[str, str] = {}
    has_unmarked = False
    for column in table:
        marked = [(cell, match) for cell in column if (match := _LEDGER.fullmatch(fold(cell)))]
        for cell, match in marked:
            marks.setdefault(match["side"], "{}" + cell[match.start("mark") :])
        unmarked = (cell for cell in map(fold, column) if _UNMARKED.fullmatch(cell) and re.search("[,.]", cell))
        has_unmarked |= bool(marked) and any(unmarked)
    if len(marks) > 1:
        return Signs(*marks.values())
    [(side, template)] = marks.items()
    if side == "cr" and any(pattern("units.rupee").search(cell) for cell in _folded([table])):
        return None  # crore
    return Signs(negative=template) if has_unmarked else Signs(positive=template)


def _triangles_point_up(filing: Sequence[Columns]) -> bool:
    """They do beside triangles that point down, or where they never share a column with a figure that has none."""
    if any(map(_DOWN.match, _folded(filing))):
        return True
    columns = (list(map(fold, column)) for table in filing for column in table)
    return not any(
        any(map(_UP.fullmatch, cells)) and any(_UNMARKED.fullmatch(c) and not _UP.match(c) for c in cells[1:])
        for cells in columns
    )


def with_usual_sign(cell: str, signs: Signs) -> str:
    """Return the cell at the same length, with a minus before a negative figure and no mark on a positive one."""
    folded = fold(cell)
    if match := _LEDGER.fullmatch(folded):
        is_negative = match["side"] in fold(signs.negative)
    elif match := _MINUS_AFTER.fullmatch(folded) if signs.negative == "{}-" else None:
        is_negative = True
    elif match := _UP.fullmatch(folded) if signs.positive[0] in "△▲" else None:
        is_negative = False
    else:
        return cell
    return ("-" * is_negative + cell[slice(*match.span("amount"))]).ljust(len(cell))


def with_own_sign(figure: str, signs: Signs) -> str:
    """Return a figure that has the usual sign as the table would write it. Rates are never debits or credits."""
    bare = figure.strip().removeprefix("-")
    template = signs.negative if figure.startswith("-") else signs.positive
    is_rate = bare.endswith("%")
    is_foreign = any(map(str.isalpha, template)) if is_rate else template[0] in "△▲"
    return figure.strip() if is_foreign else template.format(bare)
