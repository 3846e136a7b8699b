"""Where the cells of a Word table stand."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from crossfoot.readers import limits
from crossfoot.readers.raw import Item, RawCell, RawTable
from crossfoot.readers.word.runs import COMPATIBILITY, Element, W
from crossfoot.readers.word.styles import number, value

_WRAPPERS = {f"{W}{tag}" for tag in ("sdt", "sdtContent", "customXml", "ins", "moveTo", "smartTag")}
_WRAPPERS |= {f"{COMPATIBILITY}AlternateContent", f"{COMPATIBILITY}Choice"}
_UNSEEN = (None, "nil", "none", "double")


def children(parent: Element, *tags: str) -> Iterator[Element]:
    """The children with these tags, looking through content controls and insertions."""
    for child in parent:
        if (tag := child.tag) in tags:
            yield child
        elif tag in _WRAPPERS:
            yield from children(child, *tags)


def read_table(table: Element, content_of: Callable[[Element], list[Item]], budget: limits.Budget) -> RawTable:
    limits.require(sum(1 for _ in table.iter(f"{W}tc")), limits.TABLE_SLOTS, "the number of cells in a table")
    cells: list[RawCell] = []
    above: dict[int, int] = {}  # for each column, the index of the last cell that began in it
    gridded = value(table.find(f"{W}tblPr/{W}tblBorders"), "insideH") not in _UNSEEN
    rows = (row for row in children(table, f"{W}tr") if row.find(f"{W}trPr/{W}del") is None)
    for r, row in enumerate(rows):
        column = max(0, number(value(row.find(f"{W}trPr"), "gridBefore")))
        for element in children(row, f"{W}tc"):
            said = {child.tag: child for properties in element.iterchildren(f"{W}tcPr") for child in properties}
            if f"{W}cellDel" in said:
                continue
            columns = max(1, number(_setting(said, "gridSpan")))
            budget.spend(r, column, 1, columns)
            content = tuple(content_of(element))
            if _setting(said, "vMerge") == "continue" and column in above:
                first = cells[above[column]]
                cells[above[column]] = replace(first, rows=r - first.row + 1, content=first.content or content)
            elif _setting(said, "hMerge") == "continue" and cells and cells[-1].row == r:
                cells[-1] = replace(cells[-1], columns=cells[-1].columns + columns)
            else:
                above[column] = len(cells)
                top, bottom = (False, False) if gridded else _rules(element, said)
                margin = None if f"{W}tcMar" not in said else said[f"{W}tcMar"].find(f"{W}left")
                indent = 0.0 if margin is None else number(margin.get(f"{W}w")) / 20
                cells.append(RawCell(content, r, column, 1, columns, indent, top, bottom))
            column += columns
    return RawTable(tuple(cells))


def _setting(said: dict[str, Element], name: str) -> str | None:
    element = said.get(f"{W}{name}")
    return None if element is None else element.get(f"{W}val", "continue")


def _rules(cell: Element, said: dict[str, Element]) -> tuple[bool, bool]:
    """Whether a line is drawn over and under the cell, by its own borders or its paragraph's."""
    borders = [*cell.iter(f"{W}pBdr"), said.get(f"{W}tcBorders")]
    top, bottom = (any(value(border, side) not in _UNSEEN for border in borders) for side in ("top", "bottom"))
    return top, bottom
