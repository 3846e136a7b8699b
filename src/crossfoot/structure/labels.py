"""What the label and the looks of a row or a column suggest about its place in a sum."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from crossfoot.language.indicators import bare_label
from crossfoot.language.text import fold
from crossfoot.language.times import without_times
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.model import Column, Role, Row


class Rank(IntEnum):
    """How much a line's label and looks suggest that it is worked out from others."""

    ITEM = 0
    RESULT = 1
    TOTAL = 2


@dataclass(eq=False)
class Label:
    label: str
    name: str  # the same for lines that differ only in their period or section
    group: str  # its section, or its upper header
    rank: Rank
    sign: int  # -1 where the label suggests that it is taken away
    carried: int  # the sign of the last 减： or 加：, which often holds for the rows after it too
    of_which: bool
    is_part: bool  # it seems to be part of the line before it: 其中, or an indent
    opens: bool  # it is the first of a section


def row_labels(rows: Sequence[Row], filled: Collection[Row]) -> Iterator[Label]:
    """Yield a label for each of the `filled` rows. The others are the titles of sections."""
    labelled = sum(bool(row.label) for row in rows) * 2 >= len(rows)
    head: Row | None = None  # the last row that is no part of another
    last: Label | None = None
    section, carried = "", 1
    outline = _outline(rows, filled)
    for row in rows:
        if row not in filled:
            section, head, last, carried = row.label, None, None, -1 if row.less else 1
            continue
        name, rank, sign, is_added = _read(row.label)
        if (labelled and not row.label) or row.rule_above or row.bold:
            rank = max(rank, Rank.RESULT)
        is_indented = head is not None and row.indent > head.indent and not head.is_total
        is_part = row.of_which or (is_indented and rank is not Rank.TOTAL and not row.rule_above and not row.less)
        is_part = is_part or row in outline
        head = head if is_part else row
        group = outline.get(row) or (row.parents[-1] if row.parents and not row.of_which else section)
        opens = last is None or (not is_part and not section and last.group != group and not last.is_part)
        carried = -1 if row.less else 1 if is_added or rank is Rank.TOTAL else carried
        yield (last := Label(row.label, name, group, rank, sign, carried, row.of_which, is_part, opens))


def _outline(rows: Sequence[Row], filled: Collection[Row]) -> dict[Row, str]:
    """Return the label of the row with figures that each is numbered under, as （一） is under 三、."""
    heads: dict[int, str] = {}  # by depth
    outline = {}
    for row in rows:
        if numbering := pattern("footing.outline").match(fold(row.label)):
            depth = numbering.lastindex or 0
            heads = {outer: label for outer, label in heads.items() if outer < depth}
            if heads:
                outline[row] = heads[max(heads)]
            if row in filled:
                heads[depth] = row.label
    return outline


def column_labels(columns: Sequence[Column]) -> Iterator[Label]:
    """Yield a label for each column. An upper header that spans one column only is that column's own."""
    uppers = [column.headers[:-1] for column in columns]
    for at, (column, upper) in enumerate(zip(columns, uppers, strict=True)):
        name, rank, sign, _ = _read(column.headers[-1] if column.headers else "")
        ranks = [_read(header)[1] for header in upper]
        if uppers.count(upper) == 1:
            rank = max([rank, *ranks])
        if column.role is Role.CHANGE or ranks[:1] == [Rank.TOTAL]:
            rank = max(rank, Rank.RESULT)
        sign = min(sign, _read(upper[-1])[2]) if upper else sign
        of_which = any(says("tables.of_which", fold(header)) for header in column.headers)
        opens = not at or uppers[at - 1] != upper
        yield Label(column.label, name, " ".join(upper), rank, sign, sign, of_which, of_which, opens)


@lru_cache(maxsize=8192)
def _read(label: str) -> tuple[str, Rank, int, bool]:
    """Return a label's name, rank and sign, and whether it says `Add:`."""
    bare, folded = bare_label(label), fold(label)
    is_result = says("footing.result", bare) or says("footing.main_line", folded)
    rank = Rank.TOTAL if says("tables.total", bare) else Rank.RESULT if is_result else Rank.ITEM
    is_added = says("footing.added", folded)
    deducted = says("footing.deducted", bare) and not says("footing.signed", folded) and not is_added
    return without_times(bare).strip(" ,"), rank, -1 if deducted or says("tables.less", folded) else 1, is_added


@lru_cache(maxsize=8192)
def never_adds(label: str) -> bool:
    """Tell whether a label names a price, an average, a term or the like."""
    return says("footing.not_additive", bare_label(label)) or says("footing.unit_price", fold(label))


def base_name(header: str) -> str:
    """Return the name of the base that a header gives: 总资产, for 占总资产的比例."""
    match = pattern("footing.share_of").search(fold(header))
    return next(filter(None, match.groups()), "") if match else ""
