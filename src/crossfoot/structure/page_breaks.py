"""Put together the pieces of a table that starts again on each page, so that its total is seen with all its parts."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from crossfoot.language.text import fold
from crossfoot.language.vocabulary import says
from crossfoot.observations.filing import first_page
from crossfoot.observations.model import Column, Grid
from crossfoot.records.document import Paragraph, Table
from crossfoot.structure.thresholds import FULL_PAGE

_MOST_BLOCKS_BETWEEN = 6
_NEAR = 3  # blocks


def continued_tables(grids: Iterable[Grid]) -> list[list[Grid]]:
    """Return the pieces of each table."""
    tables: list[list[Grid]] = []
    for grid in grids:
        if tables and _continues(tables[-1], grid):
            tables[-1].append(grid)
        else:
            tables.append([grid])
    return tables


def matched_columns(columns: Sequence[Column], first: Grid, grid: Grid) -> list[Column | None]:
    """Return the column of `grid` under each of the table's. A piece may have no figures in some of them."""
    if len(grid.columns) == len(columns) and not _same_width(first, grid):
        return list(grid.columns)
    by_index = {column.index: column for column in grid.columns}
    return [by_index.get(column.index) for column in columns]


def columns_of(grids: Sequence[Grid]) -> list[Column]:
    """Return the columns that any piece of a table has figures in."""
    alike = (grid for grid in reversed(grids) if _same_width(grids[0], grid))
    by_index = {column.index: column for grid in alike for column in grid.columns}
    return [by_index[index] for index in sorted(by_index)]


def may_have_begun_earlier(grid: Grid) -> bool:
    """Tell whether a grid may be the end of a table whose beginning could not be joined to it."""
    before = grid.filing.document.blocks[max(0, grid.block - 1) : grid.block]
    return (
        not grid.columns[0].headers
        or grid.rows[0].index > len(grid.columns[0].headers) + 1
        or _is_called_continued(grid, grid.block - 3)
        or any(isinstance(block, Table) or first_page(block) != first_page(grid.table) for block in before)
    )


def is_a_selection(grid: Grid) -> bool:
    """Tell whether the caption, or a paragraph that leads in to a table or stands under it, calls its list partial."""
    blocks = grid.filing.document.blocks
    sides = (blocks[max(0, grid.block - _NEAR) : grid.block][::-1], blocks[grid.block + 1 : grid.block + _NEAR])
    near = (block for side in sides for block in takewhile(lambda block: isinstance(block, Paragraph), side))
    texts = (fold(block.text.string) for block in near if isinstance(block, Paragraph))
    titled = says("footing.selection", fold(grid.caption or " ".join(grid.headings[-1:])))
    return titled or any(says("footing.said_to_be_partial", text) for text in texts)


def _continues(pieces: Sequence[Grid], grid: Grid) -> bool:
    first, last = pieces[0], pieces[-1]
    if not 0 < grid.block - last.block <= _MOST_BLOCKS_BETWEEN or last.rows[-1].is_total:
        return False
    columns = columns_of(pieces)
    pairs = [(one, other) for one, other in zip(columns, matched_columns(columns, first, grid), strict=True) if other]
    if len(pairs) < len(grid.columns) and not _same_width(first, grid):
        return False
    if any(one.period and other.period and one.period != other.period for one, other in pairs):
        return False
    same_headers = sum(one.headers[-1:] == other.headers[-1:] for one, other in pairs) * 2 > len(pairs)
    if not same_headers and any(column.headers for column in grid.columns):
        return False
    if grid.block == last.block + 1 or _is_called_continued(grid, last.block + 1):
        return True
    is_list = len(last.rows) > FULL_PAGE and not any(row.is_total for row in last.rows[-FULL_PAGE:])
    return is_list and first_page(grid.table) not in (None, first_page(last.table))


def _same_width(one: Grid, other: Grid) -> bool:
    return len(one.table.rows[0]) == len(other.table.rows[0])


def _is_called_continued(grid: Grid, since: int) -> bool:
    blocks = grid.filing.document.blocks[max(0, since) : grid.block]
    return any(says("footing.continued", fold(block.text.string)) for block in blocks if not isinstance(block, Table))
