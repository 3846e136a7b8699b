"""Text of fixed width, as in `<pre>`, where spaces alone make the columns of a table."""

import re
from collections.abc import Iterator
from itertools import groupby

from crossfoot.readers import limits
from crossfoot.readers.patterns import SUFFIX, is_amount, is_wide
from crossfoot.readers.raw import Item, Line, RawCell, RawTable
from crossfoot.readers.text import SPACE_POINTS, clean
from crossfoot.records.document import Text

_CELL = re.compile(r"\S+(?:[ \xa0\u2009\u202f](?!\$)\S+)*")
_LEADER = re.compile(r"\.(?: ?\.){2,}")


def items_typed(source: str, budget: limits.Budget) -> Iterator[Item]:
    for is_table, lines in stretches(source):
        if is_table:
            yield table_typed(lines, budget)
        elif words := clean(" ".join(lines)):
            yield Line(Text(words))


def stretches(source: str) -> Iterator[tuple[bool, list[str]]]:
    """The lines of each table or paragraph. Blank lines part paragraphs, but not the stretches of one table."""
    table: list[str] = []
    for filled, stretch in groupby(source.splitlines(), key=lambda line: bool(line.strip())):
        lines = [_LEADER.sub(lambda dots: " " * len(dots[0]), line.expandtabs()) for line in stretch if filled]
        if not filled or any(map(_is_row, lines)) or (len(lines) < 6 and any(map(_is_ruled_header, lines))):
            table += lines
            continue
        if table:
            yield True, table
            table = []
        yield False, [line for line in lines if not _is_rule(line)]
    if table:
        yield True, table


def has_columns(line: str) -> bool:
    return len(_CELL.findall(line)) > 1 or _is_rule(line)


def _is_row(line: str) -> bool:
    cells = [cell for cell in _CELL.findall(line) if not SUFFIX.fullmatch(cell)]
    return len(cells) > 1 and is_amount(cells[-1])


def _is_rule(line: str) -> bool:
    return len(line.strip()) > 2 and not line.strip("-=_ ")


def _is_ruled_header(line: str) -> bool:
    return _is_rule(line) and len(line.split()) > 1


def table_typed(lines: list[str], budget: limits.Budget) -> RawTable:
    cells = []
    for row, line in enumerate(lines):
        ruled = _is_rule(line)
        drawn = ruled and "=" not in line
        left = done = 0
        for index, cell in enumerate(_CELL.finditer(line)):
            left, done, length = left + _room(line[done : cell.start()]), cell.start(), _room(cell[0])
            budget.spend(row, index, 1, min(length, limits.SPAN))
            content = (Line(Text(words), indent=SPACE_POINTS * left),) if (words := clean(cell[0])) else ()
            cells.append(RawCell(() if ruled else content, row, left, 1, length, rule_above=drawn))
    return RawTable(tuple(cells), uncertain=True)


def _room(text: str) -> int:
    return len(text) + sum(map(is_wide, text))
